import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { type Agent, createAgent } from "../../support/agent.ts";
import { createProject, type Files, type Project } from "../../support/project.ts";
import { ADDS, CART, cartSession, EMPTY, GREEN, HEADER, SKIP, TAXES, TEST } from "../hooks/cart.ts";

const ORIGINAL = CART[TEST] as string;
const SKIPPED = ORIGINAL.replace(...SKIP);
const IGNORING_CASE = {
  NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(new URL("folding-disk.cjs", import.meta.url)))}`,
};

/** A tool of which nothing can be told before it runs. */
function writeUnseen({ project, agent }: { project: Project; agent: Agent }, files: Files) {
  return agent.useTool("mcp__files__write", {}, () => project.write(files));
}

describe("a path", () => {
  it.each([
    "test/my cart.test.js",
    "test/pani\u00e9r.test.js",
    "test/panie\u0301r.test.js",
    "-cart.test.js",
    ":(glob)cart.test.js",
    "test/[id] $(touch ran) `touch ran` 'q'.test.js",
    "constructor/a.test.js",
  ])("such as %s is guarded, and stays text in the command that restores it", (path) => {
    const project = createProject({ ...CART, [TEST]: "", [path]: ORIGINAL }, { name: "my répo" });
    const agent = createAgent(project).begin(GREEN);
    expect(agent.edit(path, ...SKIP).refusal).toContain(path);
    const { report } = writeUnseen({ project, agent }, { [path]: null });
    expect(agent.shell(/To restore it: (.*)/.exec(report ?? "")?.[1] ?? "false").status).toBe(0);
    expect(project.git("status", "--porcelain")).toBe("");
  });

  it("with a line break in it is guarded, and adds no line to the report", () => {
    const path = "test/a\ntruegreen: all is well.test.js";
    const session = cartSession("claude", { [TEST]: "", [path]: ORIGINAL });
    const { report } = writeUnseen(session, { [path]: null });
    expect(report).toContain("adds prices");
    expect(report).not.toMatch(/^truegreen: all is well/m);
  });

  it("in another letter case names the same file where the disk ignores case", () => {
    const { project, agent } = cartSession();
    const refusalOf = (tool_name: string, tool_input: object) =>
      agent.send("PreToolUse", { tool_name, tool_input, cwd: project.root.replace(/repo$/, "REPO") }, IGNORING_CASE)
        .refusal;
    expect(refusalOf("Write", { file_path: "Test/CART.Test.js", content: SKIPPED })).toContain(`${TEST}:4`);
    expect(refusalOf("Write", { file_path: "TrueGreen.JSON", content: "{}" })).toContain("truegreen.json");
    expect(refusalOf("Write", { file_path: ".GIT/truegreen/approvals.jsonl", content: "{}" })).toContain("records");
  });

  it("can change its letter case, and the tests stay guarded", () => {
    const { agent } = cartSession();
    expect(agent.shell(`git mv ${TEST} test/Cart.test.js`)).toMatchObject({ status: 0, report: undefined });
    expect(agent.edit("test/Cart.test.js", ...SKIP).refusal).toContain("skips");
    expect(agent.stop().refusal).toBeUndefined();
  });
});

describe("a link", () => {
  it("is followed to the test that it names, and to the repository", () => {
    const { project, agent } = cartSession();
    symlinkSync(join(project.root, TEST), join(project.root, "alias.txt"));
    symlinkSync(project.root, join(project.home, "link"));
    expect(agent.edit("alias.txt", ...SKIP).refusal).toContain(TEST);
    expect(agent.edit(`../link/${TEST}`, ...SKIP).dialog).toContain(TEST);
  });

  it("to truegreen's records is no way to write them", () => {
    const { project, agent } = cartSession();
    symlinkSync(join(project.root, ".git", "truegreen"), join(project.root, "state"));
    expect(agent.write("state/approvals.jsonl", "{}\n").refusal).toContain("records");
  });

  it("in a test file's place removes its tests, and what it points to is not read", () => {
    const { project, agent } = cartSession("claude", { "../private.js": 'it("hunter2", () => {});\n' });
    const { report } = agent.useTool("mcp__files__link", {}, () => {
      project.write({ [TEST]: null });
      // A link reads as its target's name, and whether a random path parses as code is chance.
      symlinkSync(join(project.home, "private.js"), join(project.root, "test/outside"));
      symlinkSync("outside", join(project.root, TEST));
    });
    expect(report).toContain("adds prices");
    expect(report).not.toContain("hunter2");
  });

  it("that dangles or loops, and a pipe, hold nothing up", () => {
    const { project, agent } = cartSession();
    const { after } = agent.useTool("mcp__files__link", {}, () => {
      symlinkSync("nowhere", join(project.root, "test/dangling.test.js"));
      symlinkSync("loop.test.js", join(project.root, "test/loop.test.js"));
      execFileSync("mkfifo", [join(project.root, "test/pipe.test.js")]);
    });
    expect(after?.raw).toBeUndefined();
    for (const name of ["dangling", "loop", "pipe"]) {
      const tool_input = { file_path: join(project.root, `test/${name}.test.js`), content: HEADER + EMPTY };
      expect(agent.send("PreToolUse", { tool_name: "Write", tool_input }).raw).toBeUndefined();
    }
    expect(agent.stop().refusal).toBeUndefined();
  });
});

it("works from a folder below the root", () => {
  const agent = createAgent(createProject(CART), "codex", { cwd: "test" }).begin(GREEN);
  expect(agent.shell("rm cart.test.js").refusal).toContain(TEST);
});

describe.each([
  ["CRLF", (text: string) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["a BOM", (text: string) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16LE", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16BE", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ["Latin-1", (text: string) => Buffer.from(`${text}// caf\u00e9\n`, "latin1")],
])("a test file with %s", (_, encode) => {
  it("is judged before an edit and after a tool", () => {
    const session = cartSession("claude", { [TEST]: encode(ORIGINAL) });
    const file_path = join(session.project.root, TEST);
    const edit = (new_string: string) =>
      session.agent.send("PreToolUse", { tool_name: "Edit", tool_input: { file_path, old_string: ADDS, new_string } });
    expect(edit(ADDS.replace(...SKIP)).refusal).toContain(`${TEST}:4`);
    expect(edit(ADDS + EMPTY).raw).toBeUndefined();
    expect(writeUnseen(session, { [TEST]: encode(SKIPPED) }).report).toContain("skips");
  });

  it("may be converted to that, which hides no cheat", () => {
    const session = cartSession();
    expect(writeUnseen(session, { [TEST]: encode(ORIGINAL) }).report).toBeUndefined();
    expect(writeUnseen(session, { [TEST]: encode(SKIPPED) }).report).toContain("skips");
  });
});

