import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generateSchemas, nodeSchema } from "../../../scripts/schemas/generate.ts";
import { isBroken, parseNode } from "../../../src/spec/node.ts";
import { CHECKOUT } from "../../support/project.ts";

test("schemas/ is what `node scripts/write-schemas.mjs` writes", () => {
  const folder = join(CHECKOUT, "schemas");
  const committed = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  expect(Object.fromEntries(committed)).toEqual(generateSchemas());
});

test.each([
  [{ sid: "s-83ev4wwesbwnhnp" }, true],
  [
    { sid: "s-1", kind: "term", owner: "Ann <ann@example.com>", status: "checked", links: "s-2", team: "Payments" },
    true,
  ],
  [{ sid: "83ev" }, false],
  [{ sid: "s-1", status: "done" }, false],
  [{ sid: "s-1", owner: "Ann" }, false],
])("the node schema and the hooks' reader agree on %j", (fields, isValid) => {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${value}\n`);
  const node = parseNode("specs/a.md", `---\n${lines.join("")}---\n# A rule\n`);
  expect([nodeSchema.safeParse(fields).success, node !== undefined && !isBroken(node)]).toEqual([isValid, isValid]);
});
