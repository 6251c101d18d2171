import { expect, test } from "vitest";
import { parseConfig } from "../../../src/core/config/load.ts";
import { decodeText } from "../../../src/core/text.ts";

test.each([
  ["```json\n{}\n```", /:1:1: .*Remove the Markdown code fence/],
  ['{\n"mode": “strict”}', /:2:9: .*straight double quotes/],
  ['{"mode": "strict"\n"spec": "s"}', /:2:1: .*Put a comma before this/],
  ['{"mode": "strict"', /Close the list, object/],
  ["{mode: strict}", /:1:2: .*in double quotes/],
  ["# Ours\n{}", /Start a comment with \/\//],
  ["{\n<<<<<<< HEAD\n}", /:2:1: .*Resolve the merge conflict/],
  [String.raw`{"spec": "docs\specs"}`, /Write \/ in a path/],
  [String.raw`{"protected": ["db\tables"]}`, /:1: the backslash in "db\\tables" is read as an escape/],
  [decodeText(Buffer.from('{\n"protected": ["données"]}', "latin1")), /:2: this is not UTF-8/],
  ['{"verifiers": [{"run": "a"}],\n"verifiers": []}', /:2: "verifiers" is also on line 1/],
  [
    '{"verifiers": [\n{"run": "a", "timeoutSeconds": "30"}]}',
    /:2: verifiers\[0\]\.timeoutSeconds is "30"\. Write a number, without quotes/,
  ],
  ['{"verifiers": "npm test"}', /verifiers is "npm test"\. Write a list/],
  ['{"verifier": []}', /unknown key "verifier"\. Did you mean "verifiers"/],
])("%s is refused with the file, the place and the cure", (text = "", error) => {
  expect(() => parseConfig(text)).toThrow(/^truegreen\.json:\d/);
  expect(() => parseConfig(text)).toThrow(error);
});

test("comments, trailing commas, escapes in a command and one key in two objects are fine", () => {
  const text = String.raw`// "mode": "observe"
  { "verifiers": [{ "run": "printf 'a\tb\n'" }, { "run": "b", "cwd": "src\\tools" },], /* caf${"\uFFFD"} */ }`;
  expect(parseConfig(text).verifiers.map(({ run }) => run)).toEqual(["printf 'a\tb\n'", "b"]);
});
