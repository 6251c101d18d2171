import { UserError } from "../../core/errors.ts";
import { sha256 } from "../../core/hash.ts";
import { lineAt } from "../../core/text.ts";
import { type PlacedBlock, placedBlocks, plain } from "./prd-sections.ts";

export interface Requirement {
  /** The PRD's own label, such as FR-1. Without one it comes from the wording, so that no insertion shifts it. */
  readonly id: string;
  readonly text: string;
  /** What is nested under a labelled heading or list item. */
  readonly details: readonly string[];
  readonly line: number;
}

const BINDING_WORD = /\b(?:must|shall|should|is required to|needs? to)\b|必须/i;
/** These make a requirement under any heading, such as "Security". */
const STRICT_WORD = /\b(?:must|shall)\b|必须/i;

/** The requirements of a Markdown PRD, in order. Throws a UserError when it states none, or uses a label twice. */
export function requirementsIn(name: string, markdown: string): Requirement[] {
  const garbled = markdown.indexOf("\uFFFD");
  if (garbled !== -1) throw new UserError(`${name}:${lineAt(markdown, garbled)}: this is not UTF-8. Save it as UTF-8.`);
  const blocks = placedBlocks(markdown);
  const details = new Map<number | undefined, string[]>();
  for (const { kind, label, detailOf, text } of blocks) {
    if (detailOf && !label && kind !== "heading") details.set(detailOf, [...(details.get(detailOf) ?? []), text]);
  }
  const found = new Map<string, { requirement: Requirement; block: PlacedBlock }>();
  for (const block of statingBlocks(blocks)) {
    let requirement = requirementOf(block, details.get(block.line) ?? []);
    const earlier = found.get(comparable(requirement.id));
    if (earlier) {
      // A summary table or a later section may cite the labels again.
      const isCited = block.kind === "row" || (earlier.block.isWanted && !block.isWanted);
      if (isCited || comparable(earlier.requirement.text) === comparable(requirement.text)) continue;
      if (earlier.block.section === block.section && earlier.block.detailOf === block.detailOf) {
        const cure = "Give each requirement a label of its own.";
        throw new UserError(`${name}:${block.line}: ${requirement.id} is also on line ${earlier.block.line}. ${cure}`);
      }
      // Numbering may start again under each story.
      requirement = { ...requirement, id: idFromWording(requirement.id, requirement.text) };
    }
    found.set(comparable(requirement.id), { requirement, block });
  }
  if (found.size > 0) return [...found.values()].map(({ requirement }) => requirement);
  const cure = 'List them under a "Requirements" heading, or label each, as in "R1: ...".';
  throw new UserError(`${name}:1: no requirement was found. ${cure}`);
}

/** The requirements of an earlier version of a PRD that are now gone or reworded. */
export function lostRequirements(earlier: string, stated: readonly Requirement[]): Requirement[] {
  const wordings = new Set(stated.flatMap(wordingOf));
  return readableRequirements(earlier).filter((old) => !wordingOf(old).every((part) => wordings.has(part)));
}

/** Like `requirementsIn`, but a document that it would refuse has none. */
export function readableRequirements(markdown: string): Requirement[] {
  try {
    return requirementsIn("PRD", markdown);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

export function wordingOf({ text, details }: Requirement): string[] {
  return [text, ...details].map(comparable);
}

/** The form in which ids and wordings are compared: "fr 01" is FR-1. */
export function comparable(text: string): string {
  return plain(text)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[–—]/g, "-")
    .replace(/^([a-z]+)[-_ ]?0*(\d[\d.]*[a-z]?)$/, "$1$2")
    .replace(/[.;]$/, "");
}

function statingBlocks(blocks: readonly PlacedBlock[]): PlacedBlock[] {
  const isListed = (block?: PlacedBlock): boolean => block?.kind === "item" || block?.kind === "row";
  const isBinding = ({ kind, text }: PlacedBlock): boolean => kind !== "heading" && BINDING_WORD.test(text);
  const candidates = blocks.filter((block, index) => {
    const introducesList = /[:：]$/.test(block.text) && isListed(blocks[index + 1]);
    return block.label || !(introducesList || block.detailOf);
  });
  const isMarked = (block: PlacedBlock): boolean =>
    Boolean(block.label) || (block.isWanted && (isListed(block) || isBinding(block)));
  const markedSections = new Set(candidates.filter(isMarked).map(({ section }) => section));
  // A feature may be described in plain sentences under a heading of its own.
  const isDescription = ({ kind, isWanted, isInLeaf, section }: PlacedBlock): boolean =>
    kind === "paragraph" && isWanted && isInLeaf && !markedSections.has(section);
  const stating = candidates.filter((block) => isMarked(block) || isDescription(block));
  // A short PRD is often one list, or a few sentences.
  if (stating.length === 0) return candidates.filter((block) => block.kind === "item" || isBinding(block));
  const stated = new Set(stating);
  return candidates.filter(
    (block) => stated.has(block) || (!block.isNarrative && block.kind !== "heading" && STRICT_WORD.test(block.text)),
  );
}

function requirementOf({ text, label, line }: PlacedBlock, details: readonly string[]): Requirement {
  if (!label) return { id: idFromWording("R", text), text, details, line };
  const [first = label.id, ...rest] = label.rest ? [label.rest, ...details] : details;
  return { id: label.id, text: first, details: rest, line };
}

function idFromWording(prefix: string, text: string): string {
  return `${prefix}-${sha256(comparable(text)).slice(0, 6)}`;
}
