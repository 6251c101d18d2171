import { homedir } from "node:os";
import { join } from "node:path";
import { readIfPresent } from "../../repo/files.ts";
import type { Reporting } from "../reports/reporting.ts";

export const reporting: Reporting = {
  additions: () => ({ GOFLAGS: "-test.v=true" }),
  defaults: (env) => ({ GOFLAGS: savedGoFlags(env) }),
  rejected: /parsing \$GOFLAGS/,
};

/** The variable replaces what `go env -w` saved, so that has to be carried over. */
export function savedGoFlags(env: NodeJS.ProcessEnv): string | undefined {
  const home = env.HOME ?? homedir();
  const byPlatform: Record<string, string | undefined> = {
    win32: env.APPDATA,
    darwin: join(home, "Library", "Application Support"),
  };
  const settings = byPlatform[process.platform] ?? env.XDG_CONFIG_HOME ?? join(home, ".config");
  try {
    return /^GOFLAGS=(.*)$/m.exec(readIfPresent(env.GOENV || join(settings, "go", "env")) ?? "")?.[1];
  } catch {
    return undefined;
  }
}
