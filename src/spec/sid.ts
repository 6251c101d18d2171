/** No 0, 1, i, l or o, which are easily misread. */
const ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz";
const LENGTH = 15;

/** A sid typed by hand may be shorter than a generated one, or hold words. */
export const SID_SOURCE = "s-[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*";

const WHOLE_SID = new RegExp(`^${SID_SOURCE}$`);
/** In prose, only a marked sid or one of the generated shape is a citation: "s-curve" is a word. */
const CITATION = new RegExp(
  `(?:§\\s?|\\[\\[|@spec\\s+)(${SID_SOURCE})|(?<![\\w-])(s-(?=[a-z]*\\d)[a-z0-9]{${LENGTH}}|s-[${ALPHABET}]{${LENGTH}})(?![\\w-])`,
  "g",
);

const MENTION = new RegExp(`(?<![A-Za-z0-9])${SID_SOURCE}`, "g");

export function isSid(text: string): boolean {
  return WHOLE_SID.test(text);
}

export function createSid(): string {
  const { randomInt } = require("node:crypto") as typeof import("node:crypto");
  return `s-${Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join("")}`;
}

/** The sids that prose cites, in order. */
export function citedSids(text: string): string[] {
  if (!text.includes("s-")) return [];
  return [...text.matchAll(CITATION)].map(([, marked, bare]) => (marked ?? bare) as string);
}

/** Every sid that a test's title or comment may name. A function name cannot hold a hyphen, so `s_…` counts too. */
export function mentionedSids(text: string): string[] {
  const hyphenated = text.match(MENTION) ?? [];
  const underscored = text.match(/(?<![A-Za-z0-9])s_[A-Za-z0-9]+/g) ?? [];
  // In "s-83ev4wwesbwnhnp-partial-refund" the sid ends where a generated one does.
  const prefixes = hyphenated.flatMap((sid) => (sid[LENGTH + 2] === "-" ? [sid.slice(0, LENGTH + 2)] : []));
  return [...hyphenated, ...prefixes, ...underscored.map((name) => `s-${name.slice(2)}`)];
}

/** The text that every spelling of the sid holds. */
export function needleOf(sid: string): string {
  return sid.slice(2);
}
