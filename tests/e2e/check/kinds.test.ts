import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadConfig } from "../../../src/core/config/load.ts";
import { ANTICHEAT_KINDS, GATES, isBlocking } from "../../../src/core/finding.ts";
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
  const sources = ["gates/confirmation", "gates/rule-test", "gates/constraints", "probes/replay"].flatMap((name) => {
    const folder = join(CHECKOUT, "src", name);
    return readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
  });
  const protectedTable = readFileSync(join(CHECKOUT, "src/gates/protected/findings.ts"), "utf8");
  const named = [
    ...sources.join("").matchAll(/\bkind: "([a-z-]+)"/g),
    ...protectedTable.matchAll(/^ {2}"?([a-z-]+)"?: \{$/gm),
  ];
  expect(KINDS.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining([...ANTICHEAT_KINDS, ...named.map(([, kind]) => kind)]),
  );
});

// After a change to the table, `npx vitest run tests/check/kinds.test.ts -u` rewrites the part between the two markers.
test("the manual shows the table", async () => {
  const page = join(CHECKOUT, "docs/kinds.md");
  const section = ({ kind, level, summary, details, caught, passes }) => {
    const block = (example) => `\`\`\`${example.command ? "console" : "diff"}\n${exampleDiff(example)}\n\`\`\``;
    const parts = [
      `${summary} ${details} Usual level: ${level}.`,
      `Caught: ${caught.title}`,
      block(caught),
      `Passes: ${passes.title}`,
      block(passes),
    ];
    return [`### ${kind}`, ...parts].join("\n\n");
  };
  const gates = ["anticheat", ...GATES.filter((gate) => gate !== "anticheat")].map((gate) => [
    gate,
    KINDS.filter((entry) => entry.gate === gate),
  ]);
  const index = gates.map(
    ([gate, entries]) => `| ${gate} | ${entries.map(({ kind }) => `[${kind}](#${kind})`).join(", ")} |`,
  );
  const sections = gates.flatMap(([gate, entries]) => [`## The ${gate} gate`, ...entries.map(section)]);
  const fill = (text, name, content) =>
    text.replace(new RegExp(`(?<=<!-- ${name} -->\n).*(?=<!-- /${name} -->)`, "s"), () => `${content}\n`);
  const indexed = fill(readFileSync(page, "utf8"), "index", ["| Gate | Kinds |", "|---|---|", ...index].join("\n"));
  await expect(fill(indexed, "kinds", sections.join("\n\n"))).toMatchFileSnapshot(page);
});

test("explain shows one kind, lists them, and suggests a spelling", () => {
  const { run } = createProject();
  expect(run(["explain", "skip"]).stdout).toMatch(/Caught:.*\+test\.skip\(.*Passes:/s);
  expect(run(["explain", "--json"]).json().kinds).toHaveLength(KINDS.length);
  expect(
    run(["explain", "rule-test", "--json"])
      .json()
      .kinds.map(({ gate }) => gate),
  ).toEqual(Array(4).fill("rule-test"));
  expect(run(["explain", "hardcode"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean hardcoded?"),
  });
});
