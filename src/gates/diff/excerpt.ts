import type { StructuredPatchHunk } from "diff";
import { isTestPath } from "../../core/file-roles.ts";
import { readerOf } from "../../languages/readers.ts";
import { manifestOf } from "../../languages/registry.ts";
import { balanceBrackets, balanceEnds } from "./balance.ts";

/** The object that a hunk deep inside a JSON file most likely belongs to, where that matters. */
const JSON_SECTIONS: readonly (readonly [RegExp, string])[] = [
  [/(?:^|\/)package\.json$/, "scripts"],
  [/(?:^|\/)[jt]sconfig[^/]*\.json$/, "compilerOptions"],
];
const MAX_PADDING = 100_000;

/** Stand-ins for a file that is not at hand: the hunks' lines, completed into code and near their own line numbers. */
export function excerptOf(path: string, hunks: readonly StructuredPatchHunk[]): { before: string; after: string } {
  const sideOf = (other: "+" | "-", start: "oldStart" | "newStart"): string => {
    let lines: string[] = [];
    for (const [index, hunk] of hunks.entries()) {
      const { opening, body } = frameHunk(path, hunk, other, index + 1);
      const padding = Math.max(0, Math.min(hunk[start] - 1, MAX_PADDING) - lines.length - opening.length);
      lines = lines.concat(Array<string>(padding).fill(""), opening, body);
    }
    const text = lines.join("\n");
    return path.endsWith(".json") ? `{${text}\n}\n`.replace(/,(?=\s*[}\]])/g, "") : `${text}\n`;
  };
  return { before: sideOf("+", "oldStart"), after: sideOf("-", "newStart") };
}

function frameHunk(
  path: string,
  hunk: StructuredPatchHunk,
  other: string,
  number: number,
): { opening: string[]; body: string[] } {
  const side = (lines: string[]): string[] => lines.filter((line) => line[0] !== other).map((line) => line.slice(1));
  const frame = readerOf(path)?.frame;
  if (path.endsWith(".json")) return { opening: [], body: frameJson(path, side(hunk.lines)) };
  if (!frame) return { opening: workflowOpening(path, hunk, number), body: side(hunk.lines) };
  const isIndented = frame.blocks === "indents";
  const balance =
    frame.blocks === "keywords" ? balanceEnds : (lines: string[]): string[] => balanceBrackets(lines, isIndented);
  // Both sides are cut at the same place, so that they get the same frame.
  const found = hunk.lines.findIndex((line) => frame.start.test(line.slice(1)));
  const cut = hunk.oldStart <= 1 ? 0 : found === -1 ? hunk.lines.length : found;
  const [head, rest] = [hunk.lines.slice(0, cut), hunk.lines.slice(cut)];
  const isHeadChanged = head.some((line) => /^[+-]\s*[^\s/#]/.test(line));
  const indent = /^.([ \t]*)/.exec(rest[0] ?? "")?.[1] ?? "";
  const isTest =
    isTestPath(path) || (manifestOf(path)?.hasInlineTests && head.some((line) => /\bassert\w*!/.test(line)));
  const around = indent || (frame.isAlwaysNested && rest.length === 0) ? frame.around : undefined;
  const close = (isTest && frame.closeTest) || frame.close;
  const framedHead = isIndented
    ? [...reindent(balance(side(head)), `${indent}  `), `${indent}  pass`]
    : [...balance(side(head)), close];
  return {
    opening: [
      ...(around ? [around[0]] : []),
      ...(isHeadChanged ? [indent + (isTest ? frame.test : frame.plain)] : []),
    ].map((line) => line.replace("%", String(number))),
    body: [
      ...(isHeadChanged ? framedHead : side(head).map((line) => (/^\s*(?:\/\/|#)/.test(line) ? line : ""))),
      ...balance(side(rest)),
      ...(around ? [around[1]] : []),
    ],
  };
}

/** Lines from deep in a Python body, moved so that they start at `indent` and never fall below it. */
function reindent(lines: readonly string[], indent: string): string[] {
  let floor = Number.POSITIVE_INFINITY;
  return lines.map((line) => {
    if (line.trim() === "") return "";
    floor = Math.min(floor, line.search(/\S/));
    return indent + line.slice(floor);
  });
}

/** A hunk among a GitHub workflow's steps gets a job to belong to. */
function workflowOpening(path: string, { lines }: StructuredPatchHunk, number: number): string[] {
  if (!path.startsWith(".github/workflows/") || !/^. {6}/.test(lines[0] ?? "")) return [];
  const step = /^. {8}/.test(lines[0] ?? "") ? ["      -"] : [];
  return [...(number === 1 ? ["jobs:"] : []), `  hunk${number}:`, "    steps:", ...step];
}

function frameJson(path: string, lines: readonly string[]): string[] {
  const section = JSON_SECTIONS.find(([name]) => name.test(path))?.[1];
  const isNested = /^(?: {4}|\t\t)/.test(lines[0] ?? "") && section !== undefined;
  const inner = lines.map((line, index) =>
    /^[{}]\s*$/.test(line) ? "" : index === 0 && isNested ? `"${section}": {${line}` : line,
  );
  const balanced = balanceBrackets(inner, false).map((line) => (line.trim() === "," ? "" : line));
  const last = balanced.findLastIndex((line) => line.trim() !== "");
  return balanced.map((line, index) => (index === last ? line.replace(/,?\s*$/, ",") : line));
}
