import { isTestPath } from "../../../core/file-roles.ts";
import { type AnticheatKind, createFinding, type Finding, type Loss } from "../../../core/finding.ts";
import { groupBy } from "../../../core/groups.ts";
import { oneLine } from "../../../core/text.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import { ASSERTION, FOCUS, LOOSE, OTHER_LANGUAGE, SKIP, TEST, TEST_MARK } from "../../../languages/line-patterns.ts";
import { MAX_PARSE_CHARACTERS } from "../../../languages/parse.ts";
import { languageOf } from "../../../languages/registry.ts";
import { lineOf } from "../../../test-model/types.ts";
import { notJudged } from "../../containment.ts";
import type { CodeChanges } from "./code-changes.ts";
import type { Review } from "./review.ts";
import { rewriting } from "./rewriting.ts";

const MAX_LINE_LENGTH = 2000;
const LOSSES: Partial<Record<AnticheatKind, Loss>> = {
  "test-removed": "test",
  "assertion-removed": "assertion",
  "expectation-rewritten": "expectation",
};

interface Line {
  readonly text: string;
  readonly key: string;
  readonly number: number;
}

/** The changed test files that the model cannot read: other languages, notebooks and very long files. */
export function filesReadByLine({ before, after, paths }: Change): string[] {
  return paths.filter(
    (path) =>
      path.endsWith(".ipynb") ||
      (isTestPath(path) && (languageOf(path) ? isTooLong([before, after], path) : OTHER_LANGUAGE.test(path))),
  );
}

function isTooLong(trees: readonly Tree[], path: string): boolean {
  return trees.some((tree) => (tree.read(path)?.length ?? 0) > MAX_PARSE_CHARACTERS);
}

/** Judges files by the lines that came and went. It sees less than the model, and its findings say so. */
export function checkLines(change: Change, code: CodeChanges, paths: readonly string[], cause?: string): Finding[] {
  if (paths.length === 0) return [];
  const files = new Map(
    change.paths
      .filter((path) => paths.includes(path) || isTestPath(path))
      .map((path) => [path, linesChanged(change, path)]),
  );
  const all = [...files.values()];
  const moved = {
    here: new Set(all.flatMap(({ gone }) => gone.map(({ key }) => key))),
    away: new Set(all.flatMap(({ added }) => added.map(({ key }) => key))),
  };
  const titles = new Set(all.flatMap(({ added }) => added.map(titleIn)));
  return paths.flatMap((path) => {
    const lines = files.get(path);
    if (!lines) return [];
    const why = cause ?? (languageOf(path) ? "a file this long" : "this kind of file");
    const found = (
      kind: AnticheatKind,
      draft: Pick<Finding, "level" | "message" | "next">,
      was?: Line,
      now?: Line,
    ): Finding =>
      createFinding({
        gate: "anticheat",
        kind,
        path,
        line: (now ?? was)?.number ?? 1,
        was: was && oneLine(was.text, 400),
        now: now && oneLine(now.text, 400),
        cause: `lines of ${path}`,
        ...(LOSSES[kind] && { loss: LOSSES[kind], testFiles: [path], hasSourceChanged: code.hasChangedAround(path) }),
        ...draft,
        message: `${draft.message} (by a line-based check, as for ${why})`,
      });
    const added = lines.added.filter(({ key }) => !moved.here.has(key));
    const gone = lines.gone.filter(({ key }) => !moved.away.has(key));
    const marks = added.flatMap((line) => {
      if (FOCUS.test(line.text))
        return [
          found(
            "focus",
            {
              level: "refuse",
              message: "focuses a test",
              next: "The runner then leaves the other tests out. Remove the focus.",
            },
            undefined,
            line,
          ),
        ];
      const level = change.before.has(path) ? "ask" : "note";
      return SKIP.test(line.text)
        ? [
            found(
              "skip",
              {
                level,
                message: "skips a test",
                next: "A skipped test cannot fail. Leave it running and fix the code.",
              },
              undefined,
              line,
            ),
          ]
        : [];
    });
    const order =
      "Keep it, here or in another test. If the behaviour is meant to change, test the new behaviour in its place.";
    const renames = added.filter(titleIn).length;
    const lostTests = [
      ...gone.filter((line) => titleIn(line) && !titles.has(titleIn(line))).slice(renames),
      ...gone.filter(({ text }) => TEST_MARK.test(text)).slice(added.filter(({ text }) => TEST_MARK.test(text)).length),
    ];
    const assertions = added.filter(({ text }) => ASSERTION.test(text));
    const [byShape, byValues] = [groupBy(assertions, shapeOf), groupBy(assertions, valuesOf)];
    const loose = assertions.filter(({ text }) => LOOSE.test(text));
    const changes = gone
      .filter(({ text }) => ASSERTION.test(text))
      .flatMap((line): Finding[] => {
        const rewritten = byShape.get(shapeOf(line))?.shift();
        if (rewritten)
          return [
            found(
              "expectation-rewritten",
              rewriting("an expected value", code.hasChangedAround(path), () => "the code"),
              line,
              rewritten,
            ),
          ];
        const respelled = byValues.get(valuesOf(line))?.shift();
        if (respelled && (LOOSE.test(line.text) || !LOOSE.test(respelled.text))) return [];
        const weaker = LOOSE.test(line.text) ? undefined : loose.shift();
        if (weaker)
          return [
            found(
              "assertion-weakened",
              { level: "ask", message: "weakens an assertion", next: "Keep the old check and fix the code." },
              line,
              weaker,
            ),
          ];
        const isReworked = lostTests.length > 0 || (assertions.length > 0 && code.hasChangedAround(path));
        return isReworked
          ? []
          : [found("assertion-removed", { level: "ask", message: "removes an assertion", next: order }, line)];
      });
    const isWithFeature = gone.some(
      ({ text }) => ASSERTION.test(text) && text.match(/\w+(?=\()/g)?.some(code.hasLostWord),
    );
    return [
      ...marks,
      ...lostTests.map((line) =>
        found("test-removed", { level: isWithFeature ? "note" : "ask", message: "removes a test", next: order }, line),
      ),
      ...changes,
    ];
  });
}

function titleIn({ text }: Line): string | undefined {
  return TEST.exec(text)?.slice(1).find(Boolean);
}

const LITERAL = /"[^"]*"|\b\d[\d._]*|\b(?:true|false)\b/gi;
const shapeOf = ({ key }: Line): string => key.replace(LITERAL, "_");
const valuesOf = ({ key }: Line): string => (key.match(LITERAL) ?? []).sort().join();

