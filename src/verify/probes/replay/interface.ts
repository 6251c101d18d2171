import { memoize, once } from "../../../core/lazy.ts";
import type { Change } from "../../../core/tree.ts";
import type { Declaration } from "../../../languages/outline.ts";
import { isProse } from "../../affected/scope.ts";
import type { Failure } from "../../triage/failures.ts";
import type { ProbeLanguages } from "../languages.ts";
import { isFunction } from "../targets.ts";
import { declarationsIn } from "./gone.ts";
import type { Sides } from "./sides.ts";

const CRASH = /\b(?!Assertion)\w*(?:Error|Exception)\b|\bpanic\b|\b(?:NaN|undefined|None|nil)\b/;
/** Two changes share these by chance. */
const COMMON_WORDS = new Set(
  `and any are args async await bool break case catch class const continue def default elif else end err error errors
  Error except expected export false False float fmt for from func function import int len length let map Math max min
  new nil None not null number Number Object out pass range raise require res result return self str string String the
  this throw true True try type typeof undefined value var while with`.split(/\s+/),
);

/** Tells a test that had to follow a change of interface from one that was bent to hide a change of behaviour. */
export interface InterfaceReader {
  /** `edited` are the changed test-side files that the failing test may use. */
  explains(failure: Failure, edited: readonly string[]): boolean;
}

/** An interface change shows as a test that no longer loads, or as a name that the source and the tests gained or lost together. */
export function readInterface(change: Change, sides: Sides, languages: ProbeLanguages): InterfaceReader {
  const sources = once(() => change.paths.filter((path) => !sides.isTestSide(path) && !isProse(path)));
  const shiftIn = memoize((path: string) => wordShift(change.before.read(path), change.after.read(path)));
  const ofSources = (side: "gained" | "lost"): Set<string> => new Set(sources().flatMap((path) => shiftIn(path)[side]));
  const [gained, lost] = [once(() => ofSources("gained")), once(() => ofSources("lost"))];
  const reshaped = once(() => new Set(sources().flatMap((path) => reshapedNames(change, path))));
  return {
    explains: (failure: Failure, edited: readonly string[]): boolean =>
      failure.isWholeFile === true ||
      failure.source === "diagnostic" ||
      languages.all.some(({ brokenReference }) => brokenReference.test(failure.detail.join("\n"))) ||
      edited.map(shiftIn).some(
        (shift) =>
          shift.touched.some((word) => reshaped().has(word)) ||
          shift.gained.some((word) => gained().has(word)) ||
          // A case that was removed is refused or missing. One that regressed still gives an answer, a wrong one.
          (CRASH.test(failure.detail[0] ?? "") && shift.lost.some((word) => lost().has(word))),
      ),
  };
}

/** The words that a file gained and lost, and all words on its changed lines. */
function wordShift(before = "", after = ""): Record<"gained" | "lost" | "touched", string[]> {
  const linesOf = (text: string): Set<string> =>
    new Set(text.split("\n").map((line) => line.replace(/(?:^\s*\/?\*|(?:^|\s)(?:\/\/|#\s)).*/, "").trim()));
  const wordsOf = (lines: Iterable<string>): Set<string> =>
    new Set(
      [...lines]
        .flatMap((line) => line.match(/[\p{L}_$][\p{L}\d_$]+/gu) ?? [])
        .filter((word) => !COMMON_WORDS.has(word)),
    );
  const without = (all: Set<string>, others: Set<string>): string[] => [...all].filter((one) => !others.has(one));
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const [oldWords, newWords] = [wordsOf(oldLines), wordsOf(newLines)];
  const touched = [...wordsOf([...without(oldLines, newLines), ...without(newLines, oldLines)])];
  return { gained: without(newWords, oldWords), lost: without(oldWords, newWords), touched };
}

/** The declarations that are gone, or that take other parameters. */
function reshapedNames({ before, after }: Change, path: string): string[] {
  const [old, now] = [before, after].map((tree) => declarationsIn(tree, path));
  const signatures = new Set(now?.map(signatureOf));
  return (old ?? [])
    .filter((declaration) => !signatures.has(signatureOf(declaration)))
    .map(({ name, qualifiedName }) =>
      /^(?:constructor|__init__|initialize)$/.test(name) ? (qualifiedName.split(".").at(-2) ?? name) : name,
    );
}

function signatureOf(declaration: Declaration): string {
  const { name, qualifiedName, node } = declaration;
  const head = node.text().slice(node.text().indexOf(name));
  const parameters = isFunction(declaration) ? (/^[^(\n]*\(([^)]*)/.exec(head)?.[1] ?? "") : "";
  // A type or a default that was added leaves every call as it was.
  const required = parameters.split(",").filter((parameter) => parameter.trim() && !/=|\?:/.test(parameter));
  return `${qualifiedName}(${required.map((parameter) => parameter.replace(/:.*|\s+/gs, ""))})`;
}
