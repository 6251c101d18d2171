import { printable } from "../../core/text.ts";

/** A piece of a Markdown document that can state a requirement. */
export interface Block {
  readonly kind: "heading" | "item" | "row" | "paragraph";
  readonly line: number;
  /** A heading's level, or a list item's indentation. */
  readonly depth: number;
  /** With wrapped lines joined. A table row's cells are joined by " | ". */
  text: string;
}

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})(?:\s+|(?=[^\s#\d]))(.*?)(?:\s+#+)?$/;
const UNDERLINE = /^ {0,3}(?:(={2,})|-{2,})$/;
const RULE = /^\s*([-*_])(?:\s*\1){2,}$/;
const ITEM =
  /^(\s*)(?:[-*+–—]\s+|[•◦▪‣·]\s*|\(?(?:\d{1,4}|[a-z])[.)]\s+|\d+(?:\.\d+)+\.?\s+|\d+、\s*)(?:\[[ xX]\]\s*)?(.*)$/;
const TABLE_DIVIDER = /^\s*\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?$/;
/** A line in bold, or a few words and a colon, stands for a heading in many documents. */
const CAPTION = /^(?:(\*\*|__)([^*_]{1,60}?):?\1:?|((?:[\p{L}-]+ ){0,3}[\p{L}-]+):)$/u;
export const CAPTION_DEPTH = 7;

/** The headings, list items, table rows and paragraphs of a document. Code, comments and front matter are left out. */
export function blocksOf(markdown: string, startsBlock: (line: string) => boolean): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let isInTable = false;
  for (const [index, text] of proseLines(markdown).entries()) {
    const add = (kind: Block["kind"], content: string, depth = 0): Block => {
      blocks.push({ kind, line: index + 1, depth, text: content.trim() });
      return blocks.at(-1) as Block;
    };
    const [heading, underline, item] = [HEADING.exec(text), UNDERLINE.exec(text), ITEM.exec(text)];
    const caption = open?.kind === "paragraph" || startsBlock(text) ? null : CAPTION.exec(text);
    const last = blocks.at(-1);
    isInTable &&= text.includes("|");
    if (underline && last?.line === index && (last.kind === "paragraph" || last.depth === CAPTION_DEPTH)) {
      blocks.splice(-1, 1, { ...last, kind: "heading", depth: underline[1] ? 1 : 2 });
      open = undefined;
    } else if (text === "" || RULE.test(text)) open = undefined;
    else if (text.includes("|") && TABLE_DIVIDER.test(text)) {
      // The line above was the table's header.
      if (last?.line === index) blocks.pop();
      [open, isInTable] = [undefined, true];
    } else if (heading || caption) {
      add("heading", heading?.[2] ?? caption?.[2] ?? caption?.[3] ?? "", heading?.[1]?.length ?? CAPTION_DEPTH);
      open = undefined;
    } else if (isInTable || /^\s*\|/.test(text)) {
      add("row", cellsOf(text).join(" | "));
      open = undefined;
    } else if (item) open = add("item", item[2] ?? "", item[1]?.length);
    else if (open && !startsBlock(text)) open.text += ` ${text.trim()}`;
    else open = add("paragraph", text);
  }
  return blocks;
}

/** The document's lines, with all that is not prose blanked so that line numbers hold. */
function proseLines(markdown: string): string[] {
  const blank = (text: string): string => text.replace(/[^\n]/g, "");
  const visible = markdown.replace(/^\s*---[ \t]*\n\w[\w-]*:[\s\S]*?\n---[ \t]*$/m, (found, at) =>
    at === 0 ? blank(found) : found,
  );
  const lines = printable(visible)
    .split("\n")
    .map((line) => line.replace(/^(?:\s*>)+ ?/, ""));
  // A fence that never closes is a slip, and must not hide the rest of the document.
  let fence: { marker: string; index: number } | undefined;
  for (const [index, line] of lines.entries()) {
    const marker = FENCE.exec(line)?.[1];
    if (marker && !fence) fence = { marker, index };
    else if (fence && marker?.startsWith(fence.marker)) {
      const code = lines.slice(fence.index, index + 1);
      lines.splice(fence.index, code.length, ...scenariosIn(code));
      fence = undefined;
    }
  }
  return lines
    .join("\n")
    .replace(/<!--[\s\S]*?-->/g, blank)
    .replace(/[\u200b\u2060\ufeff]/g, "")
    .replace(/[\u00a0\u202f\u3000]/g, " ")
    .split("\n")
    .map((line) => line.replaceAll("\t", "    ").trimEnd());
}

/** A fenced block's lines, blank but for its Gherkin scenarios, which become list items. */
function scenariosIn(code: readonly string[]): string[] {
  const isGherkin = /[`~]\s*(?:gherkin|feature|cucumber)?$/i.test(code[0]?.trimEnd() ?? "");
  let isInScenario = false;
  return code.map((line) => {
    const title = isGherkin ? /^\s*Scenario(?: Outline)?:\s*(.*)/.exec(line)?.[1] : undefined;
    isInScenario = title !== undefined || (isInScenario && /^\s*(?:Given|When|Then|And|But)\s/.test(line));
    return title === undefined ? (isInScenario ? line : "") : `- ${title.trim() || "Scenario"}.`;
  });
}

function cellsOf(row: string): string[] {
  return row
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim())
    .filter(Boolean);
}
