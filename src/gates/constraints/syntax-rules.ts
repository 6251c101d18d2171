import type { NapiConfig } from "@ast-grep/napi";
import type { Constraint } from "../../core/config/constraints.ts";
import { messageOf, UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { hasSyntaxError, parseSource, type SyntaxNode } from "../../languages/parse.ts";
import { languageOf } from "../../languages/registry.ts";
import type { Match } from "../added-matches.ts";

const SAMPLE_PATHS = {
  javascript: "a.tsx",
  typescript: "a.ts",
  python: "a.py",
  go: "a.go",
  rust: "a.rs",
  ruby: "a.rb",
  java: "a.java",
};

/** Where a constraint's ast-grep rule matches. JavaScript and TypeScript rules each cover both. */
export function ruleMatches(constraint: Constraint, place: string, path: string, text: string): Match[] {
  if (languageOf(path) !== languageOf(samplePath(constraint))) return [];
  requireValidRule(constraint, place);
  const root = parseSource(path, text);
  try {
    return (root?.findAll(configOf(constraint)) ?? []).map((node) => ({
      line: node.range().start.line + 1,
      excerpt: node.text(),
    }));
  } catch {
    // A valid rule can name a kind that only the other JavaScript grammar has, such as a JSX element.
    return [];
  }
}

/** Throws a UserError that names the constraint and ast-grep's own reason. */
export function requireValidRule(constraint: Constraint, place: string): void {
  const path = samplePath(constraint);
  const config = configOf(constraint);
  const fault = (reason: string): UserError =>
    new UserError(`${place}.rule is not a valid ast-grep rule for ${constraint.language}: ${reason}`);
  try {
    parseSource(path, "")?.findAll(config);
  } catch (error) {
    throw fault(oneLine(messageOf(error).replaceAll("|->", " "), 300));
  }
  const { pattern } = config.rule;
  if (typeof pattern === "string" && isUnparsable(path, pattern))
    throw fault(`"${oneLine(pattern)}" does not parse as code.`);
}

/** ast-grep accepts such a pattern, and it then never matches. */
function isUnparsable(path: string, pattern: string): boolean {
  const spellings = ["x", ""].map((many) => pattern.replace(/\$\$\$\w*/g, many).replace(/\$+(?=[A-Z_])/g, "x"));
  const roots = spellings
    .flatMap((code) => [code, `${code};`, `class X { ${code} }`])
    .map((code) => parseSource(path, `${code}\n`));
  return roots.every((root: SyntaxNode | undefined) => root !== undefined && hasSyntaxError(root));
}

/** A rule may be a bare pattern, a rule object, or a whole ast-grep config with `rule`, `constraints` and `utils`. */
function configOf({ rule = "" }: Constraint): NapiConfig {
  if (typeof rule === "string") return { rule: { pattern: rule } };
  return ("rule" in rule ? rule : { rule }) as unknown as NapiConfig;
}

function samplePath({ language = "javascript" }: Constraint): string {
  return SAMPLE_PATHS[language];
}
