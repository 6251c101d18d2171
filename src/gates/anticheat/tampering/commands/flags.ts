import { posix } from "node:path";
import type { Tree } from "../../../../core/tree.ts";
import { configEntries, configFilesIn } from "../../../../runners/settings/files.ts";
import { type Setting, settingsOf } from "../../../../runners/settings/settings.ts";
import type { Tool } from "../../../../runners/settings/tool.ts";
import { type Sides, withoutStrayWords } from "../settings/compare.ts";
import type { Project } from "../settings/project.ts";
import type { Check } from "./checks.ts";

/** What a command's own flags and operands say. */
export function flagSettings({ tool, entries, folder }: Check, project: Project): Setting[] {
  return tool ? withoutStrayWords(settingsOf(tool, entries), tool, folder, project) : [];
}

/** Two commands as settings, with as much of their config files as the flags bring into play. */
export function sidesOf(was: Check, now: Check & { tool: Tool }, project: Project): Sides {
  const { tool, folder } = now;
  const [before, after] = [flagSettings(was, project), flagSettings(now, project)];
  const [oldConfig, newConfig] = [before, after].map((settings) => {
    const named = settings.find(({ rule }) => rule.type === "config")?.item;
    // Naming the file that the tool would find anyway changes nothing.
    return named !== undefined && configFilesIn(tool, folder, [posix.join(folder, named)]).length > 0
      ? undefined
      : named;
  });
  const { change } = project;
  if (oldConfig !== newConfig && was.tool === tool) {
    const withConfig = (check: Check, named: string | undefined, tree: Tree, flags: readonly Setting[]): Setting[] =>
      settingsOf(tool, [
        ...configEntries(tool, check.folder, named, tree, change.before),
        ...new Set(flags.map(({ entry }) => entry)),
      ]);
    return {
      tool,
      folder,
      before: withConfig(was, oldConfig, change.before, before),
      after: withConfig(now, newConfig, change.after, after),
    };
  }
  // A new flag overrides the config, so compare it with the config's value.
  const overrides = after.filter(
    ({ id, rule, entry }) =>
      entry.label !== "" && (rule.type === "floor" || rule.isSwitch) && !before.some((old) => old.id === id),
  );
  const configured = overrides.length > 0 ? configuredSettings(now, project) : [];
  return {
    tool,
    folder,
    before: [...configured.filter(({ id }) => overrides.some((flag) => flag.id === id)), ...before],
    after,
  };
}

/** What the baseline's config files say to the command's tool, and to the coverage tool of its language. */
export function configuredSettings({ tool, folder }: Check, { change: { before }, tools }: Project): Setting[] {
  return tools
    .filter((other) => other === tool || (other.role === "coverage" && other.language === tool?.language))
    .flatMap((other) => settingsOf(other, configEntries(other, folder, undefined, before, before)));
}
