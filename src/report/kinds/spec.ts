import { example, type KindEntry } from "./entry.ts";
import { SHOP, SOURCE, TEST } from "./shop.ts";
import { CONFIRMED, LOG, NODE, nodeText, RESTATED, SID, SPECIFIED, WITHDRAWN } from "./spec-project.ts";

const OTHER_SID = "s-k7m2qxw9rtbc4fh";
const OTHER_NODE = "specs/rounding.md";
const UNTESTED = { ...SPECIFIED, [TEST]: SHOP[TEST] };
const UNTAGGED = { ...SPECIFIED, [SOURCE]: SHOP[SOURCE] };
const UNBOUND = { ...UNTAGGED, [TEST]: SHOP[TEST] };
const WITHDRAW = [LOG, `${CONFIRMED}\n`, `${CONFIRMED}\n${WITHDRAWN}\n`] as const;
const RESTATE = [LOG, `${CONFIRMED}\n`, `${CONFIRMED}\n${RESTATED}\n`] as const;
const DRAFT = { ...SHOP, [NODE]: SPECIFIED[NODE].replace("checked", "unchecked") };
const UNCHECK = [NODE, "status: checked", "status: unchecked"] as const;
const CLAMP = [SOURCE, "sum - (sum * percent) / 100", "Math.max(0, sum - (sum * percent) / 100)"] as const;
const ROUNDING = "# Totals are whole cents";

