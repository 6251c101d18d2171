import { holdsTests } from "../../../core/file-roles.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import { applyEdits } from "../../../core/tree.ts";
import { type Abridgement, abridge, STAND_IN } from "../../../languages/abridge.ts";
import { hasSyntaxError, MAX_PARSE_CHARACTERS } from "../../../languages/parse.ts";
import { readerOf } from "../../../languages/readers.ts";
import { testFileAt } from "../../../languages/test-file.ts";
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
  if (files.size === 0) return undefined;
  const shortened = (side: "before" | "after"): Tree =>
    applyEdits(change[side], new Map([...files].map(([path, file]) => [path, file[side]])));
  const [before, after] = [shortened("before"), shortened("after")];
  // An error may mean that the layout misled, as a string of several lines can.
  const parses = (tree: Tree, path: string): boolean => {
    const root = testFileAt(tree, path)?.root;
    return root !== undefined && !hasSyntaxError(root);
  };
  if (![...files.keys()].every((path) => parses(before, path) && parses(after, path))) return undefined;

  const review = reviewTests({ before, after, paths: change.paths });
  const leftOut = [...files.values()].flatMap((file) => file.leftOut);
  const untouched = [...review.pairing.untouched.keys()].filter(({ title }) => title.includes(STAND_IN));
  return untouched.length === leftOut.length && !mayLiveOn(review, leftOut) ? review : undefined;
}

function abridgementOf(change: Change, path: string): [[string, Abridgement]] | undefined {
  const layout = readerOf(path)?.layout;
  if (!layout || !holdsTests(change, path)) return undefined;
  const [before, after] = [change.before.read(path), change.after.read(path)];
  if (!before || !after || Math.max(before.length, after.length) > MAX_PARSE_CHARACTERS) return undefined;
  const abridgement = abridge(layout, before, after);
  return abridgement && [[path, abridgement]];
}

/** Whether a check that seems lost or changed is also written in a test that was left out. */
function mayLiveOn({ tests }: Review, leftOut: readonly string[]): boolean {
  const lost = tests.flatMap(({ matches }) => matches.filter(({ result }) => result !== "covers" && result !== "off"));
  if (lost.length === 0) return false;
  const text = leftOut.join("").replace(/\s/g, "");
  return lost.some(({ check }) => text.includes(check.site?.node.text().replace(/\s|;$/g, "") ?? ""));
}
