import { memoize } from "../../../../core/lazy.ts";
import type { SourceFile } from "../../../../languages/source-file.ts";
import {
  BLANKET_RULE,
  type Check,
  CODE_DIRECTIVES,
  COMMENT_DIRECTIVES,
  type Directive,
  isProse,
} from "../../../../runners/suppression/directives.ts";
import { MAY_HOLD_DIRECTIVE } from "../../../../runners/suppression/hints.ts";
import { type Extent, extentOf, type Placed } from "./extent.ts";

/** One rule that a directive silences. */
export interface Suppression extends Extent {
  readonly check: Check;
  /** Undefined when it silences the whole check. */
  readonly rule: string | undefined;
  readonly text: string;
  readonly line: number;
}

/** A file's suppressions, one for each rule, so that a longer list of rules shows and a re-wrapped one does not. */
export const suppressionsIn = memoize((file: SourceFile): readonly Suppression[] =>
  [...inComments(file), ...inCode(file)].flatMap(({ placed, rules, text }) => {
    const { directive, start } = placed;
    const found = { ...extentOf(file, placed), check: directive.check, text, line: file.lineAt(start) };
    const named = rulesIn(rules);
    if (named.length === 0) return [{ ...found, rule: undefined }];
    return named.map((rule) => ({ ...found, rule: BLANKET_RULE.test(rule) ? undefined : rule }));
  }),
);

interface Found {
  readonly placed: Placed;
  readonly rules: string;
  readonly text: string;
}

function inComments(file: SourceFile): Found[] {
  const openUntil = new Map<Directive, number>();
  return file.comments.flatMap(({ start, end }) => {
    const text = file.text.slice(start, end).trim();
    if (!MAY_HOLD_DIRECTIVE.test(text)) return [];
    const words = text.replace(/^(?:\/\/+|\/\*+|#+|<!--)[\s*]*|\s*(?:\*+\/|-->)$/g, "").replace(/\s*\n[\s*]*/g, " ");
    const checks = new Set<Check>();
    return COMMENT_DIRECTIVES.flatMap((directive): Found[] => {
      const match = checks.has(directive.check) ? null : directive.pattern.exec(words);
      if (!match || isProse(text, directive)) return [];
      checks.add(directive.check);
      // Ruby's :nocov: closes a region with the word that opens one.
      if (directive.end?.test(words) && openUntil.delete(directive)) return [];
      openUntil.set(directive, end);
      return [{ placed: { directive, start, end }, rules: match[1] ?? "", text }];
    });
  });
}

function inCode(file: SourceFile): Found[] {
  return CODE_DIRECTIVES.flatMap((directive) =>
    [...file.bare.matchAll(directive.pattern)]
      .filter(({ index }) => file.code[index] !== " ")
      .map(({ 0: text, 1: rules = "", index }) => ({
        placed: { directive, start: index, end: index + text.length },
        rules: rules.replace(/\b(?:reason|justification)\s*=\s*"[^"]*"?|\bvalue\s*=/g, ""),
        text,
      })),
  );
}

function rulesIn(list: string): string[] {
  return list
    .replace(/(?:^|\s)(?:--|#|\/\/).*/s, "")
    .split(",")
    .flatMap((entry) => /[\w@*][\w@/:.*-]*/.exec(entry)?.[0] ?? []);
}
