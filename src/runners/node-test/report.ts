import { indentOf, keepLine, type OutputReader, sections, sumOf } from "../reports/lines.ts";
import type { Report, ReportedTest, TestStatus } from "../results.ts";

/** How node:test names a file that reported no test of its own. */
const FILE_AS_TITLE = /^(?:\S|(?:[A-Z]:)?[\\/].*)\S*\.[cm]?[jt]sx?$/;
const TAP_LINE = /^ *(?:#|ok|not ok)/;
const TAP_RESULT = /^( *)(not )?ok\b(?: +\d+)?(?: +-)? *((?:\\.|[^\\#])*)(?:# *(\w*).*)?$/;

/** TAP, as node:test, tape, bats and others print it. */
const tapOutput: OutputReader = {
  signature: /^TAP version \d+$|^1\.\.\d+(?: +#.*)?$/m,
  failureLines: [/^not ok \d+ (?:- )?(?<name>[^#]+)$/],
  read(lines: readonly string[]): Report {
    const isNode = lines.some((line) => /^# duration_ms \d/.test(line) || line.startsWith("# Subtest: "));
    const tests: ReportedTest[] = [];
    const open: { indent: number; title: string; firstChild: number }[] = [];
    let comments: string[] = [];
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at] ?? "";
      if (!TAP_LINE.test(line)) continue;
      const subtest = /^( *)# Subtest: (.*)/.exec(line);
      if (subtest) {
        while ((open.at(-1)?.indent ?? -1) >= indentOf(line)) open.pop();
        open.push({ indent: indentOf(line), title: unescaped(subtest[2] ?? ""), firstChild: tests.length });
      } else if (line.startsWith("# ")) keepLine(comments, unescaped(line.slice(2)));
      if (subtest) continue;
      const [, indent, not, name = "", directive = ""] = TAP_RESULT.exec(line) ?? [];
      if (indent === undefined || (isNode && !open.some((entry) => entry.indent === indent.length))) continue;

      while ((open.at(-1)?.indent ?? -1) > indent.length) open.pop();
      const own = open.at(-1)?.indent === indent.length ? open.pop() : undefined;
      const isSuite = lines[at + 3]?.endsWith("type: 'suite'") && !TAP_LINE.test(lines[at + 1] ?? "");
      const details = not ? detailsBelow(lines, at) : {};
      const status: TestStatus = /^(?:skip|todo)/i.test(directive) ? "skipped" : not ? "failed" : "passed";
      const isGroup = isSuite || tests.length > (own?.firstChild ?? tests.length);
      if (isGroup && (status !== "failed" || details.failureType === "subtestsFailed")) continue;
      const title = unescaped(name.trim());
      const isWholeFile = isNode && !indent && FILE_AS_TITLE.test(title);
      const type = details.name ?? (details.stack && "Error");
      const error = [
        [type, details.error].filter(Boolean).join(": "),
        details.stack,
        details.location && `    at ${details.location}`,
      ];
      const message = isWholeFile ? [...comments, details.error] : isNode ? error : [details.text];
      tests.push({
        title,
        suites: open.map((entry) => entry.title),
        // A failure's location may be a helper's, so the file is told from the title, as for a pass.
        file: isWholeFile ? title : undefined,
        status,
        message: status === "failed" ? message.filter(Boolean).join("\n") : undefined,
        isWholeFile,
      });
      comments = [];
    }
    const hasFailures =
      sumOf(lines.filter((line) => /^# (?:fail|cancelled) +\d+$/.test(line)).join("\n"), /(\d+)/g) > 0;
    return {
      runner: isNode ? "node:test" : "tap",
      tests,
      hasOtherErrors: hasFailures && !tests.some(({ status }) => status === "failed"),
      isCutShort: lines.some((line) => line.startsWith("Bail out!")),
    };
  },
};

/** The spec reporter, which is node:test's default from Node 23. */
const nodeSpecOutput: OutputReader = {
  signature: /^ℹ tests \d+\nℹ suites \d+$/m,
  failureLines: [/^✖ (?<name>.+) \([\d.]+ms\)$/],
  read(lines: readonly string[]): Report {
    const recap = sections(
      lines.slice(lines.indexOf("✖ failing tests:") + 1 || lines.length),
      /^✖ (.*?)(?: \([\d.]+ms\))?$/,
      /^test at /,
    );
    const errors = new Map<string, string[]>();
    for (const {
      match: [, title = ""],
      body,
    } of recap)
      errors.set(title, [...(errors.get(title) ?? []), body]);
    const tests: ReportedTest[] = [];
    const open: { indent: number; title: string }[] = [];
    let output: string[] = [];
    let isInRecap = false;
    for (const line of lines) {
      if (line === "✖ failing tests:" || line.startsWith("ℹ tests ")) isInRecap = line.startsWith("✖");
      const [, indent = "", mark, title = "", time, note] =
        /^( *)([▶✔✖﹣⚠]) (.*?)(?:( \([\d.]+ms\))( # .*)?)?$/.exec(line) ?? [];
      if (isInRecap || !mark) {
        keepLine(output, line);
        continue;
      }
      const closes = open.at(-1)?.indent === indent.length && open.at(-1)?.title === title;
      if (closes) open.pop();
      else if (mark === "▶") open.push({ indent: indent.length, title });
      if (mark === "▶" || (closes && !errors.get(title)?.length) || !time) continue;
      const status = note || mark === "﹣" ? "skipped" : mark === "✔" ? "passed" : "failed";
      const isWholeFile = !indent && FILE_AS_TITLE.test(title);
      const error = status === "failed" ? errors.get(title)?.shift() : undefined;
      const message = isWholeFile && error ? [...output, error].join("\n") : error;
      tests.push({
        title,
        suites: open.map((entry) => entry.title),
        file: isWholeFile ? title : undefined,
        status,
        message,
        isWholeFile,
      });
      output = [];
    }
    return { runner: "node:test", tests };
  },
};

export const readers = [tapOutput, nodeSpecOutput];

/** The keys of the YAML block under a result, and as `text` all that stands there. */
function detailsBelow(lines: readonly string[], at: number): Record<string, string | undefined> {
  const depth = indentOf(lines[at] ?? "");
  const block: string[] = [];
  for (let next = at + 1; next < Math.min(lines.length, at + 2000); next++) {
    const line = lines[next] ?? "";
    const belongs = line.trim() === "" || indentOf(line) > depth || /^# (?!Subtest)/.test(line);
    if (
      !belongs ||
      (line.trim() === "..." && indentOf(line) <= depth + 2) ||
      (TAP_RESULT.test(line) && indentOf(line) !== depth + 4)
    )
      break;
    block.push(line);
  }
  const details: Record<string, string> = { text: block.slice(0, 80).join("\n").trim() };
  let key = "";
  for (const line of block) {
    const entry = indentOf(line) === depth + 2 ? /^ *([a-z]\w*): ?(.*)/.exec(line) : null;
    if (entry) {
      key = entry[1] ?? "";
      details[key] = (entry[2] ?? "").replace(/^[|>]-?$/, "").replace(/^(["'`])(.*)\1$/, "$2");
    } else if (key) details[key] += `${details[key] && "\n"}${key === "stack" ? "    at " : ""}${line.trim()}`;
  }
  return details;
}

function unescaped(text: string): string {
  return text.includes("\\") ? text.replace(/\\([\\#])/g, "$1") : text;
}
