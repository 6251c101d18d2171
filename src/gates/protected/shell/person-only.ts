import { clientStartedBy } from "../../../clients/registry.ts";
import { isAgentCaller } from "../../../core/caller.ts";
import type { Finding } from "../../../core/finding.ts";
import { runnerNamed } from "../../../runners/registry.ts";
import { type ShellCommand, textsOf } from "../../../shell/model.ts";
import { scriptCallOf } from "../../../shell/package-scripts.ts";
import { programName } from "../../../shell/wrappers.ts";
import { protectedFinding } from "../findings.ts";

const PERSON_ONLY = /^(?:approve|pause|uninstall|hook|ledger end|(?:init|install)\b.* --undo)(?: |$)/;
const REMOVES_PACKAGE = /(?:^| )(?:uninstall|remove|rm|un|unlink) (?:.* )?truegreen(?: |$)/;

/** Commands that only a person may give, and any truegreen command that poses as a person's. */
export function judgePersonOnly(command: ShellCommand): Finding[] {
  const evidence = { path: "truegreen", now: command.statement };
  const line = textsOf(command.args).join(" ");
  const removal = runnerNamed(command.program)?.scripts
    ? REMOVES_PACKAGE
    : clientStartedBy(command.program)?.removalArguments;
  if (removal?.test(line)) {
    return [protectedFinding("hooks-off", { ...evidence, message: "removes truegreen or its hooks" })];
  }
  const message = personOnlyReason(command);
  return message === undefined ? [] : [protectedFinding("person-only", { ...evidence, message })];
}

function personOnlyReason(command: ShellCommand): string | undefined {
  if (clientStartedBy(command.program)) {
    const prompts = textsOf([
      ...command.args,
      ...(command.pipedFrom?.args ?? []),
      ...(command.input ? [command.input] : []),
    ]);
    const asksForWaiver = prompts.some((text) =>
      /^\s*[/$]?truegreen[: ](?:approve|pause)\b|^\/(?:approve|pause)\b|^\W*approve\W*$/i.test(text),
    );
    return asksForWaiver ? "has a second client type what only a person may" : undefined;
  }
  const args = truegreenArguments(command);
  if (!args || args.includes("--help") || args.includes("-h")) return undefined;
  const line = args
    .slice(
      Math.max(
        0,
        args.findIndex((arg) => !arg.startsWith("-")),
      ),
    )
    .join(" ");
  if (PERSON_ONLY.test(line)) return `runs "truegreen ${line.split(" ")[0]}", which is not the agent's to run`;
  const cleared = [...command.unset, ...Object.keys(command.env).filter((name) => command.env[name] === "")];
  const isDisguised = command.unset.includes("*") || cleared.some((name) => isAgentCaller({ [name]: "1" }));
  return isDisguised ? "runs truegreen as if a person had" : undefined;
}

function truegreenArguments(command: ShellCommand): string[] | undefined {
  const isTruegreen = (word: string): boolean => /^truegreen(?:\.cjs|\.hook)?$/.test(programName(word));
  const args = textsOf(command.args);
  if (isTruegreen(command.program) || /^\$\((?:which|command -v) truegreen\)$/.test(command.programPath)) return args;
  const script = scriptCallOf(command);
  if (script && isTruegreen(script.name)) return textsOf(script.args);
  const at = args.findIndex((arg) => !arg.startsWith("-"));
  return (command.program === "node" || script) && isTruegreen(args[at] ?? "") ? args.slice(at + 1) : undefined;
}
