import { type Control, firstAnswer, pathOf } from "./framework.ts";
import { type Call, CONTEXT, type Expr } from "./ir.ts";
import { frameworksOf, type Run } from "./run.ts";
import { type Chain, lastName, option } from "./values.ts";

export const fails = (): Control => ({ kind: "fail" });
export const skips = (): Control => ({ kind: "skip" });
export const exits = (): Control => ({ kind: "exit" });
/** The test says how many assertions must run. */
export const counts = (): Control => ({ kind: "count" });

export function subtest(args: readonly Expr[]): Control | undefined {
  return subtestUnless(option(args, "skip", "todo"), args);
}

export function subtestUnless(isSkipped: Expr | undefined, args: readonly Expr[]): Control | undefined {
  const body = args.find((arg) => arg.kind === "fn");
  return body && { kind: "subtest", body, isSkipped };
}

/** How a call steers the runner, if it does. */
export function controlOf(chain: Chain, run: Run): Control | undefined {
  const { root, links } = chain;
  if (!root || links.length > 3) return undefined;
  const args = links.at(-1)?.args ?? [];
  // A context that is called is the callback by which a test says that it is done.
  if (root === CONTEXT && links.length === 1) return args.length > 0 ? fails() : counts();
  const path = pathOf(chain);
  return firstAnswer(frameworksOf(run), ({ controls }) =>
    controls?.find(([calls]) => calls.test(path))?.[1](args, run),
  );
}

const PRINTS = /^(?:log|info|warn|warning|debug|e?print(?:ln|f)?|Print(?:ln|f)?|Logf?|puts|pp?|dbg|Helper|Parallel)$/;

export function isPrint(made: Call): boolean {
  return PRINTS.test(lastName(made));
}
