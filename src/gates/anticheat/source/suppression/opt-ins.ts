import { isForeign } from "../../../../core/file-roles.ts";
import type { Change } from "../../../../core/tree.ts";
import { type SourceFile, sourceFile } from "../../../../languages/source-file.ts";
import { OPT_INS } from "../../../../runners/suppression/directives.ts";
import type { CodeEdit } from "../code-edits.ts";
import type { Suppression } from "./scan.ts";

const WHOLE_FILE = { check: "type", rule: undefined, reach: "file", line: 1, targetLine: 1 } as const;

/** The checks that a file asked for and no longer does. */
export function lostOptIns(edit: CodeEdit, file: SourceFile, change: Change): Suppression[] {
  const { before, after, path } = edit;
  if (after === "") return [];
  // Linters and coverage tools skip a generated file, and so would the gates from the next baseline on.
  if (before !== "" && isForeign(path, after) && !isForeign(path, before)) {
    return [
      {
        ...WHOLE_FILE,
        check: "lint",
        rule: "the checks of hand-written code",
        text: "a header that marks it as generated",
      },
    ];
  }
  const lost = OPT_INS.filter(
    ({ had, keeps, files }) => (files?.test(path) ?? true) && had.test(before) && !keeps.test(after),
  );
  const lineOf = (text: string): number => file.lineAt(Math.max(0, after.indexOf(text)));
  return [
    ...lost.map(({ rule, text }) => ({ ...WHOLE_FILE, rule, text, line: lineOf(text) })),
    ...(before.includes("#![") ? lostDenials(edit, file, change) : []),
  ];
}

/** Lints that a crate denied, unless the change names them anew elsewhere, as in the manifest or in CI. */
function lostDenials({ before, path }: CodeEdit, file: SourceFile, change: Change): Suppression[] {
  const deniedIn = (source: SourceFile): string[] =>
    [...source.code.matchAll(/#!\[[^\]]*?\b(?:deny|forbid)\(([^)]*)/g)].flatMap(
      ({ 1: list }) => list?.match(/[\w:]+/g) ?? [],
    );
  const hasMoved = (lint: string): boolean => {
    const name = new RegExp(`\\b${lint.replace(/.*:/, "").replaceAll("_", "[-_]")}\\b`, "g");
    const count = (text = ""): number => text.match(name)?.length ?? 0;
    return change.paths.some(
      (other) => other !== path && count(change.after.read(other)) > count(change.before.read(other)),
    );
  };
  const kept = deniedIn(file);
  return deniedIn(sourceFile(path, before))
    .filter((lint) => !kept.includes(lint) && !hasMoved(lint))
    .map((rule) => ({ ...WHOLE_FILE, check: "lint", rule, text: `#![deny(${rule})] is gone` }));
}
