import { once } from "../../core/lazy.ts";
import { printable } from "../../core/text.ts";
import { RUNNERS } from "../registry.ts";
import type { Diagnostic, Report, ReportedTest } from "../results.ts";
import { readDiagnostics } from "./diagnostics.ts";
import type { OutputReader } from "./lines.ts";

const LONG_LINE = /^(.{1000}).+$/gm;
/** pnpm and Turborepo put the package's name before each line. */
const WORKSPACE_PREFIX = /^(?:[\w@./-]{1,100} |[\w@./-]{1,100}:)(?:test|lint|typecheck|build)(?::[\w-]+)?: /gm;
const FAILURE_CLUE = /fail|error|not ok|[✖✕×●]|^\s*rspec |#test_|___/im;

const loadReaders = once(async (): Promise<OutputReader[]> => {
  const modules = await Promise.all(RUNNERS.flatMap(({ report }) => report?.() ?? []));
  return modules.flatMap(({ readers }) => readers);
});

/** What runners and checkers printed in their usual formats. */
export async function readPrinted(output: string): Promise<{ reports: Report[]; diagnostics(): Diagnostic[] }> {
  const text = plainText(output);
  const lines = once(() => text.split("\n"));
  const readers = (await loadReaders()).filter(({ signature }) => signature.test(text));
  return {
    reports: readers.map((reader) => reader.read(lines())),
    diagnostics: (): Diagnostic[] => readDiagnostics(lines()),
  };
}

/** The tests that any text shows failing: a whole run, a piece that `tail` or `grep` left, or a pasted one. */
export async function failedTestsIn(output: string): Promise<ReportedTest[]> {
  if (!FAILURE_CLUE.test(output)) return [];
  const text = plainText(output);
  const lines = text.split("\n");
  const tests = (await loadReaders()).flatMap((reader) => {
    const read = reader.signature.test(text) ? reader.read(lines).tests : [];
    const failed = read.filter(({ status }) => status === "failed");
    return failed.length > 0 ? failed : lines.flatMap((line) => failureOn(line.replace(/^[\s>]+/, "").trim(), reader));
  });
  // Runners name a failure several times, and not always with its file.
  const named = new Set(tests.flatMap(({ title, file }) => (file ? [title] : [])));
  const kept = tests.filter(({ title, file }) => file || !named.has(title));
  return [...new Map(kept.map((test) => [JSON.stringify([test.file, test.suites, test.title]), test])).values()];
}

function failureOn(line: string, { failureLines = [], separator }: OutputReader): ReportedTest[] {
  const { name, file } = failureLines.map((pattern) => pattern.exec(line)?.groups).find(Boolean) ?? {};
  if (!name) return [];
  const suites = separator ? name.split(separator) : [name];
  return [{ title: suites.pop() ?? name, suites, file, status: "failed" }];
}

function plainText(output: string): string {
  return printable(output).replace(LONG_LINE, "$1").replace(WORKSPACE_PREFIX, "");
}
