import { SHOP, SOURCE, TEST } from "./shop.ts";

export const SID = "s-83ev4wwesbwnhnp";
export const NODE = "specs/discount.md";
export const LOG = "specs/confirmations.jsonl";

// As the two commands wrote them. They are text here because sealing them would load node:crypto for every command.
export const CONFIRMED = String.raw`{"version":1,"sid":"s-83ev4wwesbwnhnp","action":"confirm","by":"ann@example.com","actor":"person","time":"2026-03-02T09:00:00.000Z","wording":"# A discount never exceeds the sum\nThe total is at least 0.","seal":"2997c3780d53d3803a102825dfa8533d"}`;
export const RESTATED = String.raw`{"version":1,"sid":"s-83ev4wwesbwnhnp","action":"confirm","by":"ann@example.com","actor":"agent","time":"2026-03-09T09:00:00.000Z","reason":"renamed a term","restates":"2997c3780d53d3803a102825dfa8533d","wording":"# A rebate never exceeds the sum\nThe total is at least 0.","seal":"8514940dcad983de469be0c87bd16e25"}`;
export const WITHDRAWN = `{"version":1,"sid":"s-83ev4wwesbwnhnp","action":"withdraw","by":"ann@example.com","actor":"agent","time":"2026-03-09T09:00:00.000Z","withdraws":["2997c3780d53d3803a102825dfa8533d"],"seal":"f0c50c9b9f6f872d8ede77cdcbf6783d"}`;

export function nodeText(sid: string, status: string, wording: string): string {
  return `---\nsid: ${sid}\nkind: rule\nowner: ann@example.com\nstatus: ${status}\n---\n${wording}\n`;
}

/** The shop with one confirmed rule, whose code is tagged and whose test carries its sid. */
export const SPECIFIED = {
  ...SHOP,
  [NODE]: nodeText(SID, "checked", "# A discount never exceeds the sum\n\nThe total is at least 0."),
  [LOG]: `${CONFIRMED}\n`,
  [SOURCE]: `// @spec ${SID}\n${SHOP[SOURCE]}`,
  [TEST]: SHOP[TEST].replace("applies the discount", `applies the discount (${SID})`),
};
