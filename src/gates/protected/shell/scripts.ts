import { posix, relative } from "node:path";
import { shellQuote } from "../../../core/text.ts";
import { commandsIn } from "../../../shell/commands.ts";
import { type ShellCommand, textsOf } from "../../../shell/model.ts";
import { packageScripts, scriptCallOf } from "../../../shell/package-scripts.ts";
import { withSlashes } from "../paths.ts";
import type { ShellContext } from "../shell.ts";

const MAX_DEPTH = 3;

/** The command, and those of the package script that it runs. */
export function withScriptCommands(command: ShellCommand, context: ShellContext, depth = 0): ShellCommand[] {
  const call = scriptCallOf(command);
  if (!call || depth >= MAX_DEPTH) return [command];
  const cwd = command.cwd ?? context.cwd;
  const manifest = posix.join(withSlashes(relative(context.root, cwd)), "package.json");
  const isReadable = !call.isElsewhere && !manifest.startsWith("..");
  const script = isReadable ? packageScripts(context.change.after.read(manifest)).get(call.name) : undefined;
  if (script === undefined) return [command, { ...command, program: call.name, args: call.args }];
  const inner = commandsIn([script, ...textsOf(call.args).map(shellQuote)].join(" "), { variables: { PWD: cwd } });
  return [command, ...inner.flatMap((each) => withScriptCommands(each, context, depth + 1))];
}
