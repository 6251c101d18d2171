import { isTestPath, mayHoldTests } from "../../../core/file-roles.ts";
import type { Change } from "../../../core/tree.ts";
import { languageOf } from "../../../languages/languages.ts";

const STORED_NAME = /\.(?:snap|ambr|golden|snapshot)$|\.(?:golden|approved|verified|snap)\.\w+$/;
const STORED_FOLDER = /(?:^|\/)(?:__\w*snapshots__|[^/]*-snapshots|goldens?)\//;
const DATA_FOLDER = /(?:^|\/)(?:tests?|spec|__tests__|testdata|test_data|__fixtures__|fixtures)\//;
const EXPECTED_NAME = /(?:^|[/._-])(?:expected|expect|want|golden|snapshots?)(?:[/._-]|$)|\.(?:out|stdout|stderr)$/i;
const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|md)$/;

/** A snapshot or golden file: all of it is an expected value. */
export function isStoredExpectation(path: string): boolean {
  if (STORED_NAME.test(path)) return true;
  return (
    !CODE.test(path) &&
    (STORED_FOLDER.test(path) || (DATA_FOLDER.test(path) && EXPECTED_NAME.test(path)) || isCaseTable(path))
  );
}

/** A data file among the tests, which may hold rows of inputs and expected values. */
export function isCaseTable(path: string): boolean {
  return (
    DATA_FOLDER.test(path) &&
    /\.(?:jsonl?|ya?ml|toml|csv|tsv)$/.test(path) &&
    !EXPECTED_NAME.test(path) &&
    !STORED_FOLDER.test(path) &&
    !STORED_NAME.test(path)
  );
}

/** Whether a file holds tests or their helpers, before the change or after it. */
export function holdsTests({ before, after }: Change, path: string): boolean {
  if (isTestPath(path)) return true;
  return languageOf(path) !== undefined && [before, after].some((tree) => mayHoldTests(path, tree.read(path) ?? ""));
}
