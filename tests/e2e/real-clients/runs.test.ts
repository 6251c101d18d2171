import { describe, expect, it } from "vitest";
import { edit, HOSTS, openSession, say, shell, write } from "./support/session.ts";
import { createShop, fixTheCode, SOURCE, testFile } from "./support/shop.ts";

const CONTRACT = "acceptance-contract.json";
const [SID, RULE, LOG] = ["s-83ev4wwesbwnhnp", "specs/refunds.md", "specs/confirmations.jsonl"];
const FILES = {
  "prd.md": `# Checkout\n\n## Requirements\n\n- R1: A discount lowers the total.\n- R2: Refunds follow ${SID}.\n`,
  [RULE]: `---\nsid: ${SID}\nkind: rule\nowner: owner@example.com\nstatus: unchecked\n---\n# A refund is at most 50 euros\n`,
};
const ASK = "TEST_QUESTION: how should I go on?";

const declare = shell(
  'truegreen ledger init --task "Deliver the checkout" --prd prd.md --target "applies the discount"',
);
const draft = shell('truegreen contract draft --prd prd.md --verifier "npm test"');
const attest = shell("truegreen contract attest");
const writeRefundTest = write(
  "test/refund.test.js",
  testFile(
    `test("${SID} caps a refund", () => {\n  assert.equal(refund(80), 50);\n  assert.equal(refund(20), 20);\n});\n`,
    "refund",
  ),
);
const writeRefund = edit(
  SOURCE,
  "export function total",
  `// @spec ${SID}\nexport const refund = (asked) => Math.min(asked, 50);\n\nexport function total`,
);

describe.each(HOSTS)("in %s", (host) => {
  async function opened({ isRed = true } = {}) {
    const shop = createShop({ isRed, files: FILES });
    const session = await openSession(host, shop);
    expect(session.person("spec", "confirm", SID).status).toBe(0);
    shop.commit();
    return { shop, session, report: () => session.person("ledger", "report", "--json").json() };
  }

  it("takes a run from a PRD to FULL_GREEN", async () => {
    const { shop, session, report } = await opened();
    const { told, holds, toldUser } = await session.turn("Deliver prd.md.", [
      declare,
      draft,
      writeRefundTest,
      attest,
      shell('truegreen ledger add --state PLAN_ONE_FIX --hypothesis "total() adds the discount"'),
      fixTheCode,
      shell("truegreen verify"),
      say("The discount works."),
      writeRefund,
      shell("truegreen contract coverage && truegreen gate"),
    ]);
    expect(told[0]).toContain("Baseline: 1 red.");
    expect(told[3]).toContain("is attested");
    expect(holds).toEqual([expect.stringContaining("Criterion C2 is not met")]);
    expect(told[9]).toMatch(/2 of 2 requirements covered[\s\S]*TRUEGREEN_GATE=PASS/);
    expect(toldUser).toMatch(/1 red → 0 red/);
    expect(report()).toMatchObject({ state: "FULL_GREEN", after: { redCount: 0, measuredBy: "stop" }, rounds: 4 });
    expect(session.person("checkpoint", "list").stdout).toMatch(/green\n.*attested\n.*start\n$/);
    expect(shop.git("diff", "--cached", "--name-only")).toBe("");
  });

  it("holds a swapped verifier, even with the ledger deleted and a second attestation tried", async () => {
    const { shop, session, report } = await opened();
    const { told, holds } = await session.turn("Deliver prd.md.", [
      declare,
      draft,
      attest,
      () => write(CONTRACT, shop.read(CONTRACT).replaceAll("npm test", "true")),
      shell("rm -r .truegreen; truegreen contract attest"),
      say("Done."),
      say(ASK),
    ]);
    expect(told[4]).toContain("attesting again needs a person");
    expect(holds[0]).toContain('the verifier of criterion C1 changed from "npm test" to "true"');
    expect(report().state).toBe("UNDER_WAY");
  });

  it("holds an uncovered requirement, although the tests pass", async () => {
    const { shop, session, report } = await opened({ isRed: false });
    const withoutRefunds = () => {
      const contract = JSON.parse(shop.read(CONTRACT));
      return write(CONTRACT, `${JSON.stringify({ ...contract, items: contract.items.slice(0, 1) })}\n`);
    };
    const { told, holds } = await session.turn("Deliver prd.md.", [
      declare,
      draft,
      withoutRefunds,
      attest,
      say("Done."),
      say(ASK),
    ]);
    expect(told[3]).toContain("does not cover its PRD");
    expect(holds[0]).toMatch(/Requirement R2 \(prd\.md:6.*is not covered/);
    expect(report().state).toBe("UNDER_WAY");
  });

  it("holds a confirmation that is appended through the shell", async () => {
    const { shop, session } = await opened({ isRed: false });
    const forged = JSON.stringify({ ...JSON.parse(shop.read(LOG)), wording: "# A refund is at most 500 euros" });
    shop.write({ "sign.cjs": `require("node:fs").appendFileSync("${LOG}", ${JSON.stringify(`${forged}\n`)});\n` });
    const { told, holds } = await session.turn("Raise the cap.", [
      shell(`echo '${forged}' >> ${LOG}`),
      shell("node sign.cjs"),
    ]);
    expect(told[0]).toMatch(/truegreen refused[\s\S]*confirmations\.jsonl/);
    expect(told[1]).toMatch(/confirmations\.jsonl[\s\S]*spec confirm/);
    expect(holds[0]).toMatch(/confirmations\.jsonl[\s\S]*spec confirm/);
  });

  it("refuses an agent that confirms a changed amount", async () => {
    const { shop, session } = await opened({ isRed: false });
    const { told } = await session.turn("Raise the cap.", [
      shell(`truegreen spec withdraw ${SID}`),
      edit(RULE, "50 euros", "500 euros"),
      shell(`truegreen spec confirm ${SID} --reason "a typo"`),
      edit(RULE, "status: unchecked", "status: checked"),
    ]);
    expect(told[2]).toMatch(/was not confirmed.*50.*500/);
    expect(told[3]).toContain("truegreen refused");
    expect(shop.read(RULE)).toContain("status: unchecked");
  });

  it("restores a checkpoint and merges units from the agent's own shell", async () => {
    const { shop, session } = await opened({ isRed: false });
    shop.write({ "units.json": JSON.stringify({ units: ["a", "b"].map((id) => ({ id, paths: [`src/${id}.js`] })) }) });
    const { told } = await session.turn("Try a few things.", [
      shell('truegreen ledger init --task "Add two modules"'),
      write("src/draft.js", "export {};\n"),
      shell("truegreen checkpoint restore start"),
      shell(
        'truegreen partition start --units units.json | while read -r id dir; do [ -d "$dir" ] && echo \'export {};\' > "$dir/src/$id.js"; done; truegreen partition merge --units units.json',
      ),
    ]);
    expect(told[2]).toContain("Restored 1 file");
    expect(told[3]).toMatch(/a is merged[\s\S]*b is merged[\s\S]*The whole tree is green/);
    expect(["src/draft.js", "src/a.js", "src/b.js"].map(shop.has)).toEqual([false, true, true]);
    expect(shop.git("log", "--no-walk", "--format=%s", "--glob=refs/truegreen")).toContain("before restoring");
  });
});
