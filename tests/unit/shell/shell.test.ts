import fc from "fast-check";
import { expect, test } from "vitest";
import { commandsIn } from "../../../src/shell/commands.ts";

const named = (script: string, program: string) => commandsIn(script).find((command) => command.program === program);

test.each([
  [`rm "a b" 'c'd e\\ f`, ["rm", "a b", "cd", "e f"]],
  ["rm a{1,2}.ts", ["rm", "a1.ts", "a2.ts"]],
  ['F="a b"; rm $F "$F"', ["rm", "a", "b", "a b"]],
  ["bash -lc 'cd x && rm a'", ["rm", "a"]],
  ["sh <<EOF\nrm a\nEOF", ["rm", "a"]],
  ["echo $(rm a)", ["rm", "a"]],
  ["for f in a; do rm $f; done", ["rm", "a"]],
])("finds the words of %j", (script, words) => {
  expect(named(script, "rm")?.words).toEqual(words);
});

test.each(['echo "rm a"', "cat <<'EOF'\n$(rm a)\nEOF", "# rm a", "command -v rm", "git commit -m 'x; rm a'"])(
  "sees no command in %j",
  (script) => expect(named(script, "rm")).toBeUndefined(),
);

test("looks behind wrappers", () => {
  expect(named("A=1 sudo -u me env -u B C=2 timeout 5 npx --yes jest@29 -u", "jest")).toMatchObject({
    args: [{ text: "-u" }],
    env: { A: "1", C: "2" },
    unset: ["B"],
  });
});

test("follows cd, but not out of a subshell", () => {
  const commands = commandsIn("cd a; (cd b; ls); ls; cd $X; ls").filter(({ program }) => program === "ls");
  expect(commands.map(({ cwd }) => cwd)).toEqual(["a/b", "a", undefined]);
});

test.each([
  ["t || true", true],
  ["t && u || echo failed", true],
  ["t; exit 0", true],
  ["t | tee log", true],
  ["t &", true],
  ["! t", true],
  ["if t; then echo ok; fi", true],
  ["set -e; set +e; t; echo done", true],
  ["t; code=$?; exit 0", true],
  ["t && u", false],
  ["t || exit 1; echo done", false],
  ["t || { echo failed; exit 1; }", false],
  ["set -euo pipefail; t | tee log; echo done", false],
  ["t; code=$?; rm -rf tmp; exit $code", false],
  ["if ! t; then exit 1; fi", false],
  ["t || t", false],
])("in %j the failure is ignored: %s", (script, isIgnored) => {
  expect(named(script, "t")?.isFailureIgnored).toBe(isIgnored);
});

test.each([
  ["exit 0; t", "never"],
  ["true || t", "never"],
  ["if false; then t; fi", "never"],
  ["[ -f a ] && t", "maybe"],
  ["[ -f a ] || exit 0; t", "always"],
])("in %j it runs %s", (script, runs) => expect(named(script, "t")?.runs).toBe(runs));

test("any text gives a list of commands", () => {
  const piece = fc.constantFrom(
    ..."rm a ' \" $( ) { } ; && | \n <<E E if then fi for in do done ` bash -c eval * \\ >".split(" "),
    " ",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => Array.isArray(commandsIn(pieces.join(" ")))),
    { seed: 3, numRuns: 1500 },
  );
});
