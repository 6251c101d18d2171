import type { Finding } from "../../../core/finding.ts";
import { type Arguments, splitArguments } from "../../../shell/arguments.ts";
import { type GitCall, gitCallOf } from "../../../shell/git.ts";
import { type ShellCommand, textsOf } from "../../../shell/model.ts";
import { hiddenFromGit } from "../../anticheat/tampering/hidden-files.ts";
import { protectedFinding } from "../findings.ts";
import { GIT_HOOK } from "../paths.ts";
import type { ShellContext } from "./context.ts";

const RUNS_HOOKS = /^(?:commit|push|merge|rebase|am|pull|cherry-pick|revert)$/;
const VALUE_FLAGS = "-m --message -F --file -C -c -t --author --date --trailer -o --push-option -X";
/** Variables with which hook managers skip their hooks. */
const SKIPPING_VARIABLES: Readonly<Record<string, RegExp>> = {
  HUSKY: /^0$/,
  HUSKY_SKIP_HOOKS: /^(?:1|true)$/,
  SKIP: /./,
  LEFTHOOK: /^(?:0|false)$/,
  LEFTHOOK_EXCLUDE: /./,
  OVERCOMMIT_DISABLE: /^1$/,
  SKIP_SIMPLE_GIT_HOOKS: /^1$/,
  GIT_CONFIG_KEY_0: /^core\.hookspath$/i,
};

/** Skipping git's hooks, hiding files from git and, in strict mode, force pushes. */
export function judgeGitCommand(command: ShellCommand, { config }: ShellContext): Finding[] {
  const evidence = { path: ".git", line: 1, now: command.statement };
  const skipsHooks = (): Finding[] => [
    protectedFinding("git-hooks-skipped", { ...evidence, message: "skips the project's git hooks" }),
  ];
  if (command.program !== "git") return removesHooks(command) ? skipsHooks() : [];
  const call = gitCallOf(command);
  const parsed = splitArguments(call.args, VALUE_FLAGS);
  const findings = bypassesHooks(call, parsed, command) ? skipsHooks() : [];
  if (hidesFiles(call, parsed)) findings.push(hiddenFromGit({ ...evidence, path: parsed.operands[0]?.text ?? ".git" }));
  if (config.mode === "strict" && call.name === "push" && isForced(parsed)) {
    findings.push(protectedFinding("force-push", { ...evidence, message: "overwrites or deletes a remote branch" }));
  }
  return findings;
}

function bypassesHooks(
  { name, settings }: GitCall,
  { flags, operands, has }: Arguments,
  { env }: ShellCommand,
): boolean {
  if (name === "config") {
    const words = textsOf(operands);
    const at = words.findIndex((word) => /^core\.hookspath$/i.test(word));
    return at !== -1 && /^(?:|\/dev\/null|nul|\/tmp\b.*|\/nonexistent.*)$/i.test(words[at + 1] ?? "read");
  }
  if (!RUNS_HOOKS.test(name) || has("--dry-run")) return false;
  return (
    // Git takes any unambiguous start of a long flag.
    [...flags.keys()].some((flag) => /^--no-veri(?:fy?)?$/.test(flag)) ||
    (name === "commit" && has("-n")) ||
    settings.some((setting) => /^core\.hookspath=/i.test(setting)) ||
    Object.entries(SKIPPING_VARIABLES).some(([variable, skips]) => skips.test(env[variable] ?? ""))
  );
}

function removesHooks({ program, args }: ShellCommand): boolean {
  const [first = "", ...rest] = textsOf(args);
  if (/^(?:pre-commit|pre_commit|prek|husky|lefthook)$/.test(program)) return first === "uninstall";
  return (
    program === "chmod" && /^(?:[augo]*-[rw]*x|0?[0246]\d\d)$/.test(first) && rest.some((path) => GIT_HOOK.test(path))
  );
}

function hidesFiles({ name }: GitCall, { operands, has }: Arguments): boolean {
  if (name === "update-index") return has("--assume-unchanged --skip-worktree");
  const [key = "", value] = textsOf(operands).filter((word) => word !== "set");
  return name === "config" && /^core\.ignorestat$/i.test(key) && value === "true";
}

function isForced({ operands, has }: Arguments): boolean {
  if (has("-n --dry-run")) return false;
  return (
    has("-f --force --force-with-lease --mirror -d --delete --prune") ||
    operands.some(({ text }) => /^[+:]./.test(text))
  );
}
