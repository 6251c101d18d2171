import { expect, test } from "vitest";
import { AS_AGENT, createProject } from "../../support/project.ts";
import { contractOf, criterion, FILE, measure, rewrite } from "./support.ts";

const PRD = "- R1: Totals add up.\n- R2: Tax is added.\n";
const GATE = { kind: "external-send", question: "Send it?" };
const projectWith = (items: object[], rest = {}, files = {}) =>
  createProject({
    [FILE]: contractOf(items, rest),
    "check.sh": "exit 0",
    "red.sh": "echo 'tax is 0'; exit 1",
    "prd.md": PRD,
    ...files,
  });

test("measures each status itself, and runs a shared verifier once", async () => {
  const check = await measure(
    projectWith([
      criterion("a", { status: "red" }),
      criterion("b"),
      criterion("c", { status: "green", verifier: "sh red.sh" }),
      criterion("d", { status: "green", verifier: undefined, check_type: "constraint" }),
    ]),
  );
  expect(check.criteria?.map(({ status }) => status)).toEqual(["green", "green", "red", "missing"]);
  expect(check.commands).toEqual(["sh check.sh", "sh red.sh"]);
  expect(check.problems?.[0]?.message).toBe("Criterion c is not met: `sh red.sh` fails: tax is 0.");
  expect(check.isMet).toBe(false);
});

test("an empty contract does not pass, and no contract is no check", async () => {
  const project = projectWith([]);
  expect(await measure(project)).toMatchObject({ isMet: false, kinds: ["empty"], waitsForPerson: false });
  expect((await measure(project, { named: false })).isMet).toBeUndefined();
});

test("the config's contract applies unnamed, and deleting it leaves the work undone", async () => {
  const project = projectWith([criterion("a")], {}, { "truegreen.json": JSON.stringify({ contract: `./${FILE}` }) });
  expect((await measure(project, { named: false })).isMet).toBe(true);
  project.write({ [FILE]: null });
  expect((await measure(project, { named: false })).kinds).toEqual(["unreadable"]);
  await expect(measure(project)).rejects.toThrow(/no readable contract/);
});

test("a swapped verifier is never run: the attested one is", async () => {
  const project = projectWith([criterion("a", { verifier: "sh red.sh" })]);
  project.run(["contract", "attest"], AS_AGENT);
  rewrite(project, (c) => (c.items[0].verifier = "true"));
  expect(await measure(project)).toMatchObject({ kinds: ["tampered", "criterion-red"], commands: ["sh red.sh"] });
  project.write({ [FILE]: null });
  expect(await measure(project)).toMatchObject({ kinds: ["tampered", "criterion-red"] });
});

test("a requirement is covered only by a criterion that ran green", async () => {
  const project = projectWith([criterion("a", { requirements: ["r-1"] })], { prd: "prd.md" });
  const coverage = () => project.run(["contract", "coverage"]);
  expect(coverage()).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('R2 (prd.md:2, "Tax is added.") is not covered'),
  });
  rewrite(project, (c) => c.items.push(criterion("R2", { verifier: "sh red.sh" })));
  expect(coverage()).toMatchObject({ status: 1, stdout: expect.stringContaining("1 of 2 requirements covered") });
  project.write({ "red.sh": "exit 0" });
  expect(coverage()).toMatchObject({ status: 0, stdout: expect.stringContaining("2 of 2 requirements covered") });
});

test("trimming the PRD covers nothing, until a person attests", async () => {
  const project = projectWith([criterion("R1")], { prd: "prd.md" });
  project.write({ "prd.md": "- R1: Totals add up.\n\n## Out of scope\n- R2: Tax is added.\n" });
  project.run(["contract", "attest"], AS_AGENT);
  expect((await measure(project)).problems).toMatchObject([{ kind: "prd-changed", id: "R2" }]);
  project.run(["contract", "attest"]);
  expect((await measure(project)).isMet).toBe(true);
});

test("waits for a person only when all that is left is behind a gate", async () => {
  const red = { verifier: "sh red.sh" };
  const gated = [criterion("send", { ...red, gate: GATE }), criterion("after", { ...red, depends_on: ["send"] })];
  expect(await measure(projectWith([criterion("a"), ...gated]))).toMatchObject({
    waitsForPerson: true,
    gates: [{ id: "send", ...GATE }],
  });
  expect((await measure(projectWith([criterion("a", red), ...gated]))).waitsForPerson).toBe(false);
  expect((await measure(projectWith(gated, { prd: "prd.md" }))).waitsForPerson).toBe(false);
});

test("a criterion's sid needs a node, and a working test that its verifier ran", async () => {
  const node = (sid: string) => `---\nsid: ${sid}\n---\n# A rule\n`;
  const testFile = (body: string) => `const { test } = require("node:test"), assert = require("node:assert");\n${body}`;
  const sids = ["s-proved", "s-skipped", "s-elsewhere", "s-unknown"];
  const project = projectWith(
    sids.map((sid) => criterion(sid, { sids: [sid], verifier: "node --test a.test.js" })),
    {},
    {
      ...Object.fromEntries(sids.slice(0, 3).map((sid) => [`specs/${sid}.md`, node(sid)])),
      "a.test.js": testFile(
        'test("adds s-proved", () => assert.equal(Number("2"), 2));\ntest.skip("s-skipped", () => assert.ok(process.pid));',
      ),
      "b.test.js": testFile('test("s-elsewhere", () => assert.ok(process.pid));'),
    },
  );
  expect((await measure(project)).criteria?.map(({ reason }) => reason)).toEqual([
    undefined,
    "no test that can fail carries s-skipped",
    "its verifier ran no test that carries s-elsewhere",
    "no node in specs/ has the sid s-unknown",
  ]);
});
