import { describe, expect, test } from "vitest";
import { parseConfig } from "../../../src/core/config/load.ts";
import { sealRecord } from "../../../src/spec/confirmations.ts";
import { parseNode } from "../../../src/spec/node.ts";
import { RECEIPTS_PATH } from "../../../src/spec/paths.ts";
import { isRewordingConfirmed } from "../../../src/spec/rewording.ts";
import { changeOf, judge, stoppedKinds } from "../../support/judge.ts";
import { LOG, NODE, node, OTHER, SID, WORDING } from "../../support/spec.ts";

function record(fields = {}, wording = WORDING) {
  const base = {
    version: 1,
    sid: SID,
    action: "confirm",
    by: "owner@example.com",
    actor: "person",
    time: "2026-01-01",
  };
  return sealRecord({ ...base, wording: parseNode(NODE, node({ wording })).wording, ...fields });
}
const log = (...records) => records.map((entry) => `${JSON.stringify(entry)}\n`).join("");
const checked = (fields = {}) => node({ status: "checked", ...fields });

const OWN = record();
const WITHDRAWAL = record({ action: "withdraw", actor: "agent", withdraws: [OWN.seal] });
const BASE = { [NODE]: checked(), [LOG]: log(OWN) };
const LONGER = WORDING.replace("30", "60");

describe.each(["edit", "tool", "commit"])("at moment %s", (moment) => {
  test.each([
    ["a reworded title", { [NODE]: checked().replace("never", "may") }, "unconfirmed-wording"],
    ["a line added to the body", { [NODE]: `${checked()}Except for staff.\n` }, "unconfirmed-wording"],
    ["a new node that starts checked", { "specs/b.md": checked({ sid: OTHER }) }, "unconfirmed-wording"],
    [
      "a status in another spelling",
      { "specs/b.md": node({ sid: OTHER, status: '"Checked"' }) },
      "unconfirmed-wording",
    ],
    ["another owner", { [NODE]: checked({ owner: "ben@example.com" }) }, "unconfirmed-owner"],
    ["no owner", { [NODE]: checked().replace(/owner:.*\n/, "") }, "unconfirmed-owner"],
    ["a second status", { [NODE]: node().replace("kind", "status: checked\nkind") }, "invalid-node"],
    ["text above the front matter", { [NODE]: `Note\n${checked({ wording: LONGER })}` }, "invalid-node"],
    ["front matter in TOML", { "specs/b.md": `+++\nsid = "${OTHER}"\n+++\n# Fees\n` }, "invalid-node"],
    ["a sid under another key", { "specs/b.md": node({ sid: OTHER }).replace("sid:", "id:") }, "invalid-node"],
    ["a NUL byte", { [NODE]: `${checked({ wording: LONGER })}\0` }, "invalid-node"],
    ["a deleted node", { [NODE]: null }, "confirmed-node-removed"],
    ["a node moved out of the spec", { [NODE]: null, "old/refund.md": checked() }, "confirmed-node-removed"],
    ["a typed record", { [LOG]: `${log(OWN)}{"sid":"${OTHER}"}\n` }, "confirmations-edited"],
    ["a copied record", { [LOG]: log(OWN, OWN) }, "confirmations-edited"],
    ["a record copied for another sid", { [LOG]: log(OWN, { ...OWN, sid: OTHER }) }, "confirmations-edited"],
    [
      "an edited record",
      { [LOG]: log(OWN).replace("30", "60"), [NODE]: checked({ wording: LONGER }) },
      "confirmations-edited",
    ],
    ["emptied confirmations", { [LOG]: "" }, "confirmations-edited"],
    ["deleted confirmations", { [LOG]: null }, "confirmations-edited"],
  ])("stops %s", async (_, edits, kind) => {
    expect(await stoppedKinds(BASE, edits, { moment })).toContain(kind);
  });

  test.each([
    ["wrapped lines with CRLF", { [NODE]: checked().replace("within 30", "within\n30").replaceAll("\n", "\r\n") }],
    ["no-break spaces", { [NODE]: checked().replaceAll(" ", "\u00a0") }],
    ["other front matter", { [NODE]: checked().replace("kind", "tags:\n  - money\nkind") }],
    ["a move within the spec", { [NODE]: null, "specs/money/-ré fund.md": checked() }],
    ["other Markdown", { "specs/plan.md": "---\nstatus: checked\n---\n# Plan\nThe sid: none. An s-curve." }],
    ["a page that shows a node", { "specs/README.md": `# How to\n\`\`\`\n${checked()}\`\`\`\n` }],
    ["a checked node outside the spec", { "docs/a.md": checked({ sid: OTHER }) }],
  ])("passes %s", async (_, edits) => {
    expect(await judge(BASE, edits, { moment })).toEqual([]);
  });

  test("passes a rewording left unchecked, and notes it once the change is whole", async () => {
    const notes = ["rule-withdrawn", "rule-reworded"].map((kind) => ({ kind, level: "note" }));
    const findings = await judge(BASE, { [NODE]: node({ wording: LONGER }) }, { moment });
    expect(findings).toMatchObject(moment === "commit" ? notes : []);
  });
});

