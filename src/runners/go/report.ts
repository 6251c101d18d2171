import { keepLine, type OutputReader } from "../reports/lines.ts";
import type { Report, ReportedTest, TestStatus } from "../results.ts";

const PACKAGE_RESULT = /^(ok|FAIL|\?) *\t(\S+)[\t ](.*)/;
const FRAME = /^(.*?)(?:=== (?:RUN|CONT|NAME|PAUSE) +|--- (PASS|FAIL|SKIP): )(\S+)(?: \([\d.]+s\))?$/;
const MODULES = { file: "go.mod", name: /^module\s+"?([^\s"]+)/m };
const STATUS: Record<string, TestStatus> = { PASS: "passed", FAIL: "failed", SKIP: "skipped" };

/** `go test`, plain, verbose or as JSON. A test's `file` is its package's import path, until it is located. */
const goOutput: OutputReader = {
  signature: /^(?:ok {2}|FAIL|\? {3})\t\S+[\t ](?:[\d.]+s|\(cached\)|\[)|^\{"Time":.{0,60}"Action":"/m,
  failureLines: [/--- FAIL: (?<name>\S+)/],
  separator: "/",
  read(output: readonly string[]): Report {
    const lines = withoutJson(output);
    const tests: ReportedTest[] = [];
    let isCutShort = false;
    let start = 0;
    for (const [at, line] of lines.entries()) {
      const [, result, name = "", rest = ""] = PACKAGE_RESULT.exec(line) ?? [];
      if (!result) continue;
      const own = lines.slice(start, at);
      start = at + 1;
      // A passing test may print anything, a failure's lines included.
      const named = testsOf(own, name).filter(({ status }) => result === "FAIL" || status !== "failed");
      for (const test of named) tests.push(test);
      const whole = { title: name, suites: [], file: name, isWholeFile: true };
      if (result === "ok" && named.length === 0 && !rest.includes("no tests to run"))
        tests.push({ ...whole, status: "passed" });
      if (result === "FAIL" && !named.some(({ status }) => status === "failed")) {
        const message = rest.includes("failed]") ? buildErrors(lines, name) : own.slice(0, 80).join("\n");
        tests.push({ ...whole, status: "failed", message });
      }
      isCutShort ||= result === "FAIL" && own.some((text) => /^(?:panic|fatal error): /.test(text));
    }
    return { runner: "go", tests, isCutShort, packages: MODULES };
  },
};

export const readers = [goOutput];

function testsOf(lines: readonly string[], file: string): ReportedTest[] {
  const output = new Map<string, string[]>();
  const statuses = new Map<string, TestStatus>();
  let current: string[] = [];
  for (const line of lines) {
    const [, before = "", word = "", name] = FRAME.exec(line) ?? [];
    // Output with no final newline is glued to Go's next line. Only a test that has started can be meant then.
    const isGlued = before.trim() !== "";
    if (name === undefined || (isGlued && word !== "" && !output.has(name))) {
      if (!/^(?:PASS|FAIL|exit status \d+|coverage: .*)$/.test(line)) keepLine(current, line);
      continue;
    }
    if (isGlued) keepLine(current, before);
    current = output.get(name) ?? [];
    output.set(name, current);
    const status = STATUS[word];
    if (status && statuses.get(name) !== "failed") statuses.set(name, status);
  }
  const failedParents = new Set(
    [...statuses].flatMap(([name, status]) => (status === "failed" ? [name.replace(/\/?[^/]*$/, "")] : [])),
  );
  return [...statuses].flatMap(([name, status]): ReportedTest[] => {
    const message = status === "failed" ? output.get(name)?.join("\n").trim() : undefined;
    if (failedParents.has(name) && !message) return [];
    const suites = name.split("/");
    return [{ title: suites.pop() ?? name, suites, file, status, message }];
  });
}

/** The compiler's errors for the package, or else for those that it imports. */
function buildErrors(lines: readonly string[], name: string): string {
  const start = lines.findIndex(
    (line) => line === `# ${name}` || line.startsWith(`# ${name} [`) || line.startsWith(`# ${name}_test`),
  );
  const errors = lines
    .slice(Math.max(0, start), start + 2000)
    .filter((line) => /^\S.{0,300}?\.go:\d+:|^package .* is not in/.test(line));
  return errors.slice(0, 10).join("\n") || "build failed";
}

/** The text inside `go test -json` events, package by package. */
function withoutJson(lines: readonly string[]): readonly string[] {
  const byPackage = new Map<string, string[]>([["", []]]);
  for (const line of lines) {
    const event = /^\{"(?:Time|ImportPath)"/.test(line) ? parseEvent(line) : { Output: line };
    if (typeof event?.Output !== "string") continue;
    const key = String(event.Package ?? "");
    const text = event.Output.replace(/\n$/, "");
    if (!byPackage.get(key)?.push(text)) byPackage.set(key, [text]);
  }
  return [...byPackage.values()].flat();
}

function parseEvent(line: string): { Package?: unknown; Output?: unknown } | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
