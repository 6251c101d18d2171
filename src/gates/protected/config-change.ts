import { isDeepStrictEqual } from "node:util";
import { CONFIG_FILE } from "../../core/config/file.ts";
import { loadConfig, parseConfig } from "../../core/config/load.ts";
import type { Config } from "../../core/config/schema.ts";
import { UserError } from "../../core/errors.ts";
import type { Finding } from "../../core/finding.ts";
import type { GateContext } from "../../core/gate.ts";
import { lineAt, oneLine } from "../../core/text.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { confirmationsPath } from "../../spec/paths.ts";
import { changedStretch } from "../changed-lines.ts";
import { protectedFinding } from "./findings.ts";

type Key = keyof Config;

const INERT_KEYS: readonly Key[] = ["$schema", "version"];

/** Compares what the two configs mean, so that comments, layout and a spelled-out default make no difference. */
export function judgeConfigChange(change: Change, moment: GateContext["moment"]): Finding[] {
  const path = CONFIG_FILE;
  if (!change.after.has(path)) {
    return [
      protectedFinding("config-changed", {
        path,
        message: "deletes truegreen's config",
        was: change.before.read(path),
      }),
    ];
  }
  const after = configOrFault(change.after);
  if (typeof after === "string") {
    const { line, was, now } = changedStretch(change, path);
    const message = `breaks truegreen's config (${oneLine(after, 200)})`;
    return [protectedFinding("config-changed", { path, line, message, was, now })];
  }
  const stated = configOrFault(change.before);
  // `init` may write a first config. The agent's own needs approval, as Stop runs it outside the sandbox.
  const isFirst = typeof stated === "string" || (!change.before.has(path) && moment !== "edit");
  const before = typeof stated === "string" ? parseConfig("{}") : stated;
  const keys = (Object.keys({ ...before, ...after }) as Key[]).filter(
    (key) =>
      !INERT_KEYS.includes(key) &&
      !isDeepStrictEqual(before[key], after[key]) &&
      (!isFirst || loosens(key, after, change.before)),
  );
  if (keys.length === 0) return [];
  const text = change.after.read(path) ?? "";
  const excerpt = (config: Config): string => keys.map((key) => `"${key}": ${JSON.stringify(config[key])}`).join(", ");
  return [
    protectedFinding("config-changed", {
      path,
      line: lineAt(text, text.indexOf(`"${keys[0]}"`)),
      message: `changes ${keys.join(", ")} in truegreen's config`,
      was: excerpt(before),
      now: excerpt(after),
    }),
  ];
}

/** Whether a key of a first config is more lenient than the default. */
function loosens(key: Key, config: Config, tree: Tree): boolean {
  if (key === "spec") return tree.has(confirmationsPath(parseConfig("{}")));
  if (key === "mode") return config.mode === "observe";
  if (key === "levels") return config.levels.some(({ level }) => level !== "refuse");
  return key === "ignore" || key === "replay";
}

function configOrFault(tree: Tree): Config | string {
  try {
    return loadConfig(tree);
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}
