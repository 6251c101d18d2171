import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLIENTS } from "../clients/registry.ts";
import type { Invocation } from "../clients/setup.ts";
import { codeOf, UserError } from "../core/errors.ts";
import { oneLine } from "../core/text.ts";
import { writeAtomic } from "../repo/files.ts";
import { realPath } from "../repo/locate.ts";
import { withTempFolder } from "../verify/run/temp-folder.ts";

/** The parts of a hook's answer that all clients share. */
export interface HookAnswer {
  /** Why it refused the tool or held the Stop. */
  readonly block?: string;
  readonly tellUser?: string;
}

export interface SampleRepo {
  readonly root: string;
  /** Gives the output. Throws a UserError when the command fails. */
  run(invocation: Invocation, input?: string): string;
  send(hook: Invocation, event: string, fields?: object): HookAnswer;
  commit(): void;
}

/** The caller may be an agent or a git hook, and the sample must see neither. */
const CALLER_VARIABLES = new RegExp(
  `^(?:GIT_|AI_AGENT$|PLUGIN_|${CLIENTS.map(({ id }) => id.toUpperCase()).join("|")})`,
);
const SAMPLE_GIT_CONFIG = "[user]\nname = Owner\nemail = owner@example.com\n";

/** Runs `work` on a git repository of `files` in the temp folder, which no setting of the user's git reaches. */
export function withSampleRepo<T>(files: Record<string, string>, work: (sample: SampleRepo) => T): Promise<T> {
  return withTempFolder(async (temp) => {
    const folder = realPath(temp);
    const root = join(folder, "shop");
    for (const [path, text] of Object.entries(files)) writeAtomic(join(root, path), text);
    writeFileSync(join(folder, "gitconfig"), SAMPLE_GIT_CONFIG);
    const run = (invocation: Invocation, input = ""): string => runIn(folder, root, invocation, input);
    const git = (...args: string[]): string => run({ command: "git", args });
    const sample: SampleRepo = {
      root,
      run,
      send(hook: Invocation, event: string, fields: object = {}): HookAnswer {
        const payload = { session_id: "sample", cwd: root, hook_event_name: event, ...fields };
        return readAnswer(run(hook, JSON.stringify(payload)));
      },
      commit(): void {
        git("add", "--all");
        git("commit", "--quiet", "--message=Sample");
      },
    };
    git("init", "--quiet");
    sample.commit();
    return work(sample);
  });
}

/** Uses files rather than pipes, which lose a Node child's output in Codex's sandbox. */
function runIn(folder: string, cwd: string, { command, args, env }: Invocation, input: string): string {
  const [stdin = "", stdout = "", stderr = ""] = ["stdin", "stdout", "stderr"].map((name) => join(folder, name));
  writeFileSync(stdin, input);
  const stdio = [openSync(stdin, "r"), openSync(stdout, "w"), openSync(stderr, "w")];
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !CALLER_VARIABLES.test(name)));
  const { status, error } = spawnSync(command, args ?? [], {
    cwd,
    env: { ...inherited, GIT_CONFIG_GLOBAL: join(folder, "gitconfig"), GIT_CONFIG_NOSYSTEM: "1", ...env },
    shell: !args,
    stdio,
    timeout: 180_000,
    windowsHide: true,
  });
  for (const descriptor of stdio) closeSync(descriptor);
  if (status === 0) return readFileSync(stdout, "utf8");
  if (codeOf(error) === "ENOENT") throw new UserError(`${command} was not found on the PATH. Install it.`);
  const output = readFileSync(stderr, "utf8") || readFileSync(stdout, "utf8");
  const reason = /^\w*Error: .*/m.exec(output)?.[0] ?? (output || error?.message || `exit code ${status}`);
  throw new UserError(`${oneLine(command, 40)} failed: ${oneLine(reason, 300)}`);
}

function readAnswer(output: string): HookAnswer {
  if (output.trim() === "") return {};
  try {
    // A line for the user may come ahead of the answer.
    const answer = Object.assign(
      {},
      ...output
        .trim()
        .split(/\n(?=\{)/)
        .map((line) => JSON.parse(line)),
    );
    const { permissionDecision, permissionDecisionReason } = answer.hookSpecificOutput ?? answer;
    const denial = permissionDecision === "deny" ? permissionDecisionReason : undefined;
    const isBlocked = answer.decision === "block" || answer.decision === "deny";
    return { block: isBlocked ? answer.reason : denial, tellUser: answer.systemMessage ?? answer.message };
  } catch {
    throw new UserError(
      `the hook printed something that is not JSON, which clients take as a pass: ${oneLine(output)}`,
    );
  }
}
