import { expect, test } from "vitest";
import { lostRequirements, requirementsIn } from "../../../src/workflow/contract/prd.ts";
import { AS_AGENT, createProject } from "../../support/project.ts";
import { FILE } from "./support.ts";

/** Each requirement as "id text", with "?" for an id that comes from the wording. */
const found = (markdown: string) =>
  requirementsIn("prd.md", markdown).map(({ id, text }) => `${id.replace(/^R-[0-9a-f]{6}$/, "?")} ${text}`);

test.each([
  [
    "labels in any dress",
    "- **FR-1:** Add.\n* [x] [FR-2] Remove.\n1. PAY-3 - Pay.\n\nREQ 4. Ship.\nNFR5: Be\nfast.",
    ["FR-1 Add.", "FR-2 Remove.", "PAY-3 Pay.", "REQ-4 Ship.", "NFR5 Be fast."],
  ],
  [
    "a list under a heading",
    "# Product requirements\n## Goals\n- Grow.\n## Requirements\nThe cart must:\n- Add\n  items.\n  - In bulk.\n- UTF-8 names work.\n## Out of scope\n- R9: Tax.",
    ["? Add items.", "? In bulk.", "? UTF-8 names work."],
  ],
  [
    "labelled headings with their details",
    "## Requirements\n### R1 Add\n- It must be quick.\n### R2: Remove\n- AC-1: Undo works.",
    ["R1 Add", "R2 Remove", "AC-1 Undo works."],
  ],
  [
    "labelled and unlabelled together",
    "## Requirements\n- R1: Add.\n  - A detail.\n- Remove.",
    ["R1 Add.", "? Remove."],
  ],
  [
    "a table",
    "| ID | Requirement | Priority |\n|---|:--|--|\n| R1 | Add | High |\n| R2 | Remove | Low |",
    ["R1 Add | High", "R2 Remove | Low"],
  ],
  ["a summary table after the list", "- R1: Add.\n\nID | Owner\n--|--\nR1 | Ann", ["R1 Add."]],
  [
    "underlined and bold headings",
    "Notes\n=====\n- Idle.\n\nAcceptance criteria\n---\n• Add.\n\n**Non-goals**\n- Tax.",
    ["? Add."],
  ],
  ["captions", "Background:\n- Idle.\n\nRequirements:\n1) Add.\n2) Remove.", ["? Add.", "? Remove."]],
  ["prose", "# Cart\nIt is a cart.\n\nThe total must include tax.", ["? The total must include tax."]],
  ["a bare list", "# Cart\n- Add.\n- Remove.", ["? Add.", "? Remove."]],
  [
    "code, comments, front matter and struck items",
    "---\ntags:\n- x\n---\n- R1: Add.\n```\n- R2: Code.\n```\n<!--\n- R3: Hidden.\n-->\n- ~~R4: Dropped.~~",
    ["R1 Add."],
  ],
  [
    "a requirement about a future date",
    "## Requirements\n### Future orders\n- Schedule one.\n## Future work\n- Subscriptions.",
    ["? Schedule one."],
  ],
  [
    "a heading that is only a label",
    "## Requirements\n### Requirement 1\n**User Story:** As a buyer, I pay.\n#### Acceptance Criteria\n1. WHEN I pay THEN it SHALL empty.",
    ["Requirement-1 User Story: As a buyer, I pay."],
  ],
  [
    "a feature in plain sentences",
    "## Features\nTwo of them.\n### Search\nBuyers find items.\n### Cart\nIt has two parts.\n- Add.",
    ["? Buyers find items.", "? Add."],
  ],
  [
    "past a fence that never closes, and colour codes",
    "- R1: Add.\n\n```\n\u001b[1m- R2: Remove.\u001b[0m",
    ["R1 Add.", "R2 Remove."],
  ],
  [
    "numbering that starts again",
    "### US-1 Pay\n- AC1: By card.\n### US-2 Ship\n- AC1: By post.",
    ["US-1 Pay", "AC1 By card.", "US-2 Ship", expect.stringMatching(/^AC1-\w{6} By post/)],
  ],
  [
    "a must under any heading but a narrative one",
    "# Cart\nIt must sell.\n## Overview\nWe must grow.\n## Scope\n- Add.\n## Security\n- Cards must not be logged.\n- See the wiki.",
    ["? Add.", "? Cards must not be logged."],
  ],
  [
    "a table with its labels in a later column",
    "| # | Priority | ID | Text |\n|--|--|--|--|\n| 1 | P0 | R1 | Add |",
    ["R1 Add | P0"],
  ],
  [
    "Gherkin scenarios",
    "## Acceptance criteria\n```gherkin\nFeature: Cart\n  Scenario: Add\n    Given a cart\n    Then it grows\n  Scenario: Remove\n```",
    ["? Add. Given a cart Then it grows", "? Remove."],
  ],
  ["a label that a later section cites", "## Requirements\n- R1: Add.\n## Plan\n- R1 comes first.", ["R1 Add."]],
])("reads %s", (_, markdown, expected) => expect(found(markdown)).toEqual(expected));

test("an id from the wording survives insertions, wrapping and ticking", () => {
  const [before] = requirementsIn("prd.md", "- [ ] Add an item.");
  const [, after] = requirementsIn("prd.md", "1. New.\n2. [x] Add an\n   **item**");
  expect(after?.id).toBe(before?.id);
});

test("a requirement is lost when a detail under it is, but not when one is added", () => {
  const earlier = "### R1: Refunds\n- Within 30 days.\n- In full.";
  const lost = (now: string) => lostRequirements(earlier, requirementsIn("prd.md", now)).map(({ id }) => id);
  expect([lost(earlier.replace("30", "3")), lost(`${earlier}\n- By card.`)]).toEqual([["R1"], []]);
});

test("a PRD with no requirement, or one label twice, is refused with the place and the cure", () => {
  expect(() => found("# Cart\nIt is nice.")).toThrow(/prd\.md:1: no requirement.*"Requirements" heading/);
  expect(() => found("- R1: Add.\n- R01: Remove.")).toThrow(/prd\.md:2: R01 is also on line 1/);
});

test("draft writes a criterion for each requirement, and later only for new ones", () => {
  const prd = "- R1: Given a cart, when I pay, then it empties.\n- R2: Refunds follow s-83ev4wwesbwnhnp.\n";
  const project = createProject({ "docs/prd.md": prd });
  const draft = () =>
    project.run(["contract", "draft", "--prd", "prd.md", "--verifier", "npm test", "--json"], {
      cwd: "docs",
      ...AS_AGENT,
    });
  expect(draft().json().added).toEqual(["C1", "C2"]);
  expect(JSON.parse(project.read(FILE))).toMatchObject({
    prd: "docs/prd.md",
    items: [
      { requirements: ["R1"], scenario: "Given a cart, when I pay", expect: "it empties.", verifier: "npm test" },
      { requirements: ["R2"], sids: ["s-83ev4wwesbwnhnp"] },
    ],
  });
  project.write({ "docs/prd.md": `${prd}- R3: Tax.\n` });
  expect(draft().json().added).toEqual(["C3"]);
  expect(project.run(["contract", "attest"], AS_AGENT).status).toBe(0);
  expect(draft().status).toBe(1);
});
