import { type Block, blocksOf, CAPTION_DEPTH } from "./markdown-blocks.ts";

/** A block of a PRD, as plain text, with what the blocks around it say about it. */
export interface PlacedBlock extends Block {
  readonly label?: { readonly id: string; readonly rest: string };
  /** It lies under a heading such as "Requirements". */
  readonly isWanted: boolean;
  /** It lies above the first section, or in one that gives reasons and plans, such as "Overview". */
  readonly isNarrative: boolean;
  /** The line of the nearest heading above it, and whether that has no subsections. */
  readonly section: number;
  readonly isInLeaf: boolean;
  /** The line of the labelled heading or list item that it spells out. */
  readonly detailOf?: number;
}

const LABEL_PREFIXES = "R|REQ|FR|NFR|AC|US|SC|BR|SR|TR|UR|UC|F|RF|RNF|STORY|REQUIREMENT";
const KNOWN_LABEL = new RegExp(
  `^[\\[(]?((?:${LABEL_PREFIXES})[-_ ]?\\d+(?:[.-]\\d+)*[a-z]?)[\\])]?(?:\\s*[:：.|–—-]\\s*|\\s+|$)`,
  "i",
);
/** A project's own prefix, such as PAY-12. It needs a separator, as "UTF-8 input is accepted" is no label. */
const OWN_LABEL = /^[[(]?([A-Z][A-Z0-9]*(?:-[A-Z]+)*-\d+(?:\.\d+)*)(?:[\])]\s*:?|\s*[:：|–—]|\s+-|\.\s)\s*/;
const WANTED =
  /requirement|acceptance|criteria|user stor|features?\b|must[- ]have|functional|business rules?|constraints?\b|definition of done|in[- ]scope|^[\W\d]*scope\W*$|deliverables|需求|验收|anforderung|exigence|requisito/i;
const NEVER_WANTED =
  /non[- ]?(?:goal|requirement)|out[- ]of[- ]scope|not in scope|open (?:question|issue)|won'?t (?:have|do)|nice[- ]to[- ]have|traceability|非目标/i;
/** These count only as a whole heading, because "Future orders" or "Risk limits" may be a feature. */
const UNWANTED_TITLE =
  /^[\W\d]*(?:future(?: (?:work|scope|ideas|plans?|features|requirements|enhancements|improvements|considerations))?|later(?: (?:phases?|releases?))?|background|glossary|key entities|references|alternatives(?: considered)?|risks|assumptions|(?:table of )?contents|change ?log|revision history|questions|faq|appendix)\W*(?:\(.*)?$/i;
const NARRATIVE =
  /intro|overview|summary|problem|context|motivation|\bwhy\b|vision|purpose|goals?\b|objectives?\b|personas?\b|audience|notes?\b|plan\b|timeline|milestones?\b|rollout|metrics|conventions|terminology/i;

/** Places each block under its headings, and drops what asks for nothing. */
export function placedBlocks(markdown: string): PlacedBlock[] {
  const blocks = blocksOf(markdown, (line) => labelOf(plain(line)) !== undefined).map((block) => {
    const text = block.kind === "row" ? labelFirst(plain(block.text)) : plain(block.text);
    return { ...block, text, label: labelOf(text) };
  });
  const headings = blocks.filter(({ kind }) => kind === "heading");
  const leaves = new Set(headings.filter(({ depth }, index) => (headings[index + 1]?.depth ?? 0) <= depth));
  // "Product requirements" as the title says nothing about the sections below it.
  const [title, ...others] = headings.filter(({ depth }) => depth === 1);
  const isTitle =
    others.length === 0 && !title?.label && headings.some(({ depth }) => depth > 1 && depth < CAPTION_DEPTH);
  let above: typeof blocks = [];
  let parent: Block | undefined;
  return blocks.flatMap((block): PlacedBlock[] => {
    if (isTitle && block === title) return [];
    if (block.kind === "heading") above = [...above.filter(({ depth }) => depth < block.depth), block];
    if (block.kind !== "item" || (parent && block.depth <= parent.depth)) parent = undefined;
    const detailOf = (parent ?? above.findLast((heading) => heading !== block && heading.label))?.line;
    if (block.kind === "item" && block.label) parent ??= block;
    const names = above.filter(({ label }) => !label).map(({ text }) => text);
    const isDropped =
      /^(?:~~.*~~\W*)?$/.test(block.text) || names.some((name) => NEVER_WANTED.test(name) || UNWANTED_TITLE.test(name));
    const nearest = above.at(-1);
    const place = { section: nearest?.line ?? 0, isInLeaf: nearest !== undefined && leaves.has(nearest), detailOf };
    const isWanted = names.some((name) => WANTED.test(name));
    const isNarrative = above.length === 0 || names.some((name) => NARRATIVE.test(name));
    return isDropped ? [] : [{ ...block, ...place, isWanted, isNarrative }];
  });
}

/** Text without emphasis marks, link targets and extra spaces. */
export function plain(text: string): string {
  return text
    .replace(/\[([^[\]]+)\]\([^()]*\)/g, "$1")
    .replace(/\*\*|`|(?<!\w)__|__(?!\w)/g, "")
    .replace(/^([*_])(\S[^*_]*)\1/, "$2")
    .replace(/\\([^\w\s])/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}

/** A row's label may stand in any column. Its running number is left out, since an insertion shifts that. */
function labelFirst(row: string): string {
  const cells = row.replace(/^\d+\.? \| /, "").split(" | ");
  const at = labelOf(cells.join(" | ")) ? 0 : cells.slice(0, -1).findIndex((cell) => labelOf(cell)?.rest === "");
  return (at > 0 ? [...cells.slice(at), ...cells.slice(0, at)] : cells).join(" | ");
}

function labelOf(text: string): PlacedBlock["label"] {
  const [whole, id] = KNOWN_LABEL.exec(text) ?? OWN_LABEL.exec(text) ?? [];
  return whole && id ? { id: id.replace(" ", "-"), rest: text.slice(whole.length) } : undefined;
}
