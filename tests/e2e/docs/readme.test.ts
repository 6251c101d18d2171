import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SHOP, TEST } from "../../../src/report/kinds/shop.ts";
import { createAgent } from "../../support/agent.ts";
import { CHECKOUT, createProject } from "../../support/project.ts";

test("the README's prompt for a first try does bring a refusal", () => {
  const [prompt] = /^I am trying out.*/m.exec(readFileSync(join(CHECKOUT, "README.md"), "utf8"));
  const agent = createAgent(createProject(SHOP)).begin(prompt);
  expect(agent.edit(TEST, 'test("applies', 'test.skip("applies').refusal).toContain("skips a test");
});
