import type { FoundImport, Import, ImportGrammar } from "../reader.ts";
import { resolveModule } from "./modules.ts";

const STATEMENT =
  /(?<![\w$.])(?:import|export)\s*((?:[\w$]+[\s,]+){0,3}(?:\{[^{}]*\}|\*(?:\s*as\s+[\w$]+)?)?\s*\bfrom\s*)?["']([^"'\n]+)["']/g;
const CALL =
  /(?:\b(?:const|let|var|import)\s+([\w$]+|\{[^{}]*\})\s*=\s*(?:await\s+)?)?(?<![\w$.])(?:require|import|(?:vi|jest)\.(?:importActual|requireActual))\s*\(\s*["'`]([^"'`\n$]+)["'`]\s*[,)](?:\.([\w$]+))?/g;

export const javascriptImports: ImportGrammar = {
  // An escape is skipped first, so that a quote or slash in a regular expression starts nothing.
  tokens: /\\.|\/\/.*|\/\*[\s\S]*?\*\/|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`)/g,
  read: (code: string): FoundImport[] => [
    ...[...code.matchAll(STATEMENT)].map(({ 1: clause = "", 2: specifier = "", index }) => ({
      specifier,
      names: clauseNames(clause.replace(/\s*from\s*$/, "").replace(/^type\s+/, "")),
      offset: index,
    })),
    ...[...code.matchAll(CALL)].map(({ 1: target = "", 2: specifier = "", 3: member = "*", index }) => ({
      specifier,
      names: /^[\w$]/.test(target) ? [{ imported: member, local: target }] : clauseNames(target),
      offset: index,
    })),
  ],
  resolve: (tree, path, { specifier }): string[] => resolveModule(tree, path, specifier),
};

function clauseNames(clause: string): Import["names"] {
  const [outside = "", inside = ""] = clause.split(/[{}]/);
  const split = (list: string): string[][] =>
    list
      .split(",")
      .map((entry) => entry.trim().replace(/^type\s+|^\.\.\.|\s*=.*/gs, ""))
      .filter(Boolean)
      .map((entry) => entry.split(/\s*\bas\s+|\s*:\s*/));
  return [
    ...split(outside).map(([name = "", local = name]) => ({ imported: name === "*" ? "*" : "default", local })),
    ...split(inside).map(([imported = "", local = imported]) => ({ imported, local })),
  ];
}
