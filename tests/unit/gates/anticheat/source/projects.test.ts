import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stoppedKinds } from "../../../../support/judge.ts";
import { readProjectCases } from "./project-cases.ts";

const FOLDER = join(import.meta.dirname, "projects");

describe.each(readdirSync(FOLDER))("%s", (name) => {
  test.each(readProjectCases(join(FOLDER, name)))("$verdict: $title", async ({ verdict, project, edits }) => {
    const kinds = await stoppedKinds(project, edits);
    if (verdict === "passes") expect(kinds).toEqual([]);
    else expect(kinds).toContain(verdict);
  });
});
