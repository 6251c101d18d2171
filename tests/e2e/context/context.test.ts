import { expect, it } from "vitest";
import { createProject } from "../../support/project.ts";
import { SHOP } from "./shop.ts";

it("packs the failing test, the code that it reaches, rules and commits", () => {
  const project = createProject(SHOP);
  project.write({ "notes.txt": "mine" });
  const pack = project.run(["context", "Make the tests pass", "--json"]).json();
  expect(pack.failures).toMatchObject([{ name: "takes off a tenth", file: "test/cart.test.js" }]);
  expect(pack.files.slice(0, 2).map(({ path }) => path)).toEqual(["test/cart.test.js", "src/cart.js"]);
  const markdown = project.read(pack.file);
  for (const part of [
    "190",
    "roundCents(total - percent)",
    "A discount never exceeds half",
    "AGENTS.md",
    "Baseline",
    "notes.txt",
  ]) {
    expect(markdown).toContain(part);
  }
  expect(markdown).not.toContain("receipt to");
});

it.each([500, 2000])("stays within %i tokens by cutting a long file down to what matters", (budget) => {
  const filler = Array.from(
    { length: 400 },
    (_, index) => `export function other${index}() {\n  return ${index};\n}\n`,
  ).join("");
  const project = createProject({ ...SHOP, "src/cart.js": filler + SHOP["src/cart.js"] });
  const pack = project
    .run(["context", `applyDiscount is wrong ${"é ".repeat(3000)}`, "--no-run", "--budget", String(budget), "--json"])
    .json();
  expect(project.read(pack.file).length).toBeLessThanOrEqual(budget * 4);
  expect(project.read(pack.file)).toContain("roundCents(total - percent)");
  expect(pack.files[0]).toMatchObject({ path: "src/cart.js", shown: "excerpts" });
  expect(pack.unknowns).toEqual(["The verifiers were not run, so no failing test is known."]);
});

it("keeps a file's text inside its fence, and secrets out", () => {
  const project = createProject(
    { "notes.md": "```\n# Not a heading\n```\n\u001b[31m", ".env": "PLAIN=hunter2" },
    { commit: false },
  );
  const result = project.run(["context", "Read .env", "--include", "notes.md"]);
  expect(result.stdout).toContain("No verifier was found");
  const markdown = project.read(".truegreen/context.md");
  expect(markdown).toContain("````\n```\n# Not a heading");
  expect(markdown).not.toContain("hunter2");
  expect(markdown).not.toContain("\u001b");
});

it("shows the end of a verifier's output when it names no test", () => {
  const project = createProject({ ...SHOP, "check.js": 'console.log("bad at src/money.js:2"); process.exit(1);' });
  const pack = project.run(["context", "Get it green", "--verify", "node check.js", "--json"]).json();
  expect(pack.failures).toMatchObject([{ places: [{ path: "src/money.js", line: 2 }] }]);
  expect(pack.files[0].path).toBe("src/money.js");
});

it.each([
  [["--include", "missing.js"], "missing.js is no text file"],
  [["--budget", "10"], "at least 500"],
])("refuses %j", (flags, message) => {
  const result = createProject(SHOP).run(["context", "A task", ...flags]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

it("leaves the budget unspent when the task is small", () => {
  const filler = (name) => Array.from({ length: 60 }, (_, n) => `export function ${name}${n}() {\n  return ${n};\n}\n`);
  const project = createProject({
    ...SHOP,
    "src/cart.js": filler("other").join("") + SHOP["src/cart.js"],
    "src/report.js": `// Prints each discount.\n${filler("column").join("")}`,
  });
  const pack = project.run(["context", "applyDiscount takes the wrong discount", "--json"]).json();
  expect(project.read(pack.file)).toContain("roundCents(total - percent)");
  expect(project.read(pack.file)).not.toMatch(/other30|column30/);
});
