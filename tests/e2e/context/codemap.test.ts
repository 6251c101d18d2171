import { expect, it } from "vitest";
import { createProject } from "../../support/project.ts";
import { SHOP } from "./shop.ts";

const build = (project) => project.run(["codemap", "build", "--json"]).json();
const select = (project, task) =>
  project
    .run(["codemap", "select", task, "--json"])
    .json()
    .files.map(({ path }) => path);

it("maps symbols and imports, and parses only content that it has not seen", () => {
  const project = createProject({
    ...SHOP,
    "vendor/lib.js": "function other() {}",
    "huge.js": "// a\n".repeat(200_000),
  });
  expect(build(project)).toMatchObject({
    fileCount: 5,
    parsedCount: 5,
    symbolCount: 3,
    importCount: 4,
    skipped: ["huge.js"],
  });
  project.git("mv", "src/mailer.js", "src/-courrier é.js");
  project.write({
    "src/money.js": "\uFEFFexport const CENT = 1;\r\n",
    "src/index.js": 'export * from "./-courrier é.js";',
  });
  expect(build(project)).toMatchObject({ fileCount: 5, parsedCount: 2, importCount: 3 });
  const { version, files } = JSON.parse(project.read(".truegreen/codemap.json"));
  expect(version).toBe(1);
  expect(files.find(({ path }) => path === "src/money.js").symbols).toMatchObject([{ qualifiedName: "CENT", line: 1 }]);
  expect(project.git("status", "--porcelain")).not.toContain(".truegreen");
});

it.each(["{", '{"version":1,"files":[{"path":"a","symbols":[null]}]}'])("rebuilds the corrupt map %s", (text) => {
  const project = createProject(SHOP);
  project.write({ ".truegreen/codemap.json": text });
  expect(build(project).parsedCount).toBe(5);
});

it("selects by words and names, then along imports", () => {
  const project = createProject(SHOP);
  const byWords = select(project, "Discounts are applied wrongly");
  expect(byWords[0]).toBe("src/cart.js");
  expect(byWords).toEqual(expect.arrayContaining(["test/cart.test.js", "src/money.js"]));
  expect(byWords).not.toContain("src/mailer.js");
  expect(select(project, "look at `sendReceipt`")[0]).toBe("src/mailer.js");
  expect(select(project, "see money.js")[0]).toBe("src/money.js");
  expect(project.run(["codemap", "select", "zeppelin"]).status).toBe(1);
  expect(project.run(["codemap", "select", " "]).status).toBe(2);
});
