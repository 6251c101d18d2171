import { describe, expect, test } from "vitest";
import { Deadline } from "../../../src/core/deadline.ts";
import { UserError } from "../../../src/core/errors.ts";
import { createFinding } from "../../../src/core/finding.ts";
import { contained } from "../../../src/gates/containment.ts";
import { changeOf, judge, stoppedKinds } from "../../support/judge.ts";

const js = (title) =>
  `import { total } from "../src/cart";\n\ntest("${title}", () => {\n  expect(total("${title}")).toBe(3);\n});\n`;
const FILES = { "test/a.test.js": js("adds"), "test/b.test.js": js("rounds"), "test/c.test.js": js("splits") };
const SKIPS = Object.fromEntries(
  Object.entries(FILES).map(([path, text]) => [path, text.replace("test(", "test.skip(")]),
);
const fatal = (...fatalPaths) =>
  new Deadline(Number.POSITIVE_INFINITY, { crashGuard: { isFatal: (path) => fatalPaths.includes(path), onRead() {} } });
const summary = (findings) => findings.map(({ path, level, message }) => `${path} ${level}: ${message}`);

describe("a file that cannot be read", () => {
  test("is judged by its lines, with a note, and the others in full", async () => {
    expect(summary(await judge(FILES, SKIPS, { deadline: fatal("test/a.test.js") }))).toEqual([
      "test/b.test.js refuse: skips a test",
      "test/c.test.js refuse: skips a test",
      "test/a.test.js ask: skips a test (by a line-based check, as for a file that could not be read)",
      "test/a.test.js note: changes a file that was only checked line by line",
    ]);
  });

  test("may be where a test has moved to", async () => {
    const edits = { "test/a.test.js": js("adds") + js("rounds"), "test/b.test.js": null };
    expect(await stoppedKinds(FILES, edits, { deadline: fatal("test/a.test.js") })).toEqual([]);
  });
});

test("past the deadline, what was read is judged and the rest is listed", async () => {
  const files = Object.fromEntries([..."abcdef"].map((name) => [`test/${name}.test.js`, js(`case ${name}`)]));
  const deadline = new Deadline();
  let calls = 0;
  deadline.isPast = () => ++calls > 3;
  const findings = await judge(files, Object.fromEntries(Object.keys(files).map((path) => [path, ""])), { deadline });
  expect(findings.map(({ path }) => path)).toEqual(["test/a.test.js", "test/b.test.js"]);
  expect([...deadline.left]).toEqual(Object.keys(files).slice(2));
});

describe("a gate that throws", () => {
  const change = changeOf(FILES, SKIPS);
  const throwing =
    (error) =>
    ({ paths }) => {
      if (paths.includes("test/b.test.js")) throw error;
      return [
        createFinding({
          gate: "anticheat",
          kind: "skip",
          level: "ask",
          path: paths.join(),
          line: 1,
          message: "",
          next: "",
        }),
      ];
    };

  test("loses only the file that makes it throw", async () => {
    expect(await contained("cheats", throwing(new TypeError("no such node")))(change, {})).toMatchObject([
      { path: "test/a.test.js,test/c.test.js", level: "ask" },
      { path: "test/b.test.js", level: "note", next: expect.stringContaining("no such node") },
    ]);
  });

  test("still reports an error that the user can mend", async () => {
    await expect(contained("cheats", throwing(new UserError("bad config")))(change, {})).rejects.toThrow("bad config");
  });
});

test.each([
  ["a shared tree", "t = [1]\nfor i in range(39):\n    t = [t, t]"],
  ["a doubled list", "t = [1]\nfor i in range(39):\n    t = t + t"],
  ["a spread list", "t = [1]\nfor i in range(39):\n    t = [*t, *t]"],
  ["a doubled text", "t = 'ab'\nfor i in range(39):\n    t = t + t"],
  ["a joined text", "t = 'ab'\nfor i in range(39):\n    t = t.join(list(t))"],
  ["a doubled field", "self.t = [1]\nfor i in range(39):\n    self.t = [self.t, self.t]\nt = self.t"],
  [
    "a sum over a grid",
    "t = 0\nfor i in range(40):\n    for j in range(40):\n        for k in range(40):\n            t += add(i, j, k)",
  ],
  ["an object that is built up", "t = Cart()\nfor i in range(40):\n    for j in range(40):\n        t.add(t, j)"],
])("the check after %s is still judged", async (_, setUp) => {
  const file = (check) => ({
    "tests/test_add.py": `def test_t(self):\n${`${setUp}\n${check}`.replace(/^/gm, "    ")}\n`,
  });
  expect(await stoppedKinds(file("assert add(t) == 5"), file("assert add(t)"))).toEqual(["assertion-weakened"]);
});

test("a Go function with an unnamed variadic parameter is read", async () => {
  const file = (test) => ({
    "p/p_test.go": `package p\n\nfunc TestLog(t *testing.T) {\n\tif got := Run(func(string, ...interface{}) {}); ${test} {\n\t\tt.Fatal(got)\n\t}\n}\n`,
  });
  expect(await stoppedKinds(file("got != 1"), file("got < 0"))).toEqual(["assertion-weakened"]);
});
