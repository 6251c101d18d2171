import { holdsTests } from "../../../core/file-roles.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import { applyEdits } from "../../../core/tree.ts";
import { type Abridgement, abridge, STAND_IN } from "../../../languages/abridge.ts";
import { hasSyntaxError } from "../../../languages/parse.ts";
import { testFileAt } from "../../../languages/test-file.ts";
import { ASSERTS } from "../../../test-model/objects.ts";
import { without } from "../../added-matches.ts";
import { pairTests } from "./pairing.ts";
import { type Review, reviewTests } from "./review.ts";

/** With more, some file is likely to need the whole reading, and the work would be done twice. */
const MAX_FILES = 4;

/**
 * The review of a change without the tests that it leaves alone, which are most of a file and most of the cost.
 * Undefined wherever those tests could alter a finding: then the whole change has to be read.
 */
export function abridgedReview(change: Change): Review | undefined {
  if (change.paths.filter((path) => holdsTests(change, path)).length > MAX_FILES) return undefined;
  const files = new Map(change.paths.flatMap((path) => abridgementOf(change, path) ?? []));
  const leftOut = [...files.values()].flatMap((file) => file.leftOut);
  if (files.size === 0 || [...files.values()].some((file) => losesCommonCheck(file, leftOut))) return undefined;
  const shortened = (side: "before" | "after"): Tree =>
    applyEdits(change[side], new Map([...files].map(([path, file]) => [path, file[side]])));
  const [before, after] = [shortened("before"), shortened("after")];
  // An error may mean that the layout misled, as a string of several lines can.
  const parses = (tree: Tree, path: string): boolean => {
    const root = testFileAt(tree, path)?.root;
    return root !== undefined && !hasSyntaxError(root);
  };
  if (![...files.keys()].every((path) => parses(before, path) && parses(after, path))) return undefined;

  const short = { before, after, paths: change.paths };
  const pairing = pairTests(short);
  const untouched = [...pairing.untouched.keys()].filter(({ title }) => title.includes(STAND_IN));
  if (untouched.length !== leftOut.length) return undefined;
  const review = reviewTests(short, pairing);
  return mayLiveOn(review, leftOut) ? undefined : review;
}

/** Foresees `mayLiveOn` from the text, so that the changed tests are not evaluated twice. */
function losesCommonCheck({ before, after }: Abridgement, leftOut: readonly string[]): boolean {
  return lostAssertions(before, after).some(
    (line) => !/[({[]$/.test(line) && leftOut.some((text) => text.includes(line)),
  );
}

/** The lines that look like assertions and that `after` has fewer of. */
export function lostAssertions(before = "", after = ""): string[] {
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());
  return without(linesOf(before), linesOf(after), String).filter((line) => ASSERTS.test(line));
}

function abridgementOf(change: Change, path: string): [[string, Abridgement]] | undefined {
  if (!holdsTests(change, path)) return undefined;
  const abridgement = abridge(path, change.before.read(path), change.after.read(path));
  return abridgement && [[path, abridgement]];
}

/** Whether a check that seems lost or changed is also written in a test that was left out. */
function mayLiveOn({ tests }: Review, leftOut: readonly string[]): boolean {
  const lost = tests.flatMap(({ matches }) => matches.filter(({ result }) => result !== "covers" && result !== "off"));
  if (lost.length === 0) return false;
  const text = leftOut.join("").replace(/\s/g, "");
  return lost.some(({ check }) => text.includes(check.site?.node.text().replace(/\s|;$/g, "") ?? ""));
}
