import { markdownCode, markdownText } from "../../core/markdown.ts";
import { printable } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import { isSecretLike } from "../../repo/baseline/copies.ts";
import { redactSecrets } from "../../verify/run/secrets.ts";
import type { Codemap, MappedSymbol } from "./codemap.ts";
import type { SelectedFile } from "./codemap-select.ts";
import type { Failure, Place } from "./context-failures.ts";

/** How much of a file the pack holds. */
export type Shown = "whole" | "excerpts" | "outline" | "name";

/** All that a pack says beside the files' text. */
export interface TaskFacts {
  readonly task: string;
  readonly budget: number;
  readonly verifiers: readonly string[];
  readonly failures: readonly Failure[];
  readonly rules: readonly string[];
  readonly commits: readonly string[];
  readonly uncommitted: readonly string[];
  /** What the pack could not find out. */
  readonly unknowns: readonly string[];
}

export const ASKED_FOR = "asked for";
const LINES_AROUND = 6;
const MAX_SYMBOL_LINES = 150;
/** A longer file is shown in excerpts, unless it was asked for. */
const MAX_WHOLE_LINES = 80;
/** A file under this share of the best score is only named: the budget is a limit, not a goal. */
const SHOWN_SHARE = 0.4;
const MAX_EXCERPTS = 4;

/** The pack as Markdown within its budget. The facts take at most half, and the files that matter share the rest. */
export function writePack(
  facts: TaskFacts,
  files: readonly SelectedFile[],
  map: Codemap,
  tree: Tree,
): { markdown: string; shown: Map<string, Shown> } {
  const room = facts.budget * 4;
  const listing = files.map(
    ({ path, reasons }) => `- ${markdownCode(path, 300)}: ${markdownText(reasons.join("; "), 200)}`,
  );
  const bullets = (items: readonly string[]): string[] => items.map((item) => `- ${markdownText(item, 300)}`);
  let markdown = [
    `# Context\n\n${markdownText(facts.task, Math.floor(room * 0.05))}\n`,
    section(
      "Verifiers",
      facts.verifiers.map((command) => `- ${markdownCode(command, 300)}`),
      room * 0.04,
    ),
    section("Not known", bullets(facts.unknowns), room * 0.04),
    section("Failing now", facts.failures.map(failureText), room * 0.15),
    section("Rules", bullets(facts.rules), room * 0.06),
    section("Files", listing, room * 0.1),
    section("Recent commits", bullets(facts.commits), room * 0.04),
    section(
      "Uncommitted",
      facts.uncommitted.map((path) => `- ${markdownCode(path, 300)}`),
      room * 0.02,
    ),
  ].join("");
  const shown = new Map<string, Shown>();
  const places = facts.failures.flatMap((failure) => failure.places);
  const isAskedFor = ({ reasons }: SelectedFile): boolean => reasons.includes(ASKED_FOR);
  const best = Math.max(...files.filter((file) => !isAskedFor(file)).map(({ score }) => score));
  const wanted = files.filter(
    (file) => isAskedFor(file) || file.score >= best * SHOWN_SHARE || places.some(({ path }) => path === file.path),
  );
  wanted.forEach((file, index) => {
    const left = room - markdown.length;
    const weight = wanted.slice(index).reduce((sum, { score }) => sum + score, 0) || 1;
    const share = Math.min(left, (2 * left * file.score) / weight);
    const symbols = map.files.find(({ path }) => path === file.path)?.symbols ?? [];
    const text = isSecretLike(file.path) ? "" : (tree.read(file.path) ?? "");
    const forms = formsOf(
      file,
      text,
      symbols,
      places.filter(({ path }) => path === file.path),
    );
    const isLong = !isAskedFor(file) && forms.length > 1 && text.split("\n").length > MAX_WHOLE_LINES;
    const [form, body] = forms.slice(isLong ? 1 : 0).find(([, candidate]) => candidate.length <= share) ?? [];
    if (!form) return;
    shown.set(file.path, form);
    markdown += body;
  });
  return { markdown, shown };
}

/** As many items as fit, and a count of the rest. */
function section(heading: string, items: readonly string[], room: number): string {
  let text = `\n## ${heading}\n\n`;
  const rest = (count: number): string => (count > 0 ? `- and ${count} more\n` : "");
  let kept = 0;
  while (
    kept < items.length &&
    text.length + (items[kept]?.length ?? 0) + 1 + rest(items.length - kept - 1).length <= room
  )
    text += `${items[kept++]}\n`;
  return items.length > 0 ? text + rest(items.length - kept) : "";
}

function failureText({ name, file, message }: Failure): string {
  const lines = message
    .split("\n")
    .filter((line) => line.trim() && !/node_modules|node:internal|site-packages/.test(line));
  const quoted = lines.slice(0, 8).map((line) => `\n      ${printable(line).slice(0, 200)}`);
  return `- ${markdownText(name, 200)}${file ? ` in ${markdownCode(file, 300)}` : ""}\n${quoted.join("")}\n`;
}

/** The fullest first. */
function formsOf(
  file: SelectedFile,
  text: string,
  symbols: readonly MappedSymbol[],
  places: readonly Place[],
): [Shown, string][] {
  if (text.trim() === "") return [];
  const lines = text.trimEnd().split("\n");
  const block = (note: string, code: string): string => {
    const fence = "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
    return `\n## ${markdownCode(file.path, 300)}${note}\n\n${fence}\n${redactSecrets(printable(code))}\n${fence}\n`;
  };
  const small = symbols.filter(({ line, endLine }) => endLine - line < MAX_SYMBOL_LINES);
  const around = ({ line, endLine }: Place): Range => {
    const holder = endLine
      ? { line, endLine }
      : small.findLast((symbol) => symbol.line <= line && line <= symbol.endLine);
    return holder ?? { line: Math.max(1, line - LINES_AROUND), endLine: line + LINES_AROUND };
  };
  const wanted = [
    ...places.map(around),
    ...file.symbols.flatMap((name) => small.filter(({ qualifiedName }) => qualifiedName === name)),
  ];
  const excerpts = [...new Set([Math.min(wanted.length, Math.max(places.length, MAX_EXCERPTS)), 2, 1])]
    .filter((count) => count > 0 && count <= wanted.length)
    .map((count): [Shown, string] => {
      const parts = merged(wanted.slice(0, count)).map(({ line, endLine }) =>
        block(` lines ${line}-${Math.min(endLine, lines.length)}`, lines.slice(line - 1, endLine).join("\n")),
      );
      return ["excerpts", parts.join("")];
    });
  const outline = symbols.map(({ line, kind, qualifiedName }) => `${line}: ${kind} ${qualifiedName}`).join("\n");
  return [
    ["whole", block("", lines.join("\n"))],
    ...excerpts,
    ...(outline ? [["outline", block(" outline", outline)] as [Shown, string]] : []),
  ];
}

type Range = Pick<MappedSymbol, "line" | "endLine">;

function merged(ranges: readonly Range[]): Range[] {
  const result: Range[] = [];
  for (const { line, endLine } of ranges.toSorted((one, other) => one.line - other.line)) {
    const last = result.at(-1);
    if (last && line <= last.endLine + 3)
      result[result.length - 1] = { line: last.line, endLine: Math.max(endLine, last.endLine) };
    else result.push({ line, endLine });
  }
  return result;
}
