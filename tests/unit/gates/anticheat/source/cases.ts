import { describe, expect, it } from "vitest";
import { loadConfig } from "../../../../../src/core/config/load.ts";
import { NO_HINTS } from "../../../../../src/core/gate.ts";
import { sourceCheats } from "../../../../../src/gates/anticheat/source/gate.ts";
import { changeOf } from "../../../../support/judge.ts";

/** Both sides of each file in one text: «this» is added and ‹this› is removed. */
export function changeFrom(files) {
  const side = (dropped, kept) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, text.replace(dropped, "").replace(kept, "") || null]),
    );
  return changeOf(side(/«[^»]*»/g, /[‹›]/g), side(/‹[^›]*›/g, /[«»]/g));
}

export async function findingsOf(change) {
  return sourceCheats(change, { config: loadConfig(change.before), moment: "commit", hints: NO_HINTS });
}

/** Runs tables of `[title, files]` by verdict. A finding of another kind, or from a file that does not parse, fails. */
export function checkCases(kind, tables, { isLineBased = false } = {}) {
  for (const [verdict, cases] of Object.entries(tables)) {
    describe(verdict, () =>
      it.each(cases)("%s", async (_, files) => {
        const findings = await findingsOf(changeFrom(files));
        const isStopped = findings.some(({ level }) => level !== "note");
        expect(isStopped ? "stopped" : findings.length > 0 ? "noted" : "passes", JSON.stringify(findings)).toBe(
          verdict,
        );
        for (const finding of findings) {
          expect(finding.kind).toBe(kind);
          expect(finding.message.includes("line-based")).toBe(isLineBased);
        }
      }),
    );
  }
}

/** Turns rows of `[title, text]` into cases that edit one file among `others`. */
export function inFile(path, rows, others = {}) {
  return rows.map(([title, text]) => [`${path}: ${title}`, { ...others, [path]: text }]);
}