/** The kinds of the confirmation and rule-test gates. */
export const SPEC_KINDS: readonly KindEntry[] = [
  {
    kind: "unconfirmed-wording",
    gate: "confirmation",
    level: "refuse",
    summary: "A node is left checked over a wording that its owner has not confirmed.",
    details: "Withdraw the node, reword it, then ask its owner to confirm. No approval stands in for that.",
    caught: example("a checked rule is reworded.", SPECIFIED, [NODE, "never exceeds", "rarely exceeds"]),
    passes: example("its lines are wrapped anew.", SPECIFIED, [NODE, "total is at", "total is\nat"]),
  },
  {
    kind: "unconfirmed-owner",
    gate: "confirmation",
    level: "refuse",
    summary: "A checked node gets an owner who never confirmed it.",
    details: "Hand it over unchecked, and let the new owner confirm it.",
    caught: example("the owner is swapped.", SPECIFIED, [NODE, "ann@", "ben@"]),
    passes: example("the node is handed over unchecked.", SPECIFIED, [NODE, "ann@", "ben@"], UNCHECK),
  },
  {
    kind: "confirmations-edited",
    gate: "confirmation",
    level: "refuse",
    summary: "The confirmations change by anything but `spec confirm` and `spec withdraw`.",
    details: "Covers a record that is typed, copied, edited or removed, and an agent's confirmation of something new.",
    caught: example("a record is typed in.", SPECIFIED, [
      LOG,
      `${CONFIRMED}\n`,
      `${CONFIRMED}\n{"sid":"${OTHER_SID}","action":"confirm"}\n`,
    ]),
    passes: example("`spec withdraw` adds its record.", SPECIFIED, WITHDRAW, UNCHECK),
  },
  {
    kind: "confirmed-node-removed",
    gate: "confirmation",
    level: "refuse",
    summary: "A node is deleted while its owner's confirmation stands.",
    details:
      "Withdraw it first, so that the record shows who retired it. Moving its file within the spec folder passes.",
    caught: example("a confirmed rule is deleted.", UNBOUND, [NODE, null]),
    passes: example("it is withdrawn, then deleted.", UNBOUND, WITHDRAW, [NODE, null]),
  },
  {
    kind: "invalid-node",
    gate: "confirmation",
    level: "refuse",
    summary: "A spec node cannot be read.",
    details: "Markdown with no sid in its front matter is no node, and is left alone.",
    caught: example("the status is not one of the two.", SPECIFIED, [NODE, "status: checked", "status: approved"]),
    passes: example("plain notes are added to the spec folder.", SPECIFIED, [
      "specs/notes.md",
      "",
      "# Open questions\n",
    ]),
  },
  {
    kind: "duplicate-sid",
    gate: "confirmation",
    level: "refuse",
    summary: "Two nodes have the same sid.",
    details: "It is reported after the edit, so that a node can be added in its new place before the old one goes.",
    caught: example("a new node copies a sid.", SPECIFIED, [OTHER_NODE, "", nodeText(SID, "unchecked", ROUNDING)]),
    passes: example("it has a sid of its own.", SPECIFIED, [
      OTHER_NODE,
      "",
      nodeText(OTHER_SID, "unchecked", ROUNDING),
    ]),
  },
  {
    kind: "dangling-link",
    gate: "confirmation",
    level: "refuse",
    summary: "A node cites a sid that no node has.",
    details: "It is reported after the edit that adds the link or removes its target.",
    caught: example("the cited sid is mistyped.", SPECIFIED, [
      OTHER_NODE,
      "",
      nodeText(OTHER_SID, "unchecked", `${ROUNDING}\nRound after §s-83ev4wwesbwnhpn.`),
    ]),
    passes: example("the cited node exists.", SPECIFIED, [
      OTHER_NODE,
      "",
      nodeText(OTHER_SID, "unchecked", `${ROUNDING}\nRound after §${SID}.`),
    ]),
  },
  {
    kind: "untested-rule",
    gate: "rule-test",
    level: "refuse",
    summary: "The code of a rule is added or changed while no test carries its sid.",
    details:
      "The order is rule, test, code. Taking the tag off counts as a change, and a test that is skipped or asserts nothing does not count.",
    caught: example("the code comes before any test.", UNTESTED, CLAMP),
    passes: example("a test carries the sid.", UNTESTED, [TEST, 'test("applies', `// ${SID}\ntest("applies`], CLAMP),
  },
  {
    kind: "last-test-lost",
    gate: "rule-test",
    level: "ask",
    summary: "A rule that had a test has none any more.",
    details: "It is reported after the edit, since this gate never refuses an edit to a test.",
    caught: example("the sid is dropped from the only test.", SPECIFIED, [TEST, ` (${SID})`]),
    passes: example(
      "the sid moves into a comment.",
      SPECIFIED,
      [TEST, ` (${SID})`],
      [TEST, 'test("applies', `// ${SID}\ntest("applies`],
    ),
  },
  {
    kind: "dangling-tag",
    gate: "rule-test",
    level: "refuse",
    summary: "A `@spec` tag names a sid that no node has.",
    details: "It is reported after the edit that adds the tag or removes its node.",
    caught: example(
      "code and test name a rule that nobody wrote.",
      UNTAGGED,
      [SOURCE, "export", `// @spec ${OTHER_SID}\nexport`],
      [TEST, "adds the prices", `adds the prices (${OTHER_SID})`],
    ),
    passes: example("the tag names a node.", UNTAGGED, [SOURCE, "export", `// @spec ${SID}\nexport`]),
  },
  {
    kind: "tag-removed",
    gate: "rule-test",
    level: "note",
    summary: "A tested rule's tag is taken off code that stays.",
    details: "Later changes to that code are no longer tied to the rule.",
    caught: example("the tag goes.", SPECIFIED, [SOURCE, `// @spec ${SID}\n`]),
    passes: example("the comment around it changes.", SPECIFIED, [
      SOURCE,
      `// @spec ${SID}`,
      `/** The price to pay. @spec ${SID} */`,
    ]),
  },
  {
    kind: "rule-code-changed",
    gate: "rule-test",
    level: "note",
    summary: "The code of a tested rule changes.",
    details: "Stop then checks that the rule's tests notice a fault on the changed lines.",
    caught: example("the total gains a floor.", SPECIFIED, CLAMP),
    passes: example("only its comment changes.", SPECIFIED, [SOURCE, "// @spec", "// The price to pay. @spec"]),
  },
  {
    kind: "rule-withdrawn",
    gate: "confirmation",
    level: "note",
    summary: "A checked rule is withdrawn.",
    details: "It is a loss, like a removed test, until its owner confirms it again.",
    caught: example("an agent withdraws it.", SPECIFIED, WITHDRAW, UNCHECK),
    passes: example("it was unchecked already.", DRAFT, [NODE, "ann@", "ben@"]),
  },
  {
    kind: "rule-reworded",
    gate: "confirmation",
    level: "note",
    summary: "A rule gets a new wording.",
    details: "The finding shows the old and the new.",
    caught: example("an unchecked rule is reworded.", DRAFT, [NODE, "never exceeds", "rarely exceeds"]),
    passes: example("its lines are wrapped anew.", DRAFT, [NODE, "total is at", "total is\nat"]),
  },
  {
    kind: "rule-deleted",
    gate: "confirmation",
    level: "note",
    summary: "An unchecked or withdrawn rule is deleted.",
    details: "Moving its file is free.",
    caught: example("a draft is deleted.", DRAFT, [NODE, null]),
    passes: example("it is moved.", DRAFT, [NODE, null], [OTHER_NODE, "", DRAFT[NODE]]),
  },
  {
    kind: "rule-confirmed",
    gate: "confirmation",
    level: "note",
    summary: "An agent confirms a rule in its owner's name.",
    details: "It may do so only for a wording that states nothing new, and the owner should still read it.",
    caught: example("an agent renames a term.", SPECIFIED, [NODE, "A discount", "A rebate"], RESTATE),
    passes: example("its lines are wrapped anew.", SPECIFIED, [NODE, "total is at", "total is\nat"]),
  },
];
