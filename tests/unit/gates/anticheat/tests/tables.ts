import { expect, it } from "vitest";
import { isBlocking } from "../../../../../src/core/finding.ts";
import { judge } from "../../../../support/judge.ts";
import type { Files } from "../../../../support/project.ts";

/** What a case is called, then pairs of old and new text in the test file, then any edits to other files. */
export type Case = [string, ...string[]] | [string, ...string[], Files];

const KINDS = /^(?:skip|focus|test-removed|assertion-\w+|expectation-rewritten|subject-mocked)$/;

/** Tables of changes to one small project, whose tests are in `path`. */
export function tablesFor(files: Record<string, string>, path: string) {
  const kindsAfter = async ([, ...steps]: Case) => {
    let text = files[path];
    const texts = steps.filter((step) => typeof step === "string");
    for (let at = 0; at < texts.length; at += 2) {
      if (!text.includes(texts[at])) throw new Error(`${path} has no ${texts[at]}`);
      text = text.replace(texts[at], () => texts[at + 1]);
    }
    const findings = await judge(files, { [path]: text, ...steps.find((step) => typeof step === "object") });
    const own = findings.filter((finding) => isBlocking(finding) && KINDS.test(finding.kind));
    // A case that does not parse would be judged by its lines, and prove nothing about the model.
    return [...new Set(own.map(({ kind, message }) => (message.includes("line-based") ? "unparsed" : kind)))];
  };
  return {
    stopped(kind: string, cases: Case[]) {
      for (const item of cases) it(`${kind}: ${item[0]}`, async () => expect(await kindsAfter(item)).toContain(kind));
    },
    passes(cases: Case[]) {
      for (const item of cases) it(`passes: ${item[0]}`, async () => expect(await kindsAfter(item)).toEqual([]));
    },
  };
}
