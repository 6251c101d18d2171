import { isTestPath } from "../../core/file-roles.ts";
import { type Language, languageOf } from "../../languages/registry.ts";

/** A runner's results have to be matched with thousands of files, which is too many to parse. */
const DEFINITIONS: Record<Language, RegExp> = {
  javascript:
    /(?:^|[^\w.]|\bt\.)(?:it|test|specify)(?:\.\w+)*\(\s*(?<quote>["'`])(?<title>(?:\\.|[^\\\n])*?)\k<quote>\s*[,)]/gm,
  python: /^[ \t]*(?:async )?def (?<title>test\w*)\(/gm,
  go: /^func (?<title>(?:Test(?!Main\b)|Fuzz|Example)\w*)\(/gm,
  rust: /#\[(?:\w+::)*(?:rs)?test\b[^\]]*\]\s*(?:#\[[^\]]*\]\s*)*(?:pub )?(?:async )?fn (?<title>\w+)/g,
  ruby: /^[ \t]*(?:def (?<name>test_\w+)|(?:it|test|specify|scenario)[ (]\s*(?<quote>["'])(?<title>.*?)\k<quote>)/gm,
  java: /@(?:Parameterized|Repeated)?Test\b[^{;]{0,400}?\bvoid (?<title>\w+)\(/g,
};

export function mayDefineTests(path: string): boolean {
  if (!/test|spec|e2e|cy\.|IT\.|\.rs$/i.test(path)) return false;
  const language = languageOf(path);
  return language === "rust" || (language !== undefined && isTestPath(path));
}

/** The names of the tests that a file seems to define, in the form of `nameKey`. */
export function definedTests(path: string, text: string): string[] {
  const language = languageOf(path);
  if (!language) return [];
  const titles = [...text.matchAll(DEFINITIONS[language])].map(({ groups }) => groups?.title ?? groups?.name ?? "");
  return titles.filter((title) => !/[$#]\{/.test(title)).map((title) => nameKey(title.replace(/\\(.)/g, "$1")));
}

/** A title without what runners add to it: parameters, minitest's prefix and number, and `_` for a space. */
export function nameKey(title: string): string {
  if (!/[_[(]|\s\s|[^\S ]/.test(title)) return title.trim();
  return title
    .replace(/^(\w+)(?:\[.*\]|\(.*\)(?:\[.*\])?| [[(].*[\])])$/s, "$1")
    .replace(/^test_(?:\d{4}_)?/, "")
    .replace(/[\s_]+/g, " ")
    .trim();
}
