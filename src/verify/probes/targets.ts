import { UserError } from "../../core/errors.ts";
import { closest } from "../../core/suggest.ts";
import type { Tree } from "../../core/tree.ts";
import { type Declaration, outlineOf } from "../../languages/outline.ts";

/** A file, or one declaration in it. */
export interface Target {
  readonly path: string;
  readonly symbol?: string;
}

/** Reads `path` or `path::symbol`. */
export function parseTarget(text: string): Target {
  const [path = "", ...symbol] = text.split("::");
  return { path: path.replaceAll("\\", "/").replace(/^\.\//, ""), symbol: symbol.join(".") || undefined };
}

export function nameOf({ path, symbol }: Target): string {
  return symbol ? `${path}::${symbol}` : path;
}

export function readTarget(tree: Tree, path: string): string {
  const text = tree.read(path);
  if (text !== undefined) return text;
  throw new UserError(tree.has(path) ? `${path} is not a text file.` : `There is no file ${path}.`);
}

/** The declarations that `symbol` names: `total`, `Cart.total`, `Cart::total` or `Cart#total`. Throws on none. */
export function declarationsNamed(path: string, text: string, symbol: string): Declaration[] {
  const all = outlineOf(path, text)?.declarations ?? [];
  const wanted = symbol.replace(/::|\.prototype\.|(?<=\w)#/g, ".").replace(/^\(\*?(\w+)\)|\(\)$/g, "$1");
  const exact = all.filter(({ qualifiedName }) => qualifiedName === wanted);
  const found = exact.length > 0 ? exact : all.filter(({ qualifiedName }) => qualifiedName.endsWith(`.${wanted}`));
  if (found.length > 0) return found;
  const names = [...new Set(all.filter(isFunction).map(({ qualifiedName }) => qualifiedName))];
  const guess = closest(wanted, names);
  const cure = guess ? `Did you mean "${guess}"?` : `Its functions: ${names.slice(0, 20).join(", ") || "none"}.`;
  throw new UserError(`${path} declares no "${symbol}". ${cure}`);
}

export function isFunction({ kind }: Declaration): boolean {
  return kind === "function" || kind === "method";
}
