import { posix } from "node:path";
import { LANGUAGES, languageOf, manifestOf } from "../languages/registry.ts";
import { memoize } from "./lazy.ts";
import type { Change } from "./tree.ts";

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|e2e|testing|test[_-]?(?:utils?|helpers?|support)|integration_tests)\//;
/** Inside the source, a folder of this name is as likely to be about specifications. */
const SPEC_FOLDER = /(?<!(?:^|\/)(?:src|lib|pkg|internal)\/.*)(?<=^|\/)specs?\/.*(?<!\.md|\.jsonl)$/;
const TEST_NAME =
  /(?:[._-](?:test|spec|e2e|cy|test-d)\.\w+|(?:^|\/)(?:test[_-][^/]*|tests?|test(?:Utils?|Helpers?|utils?))\.\w+|_tests\.\w+|(?:^|\/)conftest\.py|(?:Tests?|IT|TestCase)\.(?:java|kt|cs|php|swift|scala))$/;
const DATA_FOLDER = /(?:^|\/)(?:tests?|spec|__tests__|testdata|test_data|__fixtures__|fixtures?)\//;
const STORED_NAME = /\.(?:snap|ambr|golden|snapshot)$|\.(?:golden|approved|verified|snap)\.\w+$/;
const STORED_FOLDER = /(?:^|\/)(?:__\w*snapshots__|[^/]*-snapshots|goldens?)\//;
const EXPECTED_NAME = /(?:^|[/._-])(?:expected|expect|want|golden|snapshots?)(?:[/._-]|$)|\.(?:out|stdout|stderr)$/i;
const TOOL_FOLDERS = Object.values(LANGUAGES).flatMap(({ foreignFolders = [] }) => foreignFolders);
const FOREIGN_FOLDER = new RegExp(
  `(?:^|/)(?:_?vendor(?:ed)?|third[_-]party|dist|__generated__|${TOOL_FOLDERS.join("|").replaceAll(".", "\\.")})/`,
);
const GENERATED_NAME = /(?:\.min\.[cm]?js|\.generated\.\w+|\.gen\.\w+|_pb2(?:_grpc)?\.pyi?|\.pb\.go)$/;
const GENERATED_HEADER = /^\W*(?:Code generated .* DO NOT EDIT|@generated\b)/m;

/** A test, or a helper or fixture that lives with the tests. */
export const isTestPath = memoize(
  (path: string): boolean => TEST_NAME.test(path) || TEST_FOLDER.test(path) || SPEC_FOLDER.test(path),
);

/** A file among the tests that a runner finds by its name, with no config. */
export function isDiscoveredTest(path: string): boolean {
  return manifestOf(path)?.discovered.test(path) === true && isTestPath(path) && !isTestSetUp(path);
}

/** A file that a runner loads for all the tests of its folder, such as `conftest.py`. */
export function isTestSetUp(path: string): boolean {
  return manifestOf(path)?.setUpFiles?.includes(posix.basename(path)) === true;
}

/** Code that is worth searching for tests: it is among the tests, or its language keeps tests with the source. */
export function mayDefineTests(path: string): boolean {
  const manifest = manifestOf(path);
  return manifest !== undefined && (manifest.hasInlineTests === true || isTestPath(path));
}

/** A file among the tests, a source file with inline tests, or a helper that uses a test framework. */
export function mayHoldTests(path: string, text: string): boolean {
  return isTestPath(path) || manifestOf(path)?.testCode?.test(text) === true;
}

/** Whether a file holds tests or their helpers, before a change or after it. */
export function holdsTests({ before, after }: Change, path: string): boolean {
  if (isTestPath(path)) return true;
  return languageOf(path) !== undefined && [before, after].some((tree) => mayHoldTests(path, tree.read(path) ?? ""));
}

/** What a test file and its subject have in common: `cart` for `test_cart.py`, `CartTest.java` and `cart.ts`. */
export function subjectStem(path: string): string {
  const name = posix.basename(path).replace(/\.\w+$/, "");
  return name.replace(/^test[_-]|[._-](?:test|spec)$|Tests?$/, "").toLowerCase();
}

/** A file that tests may read, whatever its kind: it lies among the tests, the fixtures or the snapshots. */
export function isTestData(path: string): boolean {
  return DATA_FOLDER.test(path) || STORED_FOLDER.test(path);
}

/** A snapshot, a golden file or a table of cases: it holds expected values. */
export function isStoredExpectation(path: string): boolean {
  if (STORED_NAME.test(path)) return true;
  if (languageOf(path) || /\.(?:kt|cs|php|md)$/.test(path)) return false;
  return STORED_FOLDER.test(path) || (DATA_FOLDER.test(path) && EXPECTED_NAME.test(path)) || isCaseTable(path);
}

/** A data file among the tests, which may hold rows of inputs and expected values. */
export function isCaseTable(path: string): boolean {
  const isWhole = EXPECTED_NAME.test(path) || STORED_FOLDER.test(path) || STORED_NAME.test(path);
  return DATA_FOLDER.test(path) && /\.(?:jsonl?|ya?ml|toml|csv|tsv)$/.test(path) && !isWhole;
}

/** Vendored or generated. Pass the baseline's text, so that adding a header hides nothing. */
export function isForeign(path: string, text = ""): boolean {
  return FOREIGN_FOLDER.test(path) || GENERATED_NAME.test(path) || GENERATED_HEADER.test(text.slice(0, 600));
}
