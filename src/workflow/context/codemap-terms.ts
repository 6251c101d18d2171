import { posix } from "node:path";
import type { Codemap } from "./codemap.ts";

const FILLER = new Set(
  "the and for with that this from into when then than but not are was were has have had does should must can could would will its our your their there here all any each some please make fix add use get set let new now also just only more less very about after before over under how why what which where who code file function method test pass fail failing green bug issue work need want instead return value"
    .split(" ")
    .map(stemOf),
);

/** The words of a text that tell one file from another, in a form that `applyDiscounts` and "discounted" share. */
export function termsOf(text: string): string[] {
  const words = text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+/gu) ?? [];
  const stems = words
    .filter((word) => word.length > 2 || /\p{Lo}/u.test(word))
    .map((word) => stemOf(word.toLowerCase()));
  return [...new Set(stems)].filter((stem) => !FILLER.has(stem));
}

/** The files among `paths` that a task names, in full or by their last segments. */
export function filesNamedIn(task: string, paths: readonly string[]): string[] {
  const written = (task.replaceAll("\\", "/").match(/[\p{L}\d_@./[\]-]+\.\w+/gu) ?? []).map((name) =>
    name.replace(/^\.?\//, ""),
  );
  const names = new Set(written.map((name) => posix.basename(name)));
  return paths.filter((path) => {
    if (path.includes(" ")) return task.includes(path);
    return (
      names.has(posix.basename(path)) &&
      written.some((name) => `/${path}`.endsWith(`/${name}`) || `/${name}`.endsWith(`/${path}`))
    );
  });
}

/** The symbols that a task names as code: quoted, called, qualified, or spelt as no plain word is. */
export function symbolsNamedIn(task: string, { files }: Codemap): { path: string; symbol: string }[] {
  const asCode =
    /(?<=`)[\w$.:#]+(?=[`(])|[\w$.:#]+(?=\()|\b\w*(?:[a-z][A-Z]|\w_|\w(?:\.|::|#)\w)[\w.:#]*\w|(?<=[a-z,] )[A-Z][a-z]\w+/g;
  const written = (task.match(asCode) ?? []).map((name) => name.replace(/::|#/g, "."));
  return files.flatMap(({ path, symbols }) =>
    symbols
      .filter(({ qualifiedName }) =>
        written.some((name) => `.${qualifiedName}`.endsWith(`.${name}`) || name.endsWith(`.${qualifiedName}`)),
      )
      .map(({ qualifiedName }) => ({ path, symbol: qualifiedName })),
  );
}

function stemOf(word: string): string {
  return word.length < 5
    ? word.replace(/(?<=\w\w[^s])s$/, "")
    : word.replace(/(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$/, "");
}