test("a refusal names the way on", async () => {
  const [{ next, was, now }] = await judge(BASE, { [NODE]: checked({ wording: LONGER }) });
  expect(next).toMatch(new RegExp(`spec withdraw ${SID}.*reword.*ask owner@example.com`));
  expect([was, now]).toEqual([expect.stringContaining("30"), expect.stringContaining("60")]);
});

describe("sealed records", () => {
  const reworded = record({ time: new Date().toISOString() }, LONGER);
  const edits = { [LOG]: log(OWN, reworded), [NODE]: checked({ wording: LONGER }) };
  const receipted = { ...BASE, [RECEIPTS_PATH]: `${reworded.seal}\n` };

  test("are never added by an edit", async () => {
    expect(await stoppedKinds(receipted, edits, { moment: "edit" })).toEqual(["confirmations-edited"]);
  });

  test("pass after a tool only when a command wrote them in this worktree", async () => {
    expect(await stoppedKinds(receipted, edits, { moment: "tool" })).toEqual([]);
    expect(await stoppedKinds(BASE, edits, { moment: "stop" })).toEqual(["confirmations-edited"]);
    expect(await stoppedKinds(BASE, edits, { moment: "commit" })).toEqual([]);
  });

  test("do not let an agent confirm something new", async () => {
    const forged = record({ actor: "agent", reason: "typo", restates: OWN.seal }, LONGER);
    expect(await stoppedKinds(BASE, { ...edits, [LOG]: log(OWN, forged) })).toEqual([
      "confirmations-edited",
      "unconfirmed-wording",
    ]);
  });

  test("end a confirmation wherever the withdrawal stands in the file", async () => {
    expect(await stoppedKinds(BASE, { [LOG]: log(WITHDRAWAL, OWN) })).toEqual(["unconfirmed-wording"]);
  });

  test("explain a rewritten expectation when the owner confirmed a new wording", () => {
    const config = parseConfig("{}");
    expect(isRewordingConfirmed(changeOf(BASE, edits), config, SID)).toBe(true);
    expect(isRewordingConfirmed(changeOf({ ...BASE, ...edits }, {}), config, SID)).toBe(true);
    expect(isRewordingConfirmed(changeOf(BASE, { [NODE]: node({ wording: LONGER }) }), config, SID)).toBe(false);
    const old = { ...edits, [LOG]: log(OWN, record({ time: "2026-01-02" }, LONGER)) };
    expect(isRewordingConfirmed(changeOf(old, {}), config, SID)).toBe(false);
  });
});

describe("after an edit", () => {
  const citing = (text) => ({ "specs/b.md": node({ sid: OTHER, wording: `# Fees\n${text}` }) });
  const unchecked = { [NODE]: node() };

  test.each([
    ["a duplicate sid", unchecked, { "specs/a.md": node() }, { kind: "duplicate-sid", path: "specs/a.md" }],
    ["a link to no node", {}, citing(`See ${SID}.`), { kind: "dangling-link", line: 8 }],
    [
      "a listed link to no node",
      {},
      { [NODE]: node().replace("kind", "links: [s-fees]\nkind") },
      { kind: "dangling-link" },
    ],
    ["a link whose node went", { ...unchecked, ...citing(`[[${SID}]]`) }, { [NODE]: null }, { path: "specs/b.md" }],
  ])("reports %s, but lets the edit land", async (_, before, edits, finding) => {
    expect(await judge(before, edits, { moment: "tool" })).toMatchObject([finding]);
    expect(await judge(before, edits, { moment: "edit" })).toEqual([]);
  });

  test("leaves old faults alone", async () => {
    const before = { ...citing("§s-gone"), [NODE]: node(), "specs/twin.md": node() };
    expect(
      await judge(before, { ...citing("As §s-gone says."), [NODE]: node({ wording: LONGER }) }, { moment: "tool" }),
    ).toEqual([]);
  });
});
