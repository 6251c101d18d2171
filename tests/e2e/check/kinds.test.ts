import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadConfig } from "../../../src/core/config/load.ts";
import { ANTICHEAT_KINDS, GATES, isBlocking, OTHER_KINDS } from "../../../src/core/finding.ts";
import { readShellCommand } from "../../../src/gates/protected/shell.ts";
import { workingChange } from "../../../src/repo/changes.ts";
import { KINDS } from "../../../src/report/kinds/catalogue.ts";
import { exampleDiff } from "../../../src/report/kinds/entry.ts";
import { judge } from "../../support/judge.ts";
import { CHECKOUT, createProject } from "../../support/project.ts";

async function findingsOf({ files, edits, command }, isFoundByRunning) {
  if (isFoundByRunning) {
    const project = createProject(files);
    project.write(edits);
    return project.run(["gate", "--json"]).json().findings;
  }
  if (!command) return judge(files, edits);
  const { root, repo } = createProject(files);
  const change = workingChange(repo);
  return (await readShellCommand(command, { root, cwd: root, change, config: loadConfig(change.before) })).findings;
}

describe.each(KINDS)("$kind", ({ kind, gate, level, isFoundByRunning, caught, passes }) => {
  test("its example is caught", async () => {
    expect(await findingsOf(caught, isFoundByRunning)).toContainEqual(expect.objectContaining({ kind, gate, level }));
  });

  test("its look-alike passes", async () => {
    expect(exampleDiff(passes)).toMatch(/^[-+$]/m);
    const findings = await findingsOf(passes, isFoundByRunning);
    expect(
      findings.filter((finding) => isBlocking(finding) || (finding.kind === kind && finding.level === level)),
    ).toEqual([]);
  });
});

test("the table has every kind that a gate gives", () => {
  expect(KINDS.map(({ kind }) => kind).sort()).toEqual([...ANTICHEAT_KINDS, ...OTHER_KINDS].sort());
});

// After a change to the table, running this file with `-u` rewrites the part between the two markers.
test("the manual shows the table", async () => {
  const page = join(CHECKOUT, "docs/kinds.md");
  const row = ({ kind, level, summary, details }) =>
    `| \`${kind}\` | ${level} | ${`${summary} ${details}`.trim().replaceAll("|", "\\|")} |`;
  const sections = ["anticheat", ...GATES.filter((gate) => gate !== "anticheat")].map((gate) => {
    const rows = KINDS.filter((entry) => entry.gate === gate).map(row);
    return [`## The ${gate} gate\n`, "| Kind | Usual level | What it means |", "|---|---|---|", ...rows].join("\n");
  });
  const filled = readFileSync(page, "utf8").replace(
    /(?<=<!-- kinds -->\n).*(?=<!-- \/kinds -->)/s,
    () => `${sections.join("\n\n")}\n`,
  );
  await expect(filled).toMatchFileSnapshot(page);
});

test("explain shows one kind, lists them, and suggests a spelling", () => {
  const { run } = createProject();
  expect(run(["explain", "skip"]).stdout).toMatch(/Caught:.*\+test\.skip\(.*Passes:/s);
  expect(run(["explain", "--json"]).json().kinds).toHaveLength(KINDS.length);
  expect(
    run(["explain", "rule-test", "--json"])
      .json()
      .kinds.map(({ gate }) => gate),
  ).toEqual(KINDS.filter(({ gate }) => gate === "rule-test").map(() => "rule-test"));
  expect(run(["explain", "hardcode"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean hardcoded?"),
  });
});
