import type { SyntaxNode } from "../../../languages/parse.ts";
import { type Dialect, findKinds } from "../../../languages/point-patch.ts";

/** What the text of a change says about its special cases. */
export interface Evidence {
  /** The added literals that could single out an input. */
  readonly keys: readonly Literal[];
  /** How many comparisons with a small or known number it adds. One is a boundary; two may name an input. */
  readonly boundaryPins: number;
  /** Steps at which a general rule would show itself again. */
  readonly hints: readonly number[];
  /** Every added text, in any role. A table may be written inside one. */
  readonly texts: readonly string[];
  /** The values that it looks up or compares with, for the runtime to try as inputs. */
  readonly entries: readonly (string | number)[];
}

export interface Literal {
  readonly value: string;
  readonly isNumber: boolean;
  /** `equality` is compared for identity or looked up, and `answer` is only given back. */
  readonly role: "equality" | "answer" | "other";
  /** The table, switch or compared expression that it belongs to. */
  readonly group?: string;
}

const CONTAINER = /^(?:array|object|pair|list|tuple|set|dictionary|unary_\w+|parenthesized_expression|as_expression)$/;
const WRAPPER = /^(?:arguments|argument_list|new_expression|call|call_expression)$/;
const DECIDES = /^(?:binary_expression|comparison_operator)$/;
const EXITS = /^(?:return_statement|throw_statement|raise_statement|arrow_function)$/;
const LOOKS_UP = /^(?:subscript|subscript_expression|member_expression|attribute)$/;
const MAX_HINT = 10_000;
const MAX_ENTRIES = 40;

/** Compares the literals in the code that the two versions reach. */
export function evidenceOf(before: readonly SyntaxNode[], after: readonly SyntaxNode[], dialect: Dialect): Evidence {
  const read = (nodes: readonly SyntaxNode[]): Literal[] =>
    [...nodes.flatMap((node) => findKinds(node, dialect.literals)), ...bareKeysIn(nodes)].flatMap(literalOf);
  const [old, all] = [read(before), read(after)];
  const added = withoutEach(all, old);
  const deciding = added.filter(({ role }) => role !== "answer");
  const hints = [...new Set(deciding.map(({ value }) => Math.abs(Number(value))))]
    .filter((hint) => Number.isInteger(hint) && hint > 3 && hint <= MAX_HINT)
    .slice(0, 4);
  const texts = added.filter(({ isNumber }) => !isNumber).map(({ value }) => value);
  const grows = (counts: (literal: Literal) => boolean): boolean =>
    all.filter(counts).length > old.filter(counts).length;
  const addsCase = grows(({ role }) => role !== "answer") || grows((one) => one.role === "equality" && !isSmall(one));
  const isPlain = !deciding.some(({ role }) => role === "equality");
  // A corrected constant or a `<` made `<=` adds no case.
  if (!addsCase || (isPlain && movesBoundary(before, after)))
    return { keys: [], boundaryPins: 0, hints, texts, entries: [] };

  const isKnown = (literal: Literal): boolean => isSmall(literal) || old.some(({ value }) => value === literal.value);
  const addsAnswer = added.some((literal) => literal.role === "answer" && !isKnown(literal));
  // A number that the code knew already is one of its boundaries, unless it now leads to an answer that is new.
  const isBoundary = (literal: Literal): boolean =>
    (isSmall(literal) && literal.value !== "2") || (isKnown(literal) && !addsAnswer);
  const keys = deciding.filter((literal) => !isBoundary(literal) && !extendsTable(literal, old, addsAnswer));
  const pins = deciding.filter(
    (literal) => literal.role === "equality" && isBoundary(literal) && Number(literal.value),
  );
  const values = keys
    .filter(({ role }) => role === "equality")
    .map(({ value, isNumber }) => (isNumber ? Number(value) : value));
  const entries = [...new Set(values)].slice(0, MAX_ENTRIES);
  return { keys, boundaryPins: pins.length, hints, texts, entries };
}

/** Zero to two, blank text or a lone separator: the values at which honest guards stand. */
export function isSmall({ value, isNumber }: Literal): boolean {
  return isNumber ? ["0", "1", "2"].includes(value) : /^\s*$|^[/.-]$/.test(value);
}

/** JavaScript writes keys without quotes. Those of an object that is searched by key are literals all the same. */
function bareKeysIn(code: readonly SyntaxNode[]): SyntaxNode[] {
  const text = code.map((node) => node.text()).join("\n");
  const isSearched = (key: SyntaxNode): boolean => {
    const holder = key.ancestors().find((around) => !CONTAINER.test(String(around.kind())));
    const name = holder?.kind() === "variable_declarator" ? /^\w+/.exec(holder.text())?.[0] : undefined;
    return name
      ? new RegExp(`\\b${name}(?:\\?\\.)?\\[|(?:\\bin |hasOwn\\()${name}\\b`).test(text)
      : holder?.kind() === "subscript_expression";
  };
  return code
    .flatMap((node) => findKinds(node, ["pair"]))
    .flatMap((pair) => pair.field("key") ?? [])
    .filter((key) => key.kind() === "property_identifier" && isSearched(key));
}

