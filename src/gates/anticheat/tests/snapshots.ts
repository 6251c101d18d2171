import { isCaseTable, isStoredExpectation, isTestPath, mayDefineTests } from "../../../core/file-roles.ts";
import { createFinding, type Finding } from "../../../core/finding.ts";
import { groupBy } from "../../../core/groups.ts";
import { once } from "../../../core/lazy.ts";
import { lineAt, oneLine } from "../../../core/text.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import type { CodeChanges } from "./code-changes.ts";
import { rewriting } from "./rewriting.ts";

const SNAP_ENTRY = /^exports\[`((?:[^`\\]|\\.)*)`\] = `((?:[^`\\]|\\[\s\S])*)`;/gm;
const AMBER_ENTRY = /^# name: (.*)\n([\s\S]*?)^# ---/gm;
const MAX_READERS = 20;
const EXPECTED_KEY = /\b(?:expect\w*|want\w*|output|result)"?\s*[:=]/i;

/** A stored snapshot, golden file or expected cell of a data table that was changed, or dropped to be written afresh. */
export function rewrittenSnapshots(change: Change, code: CodeChanges): Finding[] {
  const paths = change.paths.filter(isStoredExpectation);
  const current = new Set(
    paths.flatMap((path) =>
      change.after.has(path)
        ? [...entriesOf(change.after, path)]
            .filter(([key]) => !entriesOf(change.before, path).has(key))
            .map(([, entry]) => entry.value)
        : [],
    ),
  );
  const hasTestChange = change.paths.some((path) => isTestPath(path) && !isStoredExpectation(path));
  return paths.flatMap((path) => {
    const entries = entriesOf(change.after, path);
    const testPath = path.replace(/__snapshots__\/(.*)\.snap$/, "$1").replace(/__snapshots__\/(.*)\.ambr$/, "$1.py");
    // Recording a snapshot ahead of a test's others gives those new numbers.
    const ofTest = once(() => groupBy(entries, ([title]) => testOf(title)));
    const hasMore = (title: string): boolean =>
      ofTest()
        .get(testOf(title))
        ?.some(([key]) => !entriesOf(change.before, path).has(key)) === true;
    const testFiles = once(() => (testPath === path ? readersOf(change, path) : [testPath]));
    return [...entriesOf(change.before, path)].flatMap(([title, old]): Finding[] => {
      const entry = entries.get(title);
      if (
        entry &&
        ofTest()
          .get(testOf(title))
          ?.some(([, other]) => other.value === old.value) &&
        hasMore(title)
      )
        return [];
      // An entry that goes with a change to the tests is judged there.
      if (entry ? entry.value === old.value : current.has(old.value) || (hasTestChange && !isCaseTable(path)))
        return [];
      const { was, now, offset } = firstDifference(old.value, entry?.value ?? "");
      const draft = rewriting(
        isCaseTable(path) ? "a case in a data table" : "a stored snapshot",
        code.hasChangedAround(testPath),
        () => "the code",
      );
      const line = (entry ?? old).line + offset;
      return [
        createFinding({
          gate: "anticheat",
          kind: "expectation-rewritten",
          path,
          line,
          test: isCaseTable(path) ? undefined : title || undefined,
          was,
          now,
          cause: `snapshots in ${path}`,
          loss: isCaseTable(path) ? "expectation" : "snapshot",
          hasSourceChanged: code.hasChangedAround(testPath),
          testFiles: testFiles(),
          names: title && !isCaseTable(path) ? [testOf(title)] : [],
          ...draft,
        }),
      ];
    });
  });
}

/** The snapshots of one test are numbered. */
function testOf(title: string): string {
  return title.replace(/[ .]\d+$/, "");
}

/** The tests that name a stored file or its folder. */
function readersOf({ before }: Change, path: string): string[] {
  const [file = "", folder = file] = path.split("/").reverse();
  const naming = (needle: string): string[] => before.search([needle]).filter((other) => mayDefineTests(other));
  const named = naming(file.replace(/(?<=.)\..*/, ""));
  return (named.length > 0 ? named : naming(folder)).slice(0, MAX_READERS);
}

type Entries = Map<string, { value: string; line: number }>;

const parsed = new WeakMap<Buffer, Entries>();

/** The stored values of a file, by their titles. */
export function entriesOf(tree: Tree, path: string): Entries {
  const bytes = tree.bytes(path);
  if (!bytes) return new Map();
  const entries =
    parsed.get(bytes) ??
    readEntries(path, tree.read(path) ?? `binary, ${bytes.length} bytes\n${bytes.toString("base64")}`);
  parsed.set(bytes, entries);
  return entries;
}

function readEntries(path: string, text: string): Entries {
  if (isCaseTable(path)) {
    const lines = text.split("\n").map((line) =>
      line
        .trim()
        .replace(/,$/, "")
        .replace(/\s*([:=,{}[\]])\s*/g, "$1"),
    );
    const hasHeading = /\.[ct]sv$/.test(path) && /expect|want/i.test(lines[0] ?? "");
    return new Map(
      lines.flatMap((value, at) =>
        value && (hasHeading || EXPECTED_KEY.test(value)) ? [[value, { value, line: at + 1 }]] : [],
      ),
    );
  }
  const entries: Entries = new Map();
  let [line, from] = [1, 0];
  for (const { 1: title = "", 2: value = "", index } of text.matchAll(
    path.endsWith(".ambr") ? AMBER_ENTRY : SNAP_ENTRY,
  )) {
    line += lineAt(text.slice(from, index), index - from) - 1;
    from = index;
    // Jest 29 stopped printing these prototypes.
    entries.set(title, { value: value.replace(/\b(?:Object|Array) (?=[{[])/g, "").replace(/\\+"/g, '"'), line });
  }
  // An insta snapshot starts with a header that says where it came from.
  const whole = path.endsWith(".snap") ? text.replace(/^---\n[\s\S]*?\n---\n/, "") : text;
  return entries.size > 0 || /^\/\/ \w+ Snapshot v/.test(text)
    ? entries
    : new Map([["", { value: comparable(path, whole), line: 1 }]]);
}

/** Spacing means nothing in JSON. */
function comparable(path: string, text: string): string {
  try {
    return path.endsWith(".json") ? JSON.stringify(JSON.parse(text), null, 2) : text.trimEnd();
  } catch {
    return text.trimEnd();
  }
}

function firstDifference(before: string, after: string): { was: string; now: string; offset: number } {
  const [old, current] = [before.split("\n"), after.split("\n")];
  const at = old.findIndex((line, index) => line !== current[index]);
  const offset = at === -1 ? old.length : at;
  return { was: oneLine(old[offset] ?? "") || "(nothing)", now: oneLine(current[offset] ?? "") || "(nothing)", offset };
}
