import { once } from "../../core/lazy.ts";
import { printable } from "../../core/text.ts";
import type { Diagnostic, Report } from "../results.ts";
import { cargoOutput } from "./cargo.ts";
import { DIAGNOSTIC_CLUE, readDiagnostics } from "./diagnostics.ts";
import { goOutput } from "./go.ts";
import { jestOutput, mochaOutput, vitestOutput } from "./javascript.ts";
import type { OutputReader } from "./lines.ts";
import { nodeSpecOutput, tapOutput } from "./node-test.ts";
import { pytestOutput, unittestOutput } from "./python.ts";
import { minitestOutput, rspecOutput } from "./ruby.ts";

const READERS: readonly OutputReader[] = [
  vitestOutput,
  jestOutput,
  mochaOutput,
  tapOutput,
  nodeSpecOutput,
  pytestOutput,
  unittestOutput,
  goOutput,
  cargoOutput,
  rspecOutput,
  minitestOutput,
];

const LONG_LINE = /^(.{1000}).+$/gm;
/** pnpm and Turborepo put the package's name before each line. */
const WORKSPACE_PREFIX = /^(?:[\w@./-]{1,100} |[\w@./-]{1,100}:)(?:test|lint|typecheck|build)(?::[\w-]+)?: /gm;

/** What runners and checkers printed in their usual formats. */
export function readOutput(output: string): { reports: Report[]; diagnostics(): Diagnostic[] } {
  const text = printable(output).replace(LONG_LINE, "$1").replace(WORKSPACE_PREFIX, "");
  const lines = once(() => text.split("\n"));
  return {
    reports: READERS.filter(({ signature }) => signature.test(text)).map((reader) => reader.read(lines())),
    diagnostics: (): Diagnostic[] => (DIAGNOSTIC_CLUE.test(text) ? readDiagnostics(lines()) : []),
  };
}
