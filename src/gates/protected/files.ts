import { CONFIG_FILE } from "../../core/config/file.ts";
import type { Finding } from "../../core/finding.ts";
import type { GateContext } from "../../core/gate.ts";
import type { Change } from "../../core/tree.ts";
import { changedStretch } from "../changed-lines.ts";
import { isClientSettings, isLauncher, judgeClientSettings } from "./client-settings.ts";
import { judgeConfigChange } from "./config-change.ts";
import { protectedFinding } from "./findings.ts";
import { protectingPattern } from "./paths.ts";

export function judgeProtectedFile(change: Change, path: string, { config, moment }: GateContext): Finding[] {
  if (path === CONFIG_FILE) return judgeConfigChange(change, moment);
  const { verb, ...evidence } = changedStretch(change, path);
  const cause = protectingPattern(path, config);
  if (cause !== undefined) {
    return [protectedFinding("protected-path", { path, message: `${verb} a protected file`, cause, ...evidence })];
  }
  if (isClientSettings(path)) return judgeClientSettings(path, change.before.read(path), change.after.read(path));
  if (!isLauncher(path) || verb === "adds") return [];
  return [protectedFinding("hooks-off", { path, message: `${verb} the launcher of truegreen's hooks`, ...evidence })];
}
