import { reachOf } from "../../../../runners/settings/reach.ts";
import type { Domain } from "../../../../runners/settings/rules.ts";
import type { Setting } from "../../../../runners/settings/settings.ts";
import type { LooserSetting, Sides } from "./compare.ts";

/** Whether the setting only went from one place to another: between files, folders, tools, or a file and a flag. */
export function isMoved({ was, now, files }: LooserSetting, allSettings: readonly Sides[]): boolean {
  const has = (settings: readonly Setting[], { id, rank }: Setting): boolean =>
    settings.some((other) => other.id === id && other.rank === rank);
  if (now && (files || was?.id !== now.id || was.entry.label === "")) {
    return allSettings.some(({ before, after }) => has(before, now) && !has(after, now));
  }
  if (!was || files || (now && now.entry.label !== "")) return false;
  return allSettings.some(({ before, after }) =>
    after.some((setting) => setting.id === was.id && setting.rank >= was.rank && !has(before, setting)),
  );
}

/** Whether the change gives the file to another config or command of the same role, by naming it there. */
export function isTakenOver(path: string, domain: Domain, own: Sides, allSettings: readonly Sides[]): boolean {
  const names = (settings: readonly Setting[], folder: string): boolean =>
    path.startsWith(folder) &&
    settings.some(({ rule }) => rule.type === "includes" && rule.domain === domain) &&
    reachOf(settings, domain)(path.slice(folder.length));
  return allSettings.some(
    (other) =>
      other !== own &&
      other.tool.role === own.tool.role &&
      names(other.after, other.folder) &&
      !names(other.before, other.folder),
  );
}
