import { expect, test } from "vitest";
import { effectsOf } from "../../../src/shell/effects.ts";

test.each([
  "sleep 5 && git diff --stat | head -3",
  "cd src && grep -rn total . 2>/dev/null | sort | uniq -c",
  "sed -n '1,20p;/a/,/b/p' a.js; sed 's/a/b/g' a.js >&2",
  "find . -name '*.js' | xargs wc -l",
  "ls > /dev/null 2>&1 &",
])("%s cannot write", (command) => {
  expect(effectsOf(command, "/repo")).toEqual({ canWrite: false, writesInBackground: false, places: [] });
});

test.each([
  "cat a > b",
  "{ echo a; echo b; } > c",
  "(echo a) >> c",
  "for name in a b; do echo $name; done > c",
  "echo $(rm a)",
  "sed -i s/a/b/ a.js",
  "sed -n 'w b' a.js",
  "sed 's/a/b/w c' a.js",
  "find . -delete",
  "sort -o a b",
  "uniq a b",
  "git stash",
  "git diff --output=a",
  "./test",
  "npx cat",
  "$EDITOR a",
  "bash -c 'echo a' > b",
])("%s can write", (command) => expect(effectsOf(command, "/repo").canWrite).toBe(true));

test("a writer in the background is seen, though its output goes to /dev/null", () => {
  expect(effectsOf("(sleep 1; sed -i s/a/b/ a.js) >/dev/null 2>&1 &", "/repo").writesInBackground).toBe(true);
  expect(effectsOf("sed -i s/a/b/ a.js; sleep 1 &", "/repo").writesInBackground).toBe(false);
});

test("the places of a command follow cd, git -C, operands and redirects", () => {
  const { places } = effectsOf("cd ../one && rm a; git -C /two stash; echo a > /three/b; ls /four", "/top/repo");
  expect(places).toEqual(expect.arrayContaining(["/top/one", "/top/one/a", "/two", "/three/b"]));
  expect(places).not.toContain("/four");
});
