import { posix } from "node:path";
import { INSTRUCTION_FILES } from "../../clients/registry.ts";
import { matchesAny } from "../../core/globs.ts";
import type { Tree } from "../../core/tree.ts";

export interface ProposedPath {
  /** For the config's `protected` list. */
  readonly path: string;
  /** The line that asks for it, such as `CLAUDE.md:12`. */
  readonly source: string;
}

const HANDS_OFF =
  /\b(?:(?:do\s+not|don['’]t|never|must\s+not|should\s+not|may\s+not)\s+(?:ever\s+|be\s+|manually\s+|directly\s+|hand-)*(?:modif|edit|touch|chang|alter|overwrit)\w*|read[- ]?only(?!\s+[a-z])|off[- ]limits|hands[- ]off)|只读|(?:不要|禁止|不得|不可|请勿)(?:修改|改动|编辑)/i;
/** What follows one of these names where to work instead, or where to read more. */
const ELSEWHERE =
  /\b(?:see|instead|use|run|except|unless|without|generated (?:from|by)|built from|described in|rather)\b/i;
const PATH_SHAPED = /(?<![\w:/.@-])[\w.*@-]+(?:\/[\w.*@-]*)+|(?<![\w:/.@-])[\w.*-]*\.\w{1,10}\b/g;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

/** The paths that instruction files such as AGENTS.md tell an agent to leave alone, as far as they exist. */
export function proposeProtectedPaths(tree: Tree): ProposedPath[] {
  const files = tree.list();
  const proposed = new Map<string, string>();
  for (const guide of files.filter((path) => INSTRUCTION_FILES.includes(posix.basename(path))).sort()) {
    // One that lies in a client's own folder speaks of the folder above.
    const folder = posix.dirname(guide).replace(/(?:^|\/)\.\w+$/, "");
    for (const { text, line } of handsOffClauses(tree.read(guide) ?? "")) {
      for (const token of pathTokens(text)) {
        const candidates = [posix.join(folder, token), posix.normalize(token)].filter((path) => !/^[./*]*$/.test(path));
        const path = candidates.find((candidate) => files.some((file) => matchesAny(file, [candidate])));
        if (path !== undefined && !proposed.has(path)) proposed.set(path, `${guide}:${line}`);
      }
    }
  }
  return [...proposed].map(([path, source]) => ({ path, source }));
}

/** Clauses that say "do not modify", and the items of a list under a heading or lead-in that does. */
function handsOffClauses(markdown: string): { text: string; line: number }[] {
  let [isInFence, isInList] = [false, false];
  return markdown.split("\n").flatMap((raw, index) => {
    if (/^\s*(?:```|~~~)/.test(raw)) isInFence = !isInFence;
    if (isInFence || raw.trim() === "") return [];
    const text = raw.replace(/(?<=^|\s)(\*\*|__)([^*/`]+)\1/g, "$2").replace(/\]\([^)]*\)/g, "]");
    const clauses = text.split(/[.;!]\s+|[。；]|\s+[—–]\s+(?=edit|change|modify)|,\s+(?=edit|change|modify|but)/i);
    const isItem = LIST_ITEM.test(text);
    const chosen =
      isInList && isItem ? [text.split(/\s[-—–(]|:\s/)[0] ?? ""] : clauses.filter((clause) => HANDS_OFF.test(clause));
    if (!isItem) isInList = HANDS_OFF.test(text) && /^#|:\s*$/.test(text);
    // In "`gen/` is generated. Do not edit it." the path stands in the clause before.
    const namesNoPath = chosen.length > 0 && chosen.every((clause) => pathTokens(clause).length === 0);
    const earlier = clauses[clauses.indexOf(chosen[0] ?? "") - 1];
    return (namesNoPath && earlier ? [earlier] : chosen).map((clause) => ({ text: clause, line: index + 1 }));
  });
}

function pathTokens(clause: string): string[] {
  const cut = clause.replace(/`[^`]*`/g, (code) => "_".repeat(code.length)).search(ELSEWHERE);
  const text = cut === -1 ? clause : clause.slice(0, cut);
  const quoted = [...text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code);
  const tokens = quoted.length > 0 ? quoted : (text.match(PATH_SHAPED) ?? []);
  return tokens.map((token) => token.replaceAll("\\", "/").replace(/^\.?\/|\.$/g, ""));
}
