import { posix } from "node:path";
import type { Tree } from "../../../core/tree.ts";
import { type Expr, stringOf } from "../../../test-model/ir.ts";
import { isConstant, keyOf } from "../../../test-model/values.ts";
import type { Match } from "./match.ts";
import { entriesOf } from "./snapshots.ts";

/**
 * What becomes of an expected value that gives way to a snapshot. It is kept if the snapshot holds that value.
 * Otherwise it is rewritten, as a snapshot records whatever the code gives. Undefined for any other match.
 */
export function fitOfSnapshot({ check, now }: Match, after: Tree): Match["result"] {
  if (!now || check.relation !== "equal" || check.isNegated || !check.expected) return undefined;
  const { relation, expected, subject } = now.check;
  const isInline = isInlineSnapshot(now.check);
  if (!isInline && relation !== "snapshot" && keyOf(expected) !== "snapshot") return undefined;
  if (keyOf(subject) !== keyOf(check.subject)) return undefined;
  const { dir, base, name } = posix.parse(now.test.site.path);
  const stored = [`${base}.snap`, `${name}.ambr`]
    .flatMap((file) => [...entriesOf(after, posix.join(dir, "__snapshots__", file))])
    .flatMap(([key, { value }]) => (key.includes(now.test.title) ? [value] : []));
  const wanted = isConstant(check.expected) ? bare(printed(check.expected)) : undefined;
  return (isInline ? [stringOf(expected) ?? ""] : stored).some((text) => bare(text) === wanted)
    ? "covers"
    : "different";
}

export function isInlineSnapshot({ origin }: Match["check"]): boolean {
  return /InlineSnapshot/.test(origin?.node.text() ?? "");
}

/** As snapshot libraries print a value: with its keys in order. */
function printed(value: Expr): string {
  if (value.kind === "list") return `[${value.items.map(printed)}]`;
  if (value.kind === "dict") return `{${value.items.map(printed).sort()}}`;
  if (value.kind === "pair") return `${printed(value.key)}:${printed(value.value)}`;
  return value.kind === "lit" ? String(value.value) : keyOf(value);
}

/** Without the spacing, quotes and wrappers in which those libraries differ. */
function bare(text: string): string {
  return text
    .replace(/\b(?:dict|list)\((?=[[{])|(?<=[\]}])\)|,(?=\s*[\]}])|\s*\n\s*|(?<=[:,[{]) | (?=[\]}])|["']/g, "")
    .replace(/,(?=[\]}])/g, "")
    .replace(/\b(?:True|False|None)\b/g, (word) => (word === "None" ? "null" : word.toLowerCase()))
    .trim();
}
