import type { Code, Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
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

export const CAPTION_DEPTH = 7;
/** A line in bold, or a few words and a colon, stands for a heading in many documents. */
const CAPTION = /^(?:(\*\*|__)([^*_]{1,60}?):?\1:?|((?:[\p{L}-]+ ){0,3}[\p{L}-]+):)$/u;
/** The bullets and numbers of word processors, and task boxes. */
const BULLET =
  /^( *)(?:[-*+–—] +|[•◦▪‣·] *|\(?(?:\d{1,4}|[a-z])[.)] +|\d+(?:\.\d+)+\.? +|\d+、 *)(?:\[[ xX]\] *)?(?=\S)/gm;
/** Text pasted from elsewhere is often indented without being code. */
const SYNTAX = [gfmTable(), { disable: { null: ["codeIndented", "htmlFlow"] } }];

/** The headings, list items, table rows and paragraphs of a document. Code, comments and front matter are left out. */
export function blocksOf(markdown: string, startsBlock: (line: string) => boolean): Block[] {
  const source = asCommonMark(markdown);
  const textOf = ({ children }: { children: Nodes[] }): string =>
    source.slice(children[0]?.position?.start.offset ?? 0, children.at(-1)?.position?.end.offset ?? 0);
  const read = (node: Nodes, item?: Nodes): Block[] => {
    const line = node.position?.start.line ?? 1;
    switch (node.type) {
      case "heading":
        return [{ kind: "heading", line, depth: node.depth, text: textOf(node) }];
      case "table":
        return node.children.slice(1).flatMap((row) => read(row));
      case "tableRow":
        return [{ kind: "row", line, depth: 0, text: node.children.map(textOf).filter(Boolean).join(" | ") }];
      case "paragraph":
        return paragraphBlocks(textOf(node), line, item?.position?.start.column, startsBlock);
      case "code":
        // A fence that never closes is a slip, and must not hide the rest of the document.
        return node.position?.end.offset === source.length && !/[`~]{3}\s*$/.test(source)
          ? blocksOf("\n".repeat(line) + node.value, startsBlock)
          : scenariosIn(node, line);
      case "listItem":
        return node.children.flatMap((child, index) => read(child, index === 0 ? node : undefined));
      default:
        return "children" in node ? node.children.flatMap((child) => read(child)) : [];
    }
  };
  return read(fromMarkdown(source, { extensions: SYNTAX, mdastExtensions: [gfmTableFromMarkdown()] }));
}

/** Respells what people type for Markdown, and blanks front matter and comments so that line numbers hold. */
function asCommonMark(markdown: string): string {
  return printable(markdown)
    .replace(/^\s*---[ \t]*\n\w[\w-]*:[\s\S]*?\n---[ \t]*(?=\n|$)|<!--[\s\S]*?-->/g, (it) => it.replace(/[^\n]/g, ""))
    .replace(/[\u200b\u2060\ufeff]/g, "")
    .replace(/[\u00a0\u202f\u3000]/g, " ")
    .replaceAll("\t", "    ")
    .replace(/^(?: *>)+ ?/gm, "")
    .replace(/^ {0,3}#{1,6}(?=[^\s#\d])/gm, "$& ")
    .replace(BULLET, "$1- ");
}

/** People leave out blank lines, so a label, a caption or a bare table row starts a block within a paragraph. */
function paragraphBlocks(
  paragraph: string,
  firstLine: number,
  itemDepth: number | undefined,
  startsBlock: (line: string) => boolean,
): Block[] {
  const blocks: Block[] = [];
  for (const [index, raw] of paragraph.split(/ *\n/).entries()) {
    const [text, line, last] = [raw.trim(), firstLine + index, blocks.at(-1)];
    const caption = last?.kind === "paragraph" || startsBlock(text) ? null : CAPTION.exec(raw);
    if (index === 0 && itemDepth) blocks.push({ kind: "item", line, depth: itemDepth, text });
    else if (caption)
      blocks.push({ kind: "heading", line, depth: CAPTION_DEPTH, text: caption[2] ?? caption[3] ?? "" });
    else if (text.startsWith("|")) {
      blocks.push({
        kind: "row",
        line,
        depth: 0,
        text: text
          .split(/ *(?<!\\)\| */)
          .filter(Boolean)
          .join(" | "),
      });
    } else if ((last?.kind === "item" || last?.kind === "paragraph") && !startsBlock(text)) last.text += ` ${text}`;
    else blocks.push({ kind: "paragraph", line, depth: 0, text });
  }
  return blocks;
}

/** Each Gherkin scenario of a fenced block, as a list item. */
function scenariosIn({ lang, value }: Code, fenceLine: number): Block[] {
  if (!/^(?:gherkin|feature|cucumber|)$/i.test(lang ?? "")) return [];
  const scenarios = value.matchAll(/^ *Scenario(?: Outline)?: *(.*)((?:\n *(?:Given|When|Then|And|But) .*)*)/gm);
  return [...scenarios].map(({ 1: title, 2: steps = "", index }) => ({
    kind: "item",
    line: fenceLine + value.slice(0, index).split("\n").length,
    depth: 1,
    text: `${title?.trim() || "Scenario"}.${steps.replace(/\s*\n */g, " ")}`,
  }));
}
