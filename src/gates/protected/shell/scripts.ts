import { relative } from "node:path";
import { shellQuote } from "../../../core/text.ts";
import { commandLineOf } from "../../../runners/match.ts";
import { runnerNamed } from "../../../runners/registry.ts";
import { type ShellCommand, textsOf } from "../../../shell/model.ts";
import { scriptCallOf } from "../../../shell/package-scripts.ts";
import { commandsRunBy } from "../../../shell/scripts/follow.ts";
import { withSlashes } from "../paths.ts";
import type { ShellContext } from "./context.ts";

/** The command, and those of the script or recipe that it runs. A name that is no script here counts as a program. */
export function withScriptCommands(command: ShellCommand, context: ShellContext): ShellCommand[] {
  if (!scriptCallOf(command) && runnerNamed(command.program)?.role !== "tasks") return [command];
  const folder = withSlashes(relative(context.root, command.cwd ?? context.cwd));
  const inner = commandsRunBy(command.words.map(shellQuote).join(" "), folder, context.change.after);
  return [command, ...inner].flatMap((each) => {
    const call = each === command ? undefined : scriptCallOf(each);
    return call ? [each, { ...each, program: call.name, args: call.args }] : [each];
  });
}

/** For the patterns of a manifest. */
export function lineOf({ program, args }: ShellCommand): string {
  return `${commandLineOf(program, textsOf(args))} `;
}