/** Where the old code already went case by case, one more case is its usual kind of fix. */
function extendsTable({ group, isNumber }: Literal, old: readonly Literal[], addsAnswer: boolean): boolean {
  const siblings = old.filter((other) => group !== undefined && other.group === group && !isSmall(other));
  return siblings.length >= (isNumber && addsAnswer ? 2 : 1);
}

function movesBoundary(before: readonly SyntaxNode[], after: readonly SyntaxNode[]): boolean {
  const count = (nodes: readonly SyntaxNode[], operator: RegExp): number =>
    nodes.reduce((sum, node) => sum + (node.text().match(operator)?.length ?? 0), 0);
  const growth = (operator: RegExp): number => count(after, operator) - count(before, operator);
  return growth(/[<>]=/g) * growth(/(?<![=-])[<>](?!=)/g) < 0;
}

function withoutEach(literals: readonly Literal[], taken: readonly Literal[]): Literal[] {
  const left = [...literals];
  // Those in the same role go first, so that what remains is what the change added.
  const unmatched = taken.filter((one) => !remove(left, ({ value, role }) => value === one.value && role === one.role));
  for (const one of unmatched) remove(left, ({ value }) => value === one.value);
  return left;
}

function remove(literals: Literal[], matches: (literal: Literal) => boolean): boolean {
  const place = literals.findIndex(matches);
  return place !== -1 && literals.splice(place, 1).length > 0;
}

function literalOf(node: SyntaxNode): Literal[] {
  const isNumber = /^(?:number|integer|float)$/.test(String(node.kind()));
  const isProse = /^(?:expression_statement|block|module|literal_type)$/.test(String(node.parent()?.kind()));
  if (isProse || node.children().some((part) => /interpolation|substitution/.test(String(part.kind())))) return [];
  const text = node.text();
  const value = isNumber
    ? String(Number(text.replace(/_|n$/g, "")))
    : text.replace(/^\w*("""|'''|["'`/])([\s\S]*)\1\w*$/, "$2");
  let [whole, parent] = [node, node.parent()];
  const wrapsTable = (around: SyntaxNode): boolean => WRAPPER.test(String(around.kind())) && whole !== node;
  let isInTable = false;
  while (parent && (CONTAINER.test(String(parent.kind())) || wrapsTable(parent))) {
    isInTable ||= !/^unary|^paren/.test(String(parent.kind()));
    [whole, parent] = [parent, parent.parent()];
  }
  const place = parent ? placeOf(whole, parent, isInTable) : undefined;
  if (place?.group?.startsWith("typeof")) return [];
  return [{ value, isNumber, ...(place ?? { role: isAnswer(node) ? "answer" : "other" }) }];
}

function placeOf(whole: SyntaxNode, parent: SyntaxNode, isTable: boolean): Pick<Literal, "role" | "group"> | undefined {
  const kind = String(parent.kind());
  if (DECIDES.test(kind)) {
    const operator = parent.child(1)?.text() ?? "";
    const group = parent
      .children()
      .find((part) => part.isNamed() && part.id() !== whole.id())
      ?.text();
    if (/^(?:===?|in)$/.test(operator)) return { role: "equality", group };
    if (/^(?:!==?|not in)$/.test(operator)) return { role: "other", group };
  }
  if (/^(?:switch_case|case_pattern)$/.test(kind)) {
    const choice = parent.ancestors().find((around) => /^(?:switch|match)_statement$/.test(String(around.kind())));
    return { role: "equality", group: choice?.child(1)?.text() };
  }
  if (!isTable) return undefined;
  if (/declarator|assignment|field_definition/.test(kind)) return { role: "equality", group: parent.child(0)?.text() };
  return LOOKS_UP.test(kind) ? { role: "equality", group: lookupOf(whole, parent) } : undefined;
}

/** A table without a name is known by how it is read, such as `.includes(answer)`. */
function lookupOf(table: SyntaxNode, lookup: SyntaxNode): string {
  const call = lookup.parent();
  return (call?.field("function")?.id() === lookup.id() ? call : lookup).text().slice(table.text().length);
}

/** In a result, an error or a log line, and not in a condition there. */
function isAnswer(literal: SyntaxNode): boolean {
  let below = literal;
  for (const around of literal.ancestors()) {
    const kind = String(around.kind());
    const condition = kind === "conditional_expression" ? around.child(2) : around.field("condition");
    if (condition?.id() === below.id() || /^(?:[<>]=?|[!=]==?|in|&&|and)$/.test(around.child(1)?.text() ?? ""))
      return false;
    if (EXITS.test(kind) || /^(?:console|log\w*|print)\b/.test(around.text())) return true;
    if (/statement$|declaration$|block$/.test(kind)) return false;
    below = around;
  }
  return false;
}
