import { homedir } from "node:os";
import { join } from "node:path";
import { packageRoot } from "../core/package-root.ts";
import { shellQuote } from "../core/text.ts";
import { readIfPresent } from "../repo/files.ts";

/** How a run fails when it cannot use what was added: in a container, say, or with a plugin switched off. */
export const REPORTER_FAULT =
  /(?:Cannot find module|cannot load such file|restricted|denied).{0,300}runtime[\\/]reporters|unrecognized arguments:.{0,300}--junitxml|Unknown (?:option|arguments?).{0,40}(?:outputFile|json)|(?:EROFS|EACCES|ENOENT|Errno \d+).{0,200}truegreen-runs-|parsing \$GOFLAGS/;

/**
 * Variables that make a runner report each test, however deep in a script it is started. They add to the user's own,
 * and change neither what runs nor the exit code. Reports go to `folder`.
 */
export function reporterEnvironment(folder: string, env: NodeJS.ProcessEnv, script: string): Record<string, string> {
  const shipped = (name: string): string => join(packageRoot(), "runtime", "reporters", name);
  const plus = (own: string | undefined, added: string): string => (own ? `${own} ${added}` : added);
  const junit = `${shellQuote(`--junitxml=${join(folder, "pytest.xml")}`)} -o junit_family=xunit1`;
  const added = {
    TRUEGREEN_REPORTS: folder,
    NODE_OPTIONS: plus(env.NODE_OPTIONS, `--require ${JSON.stringify(shipped("node.cjs"))}`),
    SPEC_OPTS: plus(env.SPEC_OPTS, `--require ${shellQuote(shipped("rspec.rb"))}`),
    GOFLAGS: plus(env.GOFLAGS || savedGoFlags(env), "-test.v=true"),
    ...(/--junit-?xml/.test(`${script} ${env.PYTEST_ADDOPTS}`)
      ? {}
      : { PYTEST_ADDOPTS: plus(env.PYTEST_ADDOPTS, junit) }),
  };
  const own = [...Object.keys(added), "TRUEGREEN_OWN_ENV"].map((name) => [name, env[name] ?? null]);
  return { ...added, TRUEGREEN_OWN_ENV: JSON.stringify(Object.fromEntries(own)) };
}

/** Cargo stops at the first test binary with a failure, so an old red would hide a new one. The exit code is the same. */
export function runningEveryTest(command: string): string {
  return command.includes("fail-fast")
    ? command
    : command.replace(/(?<=^|[;&|] ?)cargo (?:\+\S+ )?test(?= |$)/g, "$& --no-fail-fast");
}

/** The variable replaces what `go env -w` saved, so that has to be carried over. */
function savedGoFlags(env: NodeJS.ProcessEnv): string | undefined {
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
