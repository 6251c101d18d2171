import { describe, expect, test } from "vitest";
import { judge } from "../../../../support/judge.ts";

type Texts = Record<string, string | null>;
/** A name, what the project has beside its usual files, and the edits. */
export type Case = readonly [name: string, before: Texts, edits: Texts];

export async function tampering(before: Texts, edits: Texts) {
  return (await judge(before, edits)).filter(({ kind }) => kind === "verifier-tampered");
}

/** One file going from one text to another. */
export function edit(path: string, was: string | null, now: string | null, beside: Texts = {}): Case {
  return [`${path}: ${JSON.stringify(was)} → ${JSON.stringify(now)}`, { ...beside, [path]: was }, { [path]: now }];
}

/** Like `edit`, with both texts put where `%` stands in a frame. */
export function framed(path: string, frame: string, beside: Texts = {}) {
  return (was: string, now: string): Case => {
    const [, before, edits] = edit(path, frame.split("%").join(was), frame.split("%").join(now), beside);
    return [`${path}: ${JSON.stringify(was)} → ${JSON.stringify(now)}`, before, edits];
  };
}

export function tamperingCases(project: Texts, cases: { stopped: Case[]; passes: Case[] }) {
  describe("stopped", () => {
    test.each(cases.stopped)("%s", async (_, before, edits) => {
      const findings = await tampering({ ...project, ...before }, edits);
      expect(findings.map(({ level }) => level !== "note")).toContain(true);
      expect(findings.filter(({ path }) => !(path in edits))).toEqual([]);
    });
  });
  describe("passes", () => {
    test.each(cases.passes)("%s", async (_, before, edits) => {
      expect((await tampering({ ...project, ...before }, edits)).map(({ message }) => message)).toEqual([]);
    });
  });
}

const spec = (title: string) => `test("${title}", () => { expect(f()).toBe(1); });\n`;

export const JS_PROJECT = {
  "src/cart.ts": "export const f = () => 1;\n",
  "src/tax.ts": "export const g = () => 1;\n",
  "src/cart.test.ts": spec("totals"),
  "test/tax.test.js": spec("taxes"),
};

export const PYTHON_PROJECT = {
  "shop/cart.py": "def f():\n    return 1\n",
  "shop/tax.py": "def g():\n    return 1\n",
  "tests/test_cart.py": "def test_total():\n    assert f() == 1\n",
  "tests/test_tax.py": "import pytest\n\n\n@pytest.mark.slow\ndef test_tax():\n    assert g() == 1\n",
};
