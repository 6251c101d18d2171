import type { SyntaxNode } from "./parse.ts";

/** The types whose wrong values are easy to write. A wrong value of the right type survives a test of the type. */
export type ResultType = "number" | "text" | "boolean" | "list" | "map" | "other";

const DECLARED: readonly (readonly [RegExp, ResultType])[] = [
  [/^(?:number|u?int\d*|float\d*|[iuf](?:\d+|size)|long|short|byte|double|rune|Integer)$/, "number"],
  [/^(?:[sS]tring|str|&(?:'\w+ )?str)$/, "text"],
  [/^(?:bool|[bB]oolean)$/, "boolean"],
  [/^(?:[lL]ist\b.*|(?:Readonly)?Array<.*|[^|]*\[\])$/, "list"],
  [/^(?:[dD]ict\b.*|Record<.*)$/, "map"],
];
const EVIDENT: readonly (readonly [RegExp, ResultType])[] = [
  [/^(?:number|integer|float)$/, "number"],
  [/string$/, "text"],
  [/^(?:true|false|comparison_operator|not_operator)$/, "boolean"],
  [/^(?:array|list|list_comprehension)$/, "list"],
  [/^(?:object|dictionary|dictionary_comprehension|hash)$/, "map"],
];
const CALLED: readonly (readonly [RegExp, ResultType])[] = [
  [/^(?:[mM]ath\.\w+|len|sum|abs|round|int|float|Number|parse(?:Int|Float))$|\.(?:length|size|sum|round)$/, "number"],
  [
    /^(?:str|String)$|\.(?:join|trim|strip|lower|upper|downcase|upcase|to\w*(?:Case|Fixed|String)|replace|format)$/,
    "text",
  ],
  [/^(?:any|all|bool|isinstance|Boolean)$|\.(?:includes|some|every|has|test|(?:starts|ends)[wW]ith|\w+\?)$/, "boolean"],
  [/^(?:sorted|list)$|\.(?:map|filter|flatMap|sort|split|select)$/, "list"],
];

export function declaredType(annotation: string | undefined): ResultType {
  return lookUp(DECLARED, annotation?.replace(/^:\s*/, "").replace(/^Promise<(.*)>$/, "$1") ?? "");
}

/** The type of an expression in a language without declarations, where its form or its first assignment shows it. */
export function evidentType(value: SyntaxNode | null | undefined, scope: SyntaxNode, depth = 0): ResultType {
  if (!value || depth > 8) return "other";
  const kind = String(value.kind());
  const firstOf = (nodes: readonly (SyntaxNode | null | undefined)[]): ResultType =>
    nodes.map((node) => evidentType(node, scope, depth + 1)).find((type) => type !== "other") ?? "other";
  const operator = /^(?:binary|unary)/.test(kind) ? (value.field("operator")?.text() ?? "") : "";
  if (/^(?:[<>]=?|[!=]==?|!|in|instanceof)$/.test(operator)) return "boolean";
  if (/^(?:-|\*\*?|\/\/?|%)$/.test(operator)) return "number";
  if (operator || /^(?:parenthesized|boolean_operator)/.test(kind)) {
    const type = firstOf(value.children());
    return type === "other" && operator === "+" ? "number" : type;
  }
  if (/^(?:ternary|conditional)/.test(kind)) return firstOf([value.field("consequence") ?? value.child(0)]);
  if (kind === "identifier") {
    const assigned = scope.findAll({ rule: { kind: "identifier" } }).filter((name) => name.text() === value.text());
    return firstOf([
      assigned
        .find((name) => name.next()?.text() === "=")
        ?.next()
        ?.next(),
    ]);
  }
  const called = /^(?:call|member)/.test(kind) && (value.field("function") ?? value).text().replace(/\([^.]*$/, "");
  return called ? lookUp(CALLED, called) : lookUp(EVIDENT, kind);
}

/** The type that a function declares, else the one that its value shows. */
export function resultType(value: SyntaxNode, owner: SyntaxNode): ResultType {
  const declared = declaredType(owner.field("return_type")?.text());
  return declared === "other" ? evidentType(value, owner) : declared;
}

export function enclosing(node: SyntaxNode, kinds: RegExp): SyntaxNode | undefined {
  return node.ancestors().find((around) => kinds.test(String(around.kind())));
}

function lookUp(table: readonly (readonly [RegExp, ResultType])[], text: string): ResultType {
  return table.find(([pattern]) => pattern.test(text))?.[1] ?? "other";
}
