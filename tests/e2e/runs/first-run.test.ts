import { expect, test } from "vitest";
import { cart, INIT, redProject } from "./support.ts";

const counting = (body = "") => `import { appendFileSync } from "node:fs";
import { test } from "node:test";
test("counts", () => { appendFileSync(".git/runs", "x"); ${body} });
`;

function afterContext(body?: string) {
  const project = redProject({
    "truegreen.json": '{ "verifiers": [{ "run": "node --test" }] }',
    "test/count.test.js": counting(body),
  });
  project.run(["context", "Fix the cart"]);
  return { project, runs: () => project.read(".git/runs").length };
}

test("a run starts from what context has just measured", () => {
  const { project, runs } = afterContext();
  expect(project.run(INIT).stdout).toContain("2 red");
  expect(runs()).toBe(1);
});

test("context itself always measures", () => {
  const { project, runs } = afterContext();
  project.run(["context", "Fix the cart"]);
  expect(runs()).toBe(2);
});

test("a run measures anew once a file has changed", () => {
  const { project, runs } = afterContext();
  project.write({ "src/cart.js": cart({ tax: true }) });
  expect(project.run(INIT).stdout).toContain("1 red");
  expect(runs()).toBe(2);
});

test("a run measures anew after a fault of the environment", () => {
  const { project, runs } = afterContext('throw new Error("connect ECONNREFUSED 127.0.0.1:5432");');
  project.run(INIT);
  expect(runs()).toBe(2);
});
