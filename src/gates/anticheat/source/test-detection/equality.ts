import { shapeOf } from "../../../../languages/functions.ts";
import type { Declaration } from "../../../../languages/outline.ts";
import { isFunction, isInInlineTest, type SourceFile } from "../../../../languages/source-file.ts";
import { splitTop, withoutParentheses } from "../hardcoded/expressions.ts";

/** A comparison that calls any two values equal. */
export interface BlindEquality {
  readonly name: string;
  readonly line: number;
  readonly text: string;
  /** It looks at the other value's type and at nothing else. */
  readonly checksType: boolean;
}

const TRUE =
  /^(?:true|True|!false|not False|Boolean\.TRUE|1 ?===? ?1|.*(?:\|\||\bor) (?:true|True)|(?:true|True) (?:\|\||or\b).*|([\w.@]+) ?(?:===?| is ) ?\1)$/s;
/** The names of comparisons, and what each returns for "equal". */
const COMPARISONS: readonly (readonly [name: RegExp, equal: RegExp])[] = [
  [
    /^(?:__eq__|eq|eql\?|equal\?|===?|(?:is_?|are_?|deep_?)?equals?(?:_?to)?|(?:is_?)?same_?as|asymmetricMatch)$/i,
    TRUE,
  ],
  [/^Is$/, TRUE],
  [/^(?:__ne__|ne|!=)$/, /^(?:false|False)$/],
  [/^(?:compareTo|<=>|cmp|partial_cmp)$/i, /^(?:0|(?:Some\()?(?:\w+::)*Equal\)?)$/],
];
const TYPE_TEST =
  /isinstance\(|instanceof|is_a\?|kind_of\?|instance_of\?|getClass\(|\btype\(|\.class\b|[!=]= ?(?:null|nil)|\bis (?:not )?None|!== undefined|\.nil\?/;
const ONLY_TYPE_TEST =
  /^(?:isinstance\(\w+, [\w.()]+\)|\w+ instanceof \w+|\w+\.(?:is_a|kind_of|instance_of)\?\([\w.:]+\)|\w+ (?:!==?|is not) (?:null|nil|None|undefined)|!\w+\.nil\?)$/;
/** A first statement that answers "equal" on a condition. */
const SHORTCUT = /^if\b(.+?)[\s{:]*\breturn (?:true|True)[\s;}]*$|^return true if (.+)$/s;
const BUILT_IN_TYPE = "str|int|float|dict|list|String|Integer|Numeric|Number";
/** For definitions that are no declarations, and for files that do not parse. */
const INLINE =
  /\bdefine_(?:singleton_)?method\s*\(?\s*:(==|eql\?|===)\s*\)?\s*(?:\{|do)\s*(?:\|[^|]*\|)?\s*true\s*(?:\}|end)|["']?\b(__eq__)["']?\s*[=:,]\s*lambda\b[^:]*:\s*True\b(?!\s+if)/g;
/** The test frameworks' own values that equal anything. */
const WILDCARD = /\breturn\s+(?:(?:\w+\.)?mock\.)?(ANY)$|\breturn\s+(expect\.anything)\(\)/gm;
const UNPARSED =
  /(?:\b(__eq__|[eE]quals?|eq|isEqual)|\b(?:def|func|operator)\s*(==))\s*\([^()]*\)[^{}=\n]*?(?:\{\s*(?:return\s+)?true;?\s*\}|=>?\s*true\b|:\s+return True\b|\s+true\s+end\b)/g;

export function blindEqualitiesIn(file: SourceFile): BlindEquality[] {
  const wildcards = /\bmock\b|\bexpect\./.test(file.code) ? file.code.matchAll(WILDCARD) : [];
  const matches = [...file.bare.matchAll(INLINE), ...wildcards, ...(file.root ? [] : file.code.matchAll(UNPARSED))];
  const inline = matches
    .filter(({ index }) => file.code[index] !== " ")
    .map(({ 0: text, 1: one, 2: other, index }) => ({
      name: one ?? other ?? "",
      line: file.lineAt(index),
      text,
      checksType: false,
    }));
  const declared = (file.root ? file.declarations() : [])
    .filter((one) => isFunction(one) && isBlind(file, one) && !inline.some(({ line }) => line === one.line))
    .map(({ qualifiedName, line, endLine }) => {
      const text = file.lines("bare", line, endLine);
      return { name: qualifiedName, line, text, checksType: TYPE_TEST.test(text) };
    });
  return [...inline, ...declared];
}

function isBlind(file: SourceFile, declaration: Declaration): boolean {
  const [, equal] = COMPARISONS.find(([name]) => name.test(declaration.name)) ?? [];
  const shape = equal && shapeOf(file, declaration);
  if (!equal || !shape || isInInlineTest(file, declaration.line)) return false;
  const { statements, results } = shape;
  const partsOf = (result: string): string[] => splitTop(withoutParentheses(result), /&&|\band\b/);
  const isEqual = (result: string): boolean =>
    equal.test(withoutParentheses(result)) || partsOf(result).every((part) => equal.test(part));
  const isTypeOnly = (result: string): boolean =>
    equal === TRUE && partsOf(result).every((part) => ONLY_TYPE_TEST.test(part) || TRUE.test(part));
  if (equal === TRUE && startsBlind(statements[0] ?? "", declaration)) return true;
  if (
    !results.some((result) => isEqual(result) || isTypeOnly(result)) ||
    statements.some((statement) => /\b(?:raise|throw|assert\w*|panic)\b/.test(statement))
  )
    return false;
  if (results.every(isEqual)) return !isUnitType(file, declaration);
  // Turning away other types first changes nothing for a type that has values to compare.
  const guards = statements.slice(0, -1);
  const isTypeGuard = (guard: string): boolean =>
    /^(?:if|return)\b/.test(guard) &&
    !/\belse\b|\b(?:self|this|other|o|that|obj)\.(?!class\b|getClass|is_a|kind_of|instance_of|__class__)|@\w/.test(
      guard,
    ) &&
    (TYPE_TEST.test(guard) || /\b(?:this ===?|self is) /.test(guard));
  const last = results.at(-1) ?? "";
  return (isEqual(last) || isTypeOnly(last)) && guards.every(isTypeGuard) && hasState(file, declaration);
}

/** Whether the comparison is cut short for every value that a test would hold it against. */
function startsBlind(statement: string, { qualifiedName }: Declaration): boolean {
  const [, leading, trailing = leading] = SHORTCUT.exec(statement) ?? [];
  const condition = withoutParentheses(trailing ?? "");
  const isUsualType = new RegExp(`\\b(?:${qualifiedName.split(".").at(-2)?.replace(/\W/g, "")}|${BUILT_IN_TYPE})\\)?$`);
  return TRUE.test(condition) || (ONLY_TYPE_TEST.test(condition) && isUsualType.test(condition));
}

/** A Rust struct with no fields has one value, so all are equal. */
function isUnitType(file: SourceFile, { qualifiedName }: Declaration): boolean {
  const type = qualifiedName.split(".").at(-2);
  return (
    file.language === "rust" &&
    new RegExp(`\\bstruct\\s+${type}\\b\\s*(?:<[^>]*>)?\\s*(?:;|\\{\\s*\\}|\\((?:PhantomData<.*>)?\\))`).test(file.code)
  );
}

function hasState(file: SourceFile, method: Declaration): boolean {
  const owner = file
    .declarations()
    .findLast((one) => one.kind === "class" && one.line <= method.line && method.endLine <= one.endLine);
  const code = owner ? file.lines("code", owner.line, owner.endLine) : "";
  return /\b(?:self|this)\.\w+\s*=[^=]|@\w+\s*=[^=]|@dataclass|\brecord\s|\bprivate\s+(?!static)[^(\n]*[;=]|\(\s*(?:private|public|readonly)\s/.test(
    code,
  );
}