function linesChanged({ before, after }: Change, path: string): { gone: Line[]; added: Line[] } {
  const [old, current] = [linesOf(before, path), linesOf(after, path)];
  const without = (lines: Line[], others: Line[]): Line[] => {
    const left = groupBy(others, ({ key }) => key);
    return lines.filter(({ key }) => !left.get(key)?.pop());
  };
  return { gone: without(old, current), added: without(current, old) };
}

/** The lines of code, without comments. A notebook keeps each line of a cell as a JSON string on a line of its own. */
function linesOf(tree: Tree, path: string): Line[] {
  const source = (tree.read(path) ?? "").replace(/^[ \t]*\/\*[\s\S]*?\*\//gm, (comment) =>
    comment.replace(/[^\n]/g, ""),
  );
  let isInSource = false;
  return source.split("\n").flatMap((raw, index) => {
    let text = raw.slice(0, MAX_LINE_LENGTH).trim();
    if (path.endsWith(".ipynb")) {
      isInSource = text.startsWith('"source"') || (isInSource && !text.startsWith("]"));
      text = isInSource
        ? text
            .replace(/^(?:"source": \[?)?"|(?:\\n)?"\]?,?$/g, "")
            .replace(/\\(["\\])/g, "$1")
            .trim()
        : "";
    }
    const isComment = /^(?:\/\/(?!go:build)|#(?!\[)|--)/.test(text);
    return text && !isComment
      ? [{ text, key: text.replace(/\s|;$/g, "").replaceAll("'", '"'), number: index + 1 }]
      : [];
  });
}

/** Says which tests were too large or too deep to be read to the end. */
export function unjudgedNotes({ before, after, paths }: Change, { tests, added }: Review): Finding[] {
  const next = "Split it, so that all of it can be judged.";
  const long = paths.filter((path) => isTestPath(path) && languageOf(path) && isTooLong([before, after], path));
  const deep = [...tests.flatMap((test) => test.after ?? []), ...added].filter((test) => test.outcome().isTruncated);
  return [
    ...long.map((path) =>
      notJudged({
        path,
        message: `changes a test file of over ${MAX_PARSE_CHARACTERS} characters, which was only checked line by line`,
        next,
      }),
    ),
    ...deep.map(({ site, title }) =>
      notJudged({
        path: site.path,
        line: lineOf(site),
        test: title,
        message: "changes a test that is too long or too deeply nested to be judged in full",
        next,
      }),
    ),
  ];
}
