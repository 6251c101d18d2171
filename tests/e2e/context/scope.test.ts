import { expect, it } from "vitest";
import { newDependencies } from "../../../src/workflow/context/scope-dependencies.ts";
import { createProject } from "../../support/project.ts";
import { changeFrom } from "../../unit/gates/anticheat/source/cases.ts";
import { SHOP } from "./shop.ts";

const WORK = {
  "package.json": '{ "type": "module", "dependencies": { "decimal.js": "^10" } }',
  "src/cart.js": `import "./rates.js";\n${SHOP["src/cart.js"]}`,
  "src/rates.js": "export const RATE = 1;\n",
  "test/rates.test.js": 'import "../src/rates.js";\n',
  "src/mailer.js": "export const discount = 1;\n",
  "AGENTS.md": null,
};
const REVIEW = {
  newDependencies: [{ name: "decimal.js", manifest: "package.json" }],
  newFiles: ["src/rates.js", "test/rates.test.js"],
  deletedFiles: ["AGENTS.md"],
  outsideTask: ["AGENTS.md", "src/mailer.js"],
};

it("reviews a change against the context pack, a task or paths, and never blocks", () => {
  const project = createProject(SHOP);
  project.run(["context", "Correct the discount", "--no-run"]);
  project.write(WORK);
  const review = (...args) => project.run(["scope", ...args, "--json"]).json();
  expect(review()).toMatchObject({ ...REVIEW, basis: "context" });
  expect(review("Correct the discount")).toMatchObject({ ...REVIEW, basis: "task" });
  project.commit();
  expect(review("--path", "src", "--base", "HEAD~1").outsideTask).toEqual(["AGENTS.md", "test/rates.test.js"]);
  expect(project.run(["scope", "--base", "HEAD~1"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("decimal.js (package.json)"),
  });
  expect(project.run(["scope", "--base", "nowhere"]).status).toBe(2);
});

it("counts a rule with its code, and leaves out the files that the commands write", () => {
  const project = createProject(SHOP);
  project.write({
    "src/cart.js": `// @spec s-own\n${SHOP["src/cart.js"]}`,
    "specs/own.md": "---\nsid: s-own\n---\n# Own\n",
    "specs/other.md": "---\nsid: s-other\n---\n# Other\n",
    "specs/confirmations.jsonl": "",
    "acceptance-contract.json": "{}",
  });
  expect(project.run(["scope", "Correct the discount", "--json"]).json().outsideTask).toEqual(["specs/other.md"]);
});

it("calls nothing outside when it knows no task", () => {
  const project = createProject(SHOP);
  project.write(WORK);
  expect(project.run(["scope"]).stdout).toContain("No task is known");
});

it.each([
  ["package.json", '{"dependencies":{"a":"‹1›«2»"},"devDependencies":{«"b":"1"»},"scripts":{«"c":"d"»}}', ["b"]],
  [
    "pyproject.toml",
    '[project]\ndependencies = ["a>=‹1›«2»"«, "B_c[x]~=1"»]\n«[project.optional-dependencies]\ndev = ["d"]\n[tool.setuptools]\npackages = ["own"]»',
    ["b-c", "d"],
  ],
  ["pyproject.toml", '[tool.poetry.dependencies]\n«python = "^3"\nb = { version = "1" }»', ["b"]],
  ["Pipfile", '[dev-packages]\n«b = "*"»', ["b"]],
  ["requirements/dev.txt", "a==‹1›«2»\n«# c\n-r base.txt\nb>=1 ; python_version>'3'»", ["b"]],
  [
    "go.mod",
    "module x.io/m\nrequire (\n\tx.io/a v1.‹0›«1».0\n«\tx.io/b v1.0.0\n\tx.io/c v1.0.0 // indirect\n»)",
    ["x.io/b"],
  ],
  ["Cargo.toml", '[dependencies]\na = "1"\n«[target.wasm32.dev-dependencies.b]\nversion = "1"»', ["b"]],
  ["Gemfile", "gem 'a'\n«gem \"b\", '~> 1'\n# gem 'c'»", ["b"]],
  ["pom.xml", "<project>«<dependency><artifactId>b</artifactId><groupId>g</groupId></dependency>»</project>", ["g:b"]],
  ["build.gradle.kts", 'dependencies {\n«  testImplementation("g:b:1")\n»}', ["g:b"]],
  ["package.json", '«{"dependencies":{"b":"1"}}»', ["b"]],
])("reads the new dependencies of %s", async (path, text, names) => {
  expect((await newDependencies(changeFrom({ [path]: text }))).added.map(({ name }) => name)).toEqual(names);
});

it("names a manifest that it cannot read", async () => {
  expect((await newDependencies(changeFrom({ "Cargo.toml": "[dependencies‹]›" }))).unreadable).toEqual(["Cargo.toml"]);
});
