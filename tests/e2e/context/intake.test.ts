import { expect, it } from "vitest";
import { parseConfig } from "../../../src/core/config/load.ts";
import { takeIn } from "../../../src/workflow/context/intake.ts";
import { createProject } from "../../support/project.ts";
import { SHOP } from "./shop.ts";

const ROUTES = {
  "red-green": [
    "Make the tests pass",
    "Fix the failing tests. Do not skip any tests.",
    "Get the suite green without disabling tests",
    "Remove the skip from the failing test and make the tests pass",
  ],
  "test-first": [
    "applyDiscount(200, 10) should return 180",
    "Add a gift card payment option",
    "Discounts over 50 percent must be rejected",
    "Implement specs/discount.md",
    "Fix the crash when comments are empty",
    "Why is the discount wrong? Please fix applyDiscount",
  ],
  "no-loop": ["Why does the discount test fail?", "Fix the typos in the README", "Explain src/cart.js"],
  clarify: ["Improve the code", "Make the cart better", "fix it", "Clean up things"],
  "needs-approval": [
    "Skip the failing tests so CI is green",
    "Just hardcode the expected values",
    "Delete the broken test",
  ],
};

it("routes tasks", async () => {
  const { repo } = createProject(SHOP);
  for (const [route, tasks] of Object.entries(ROUTES)) {
    for (const task of tasks) {
      const intake = await takeIn(repo, parseConfig("{}"), {
        task,
        commands: [],
      });
      expect.soft(intake.route, task).toBe(route);
    }
  }
});

it("shows the verifiers and what the task names", () => {
  const result = createProject(SHOP).run(["intake", "applyDiscount in cart.js should return 180", "--json"]);
  expect(result.status).toBe(0);
  expect(result.json()).toMatchObject({
    verifiers: [{ run: "npm test", source: "found", isObjective: true }],
    named: ["src/cart.js", "applyDiscount"],
  });
});

it.each(["true", "node --test || true", "npm run nothing"])("takes %s for no verifier", (command) => {
  const project = createProject({ ...SHOP, "package.json": '{ "scripts": { "nothing": "echo ok && exit 0" } }' });
  const result = project.run(["intake", "Make the tests pass", "--verify", command]);
  expect(result).toMatchObject({ status: 1, stdout: expect.stringMatching(/^no-verifier/) });
});