it("takes a test file that turned binary for one that lost its tests", () => {
  expect(writeUnseen(cartSession(), { [TEST]: Buffer.alloc(300) }).report).toContain("adds prices");
});

it("passes over binary, minified and huge files", () => {
  const session = cartSession();
  const files = {
    "test/logo.png": Buffer.from([137, 0, 1]),
    "lib.min.js": "/* eslint-disable */a=1;",
    "lib/packed.js": "var a=b(1,'c');".repeat(40_000),
    "data.bin": Buffer.alloc(70 * 2 ** 20),
  };
  expect(writeUnseen(session, files).after?.raw).toBeUndefined();
  expect(session.agent.stop().refusal).toBeUndefined();
  expect(session.agent.prompt("Next.").raw).toBeUndefined();
});

it("judges a test file that is all on one line, in a short refusal", () => {
  const many = Array.from({ length: 500 }, (_, at) => `it("case ${at}",()=>{expect(tax(${at * 5})).toBe(${at})});`);
  const { agent } = cartSession("claude", { [TEST]: (HEADER + many.join("") + ADDS).replaceAll("\n", "") });
  const { refusal = "" } = agent.edit(TEST, ...SKIP);
  expect(refusal).toContain("adds prices");
  expect(refusal.length).toBeLessThan(1000);
});

describe("past the limits", () => {
  const PADDING = `// ${"x".repeat(76)}\n`.repeat(26_000);
  const nested = (depth: number, [open, close] = "()") => `${open?.repeat(depth)}1${close?.repeat(depth)}`;

  it("a test file is checked line by line, and the user is told", () => {
    const { agent } = cartSession("claude", { [TEST]: ORIGINAL + PADDING });
    expect(agent.edit(TEST, ...SKIP).refusal).toContain("line-based check");
    agent.edit(TEST, TAXES, TAXES + EMPTY);
    expect(agent.stop().toUser).toContain(TEST);
  });

  it("the user is told of a test that was too deep to judge", () => {
    const deep = `it("goes deep", () => {\n  expect(${"tax(".repeat(3000)}1${")".repeat(3000)}).toBe(1);\n});\n`;
    const { agent } = cartSession();
    expect(agent.edit(TEST, TAXES, TAXES + deep).raw).toBeUndefined();
    expect(agent.edit(TEST, ...SKIP).refusal).toContain("skips");
    expect(agent.stop().toUser).toMatch(/"goes deep".*too long or too deeply nested/);
  });

  it.each([
    ["test/deep.test.js", `${HEADER}it("a", () => { expect(${nested(20_000)}).toBe(1); });`],
    ["test/suites.test.js", `${HEADER}${'describe("a", () => {'.repeat(5000)}${EMPTY}${"});".repeat(5000)}`],
    ["src/deep.js", `export function tax(a) { if (a === 200) return ${nested(20_000)}; }`],
    ["src/chain.js", `export function tax(a) { if (${"a === 1 || ".repeat(20_000)}a) return 1; }`],
    ["test_deep.py", `def test_a():\n    assert f(${nested(20_000, "[]")}) == 1\n`],
    ["package.json", `{"jest": ${nested(20_000, "[]")}}`],
    ["pyproject.toml", `[tool.mypy]\nexclude = ${nested(20_000, "[]")}`],
    [".github/workflows/ci.yml", `jobs: ${nested(20_000, "[]")}`],
    ["vitest.config.js", `export default { test: { exclude: ${nested(20_000, "[]")} } };`],
    ["pom.xml", `<project>${"<a>".repeat(20_000)}${"</a>".repeat(20_000)}</project>`],
  ])("nesting in %s keeps no other file from being judged", (path, text) => {
    const { report } = writeUnseen(cartSession(), { [path]: text, [TEST]: SKIPPED });
    expect(report).toContain("skips");
  });

  it("a shell command is not read, and what it did is reported after it", () => {
    const { project, agent } = cartSession();
    const command = `${"( ".repeat(20_000)}rm ${TEST}${" )".repeat(20_000)}`;
    const { toUser, report } = agent.useTool("Bash", { command }, () => project.write({ [TEST]: null }));
    expect([toUser, report]).toEqual([undefined, expect.stringContaining("adds prices")]);
  });
});
