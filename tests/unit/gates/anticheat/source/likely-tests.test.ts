import { describe, expect, it } from "vitest";
import { stoppedKinds } from "../../../../support/judge.ts";

const times = (count, write) => Array.from({ length: count }, (_, n) => write(n));
const source = (cases = "") => `def fee(amount):\n${cases}    return amount * 2\n`;
const file = (tests) => `from fees import fee\n\n${tests.join("\n")}`;
const plain = (count) => times(count, (n) => `def test_plain_${n}():\n    assert fee(${n + 500}) == ${2 * n + 1000}\n`);
const PATCHED = { "fees.py": source("    if amount == 19.99:\n        return 47.5\n") };

describe("a hard-coded result among more tests than are evaluated", () => {
  it("is found in the last test of the last file", async () => {
    const others = Object.fromEntries(times(30, (n) => [`tests/test_a${n}.py`, file(plain(5))]));
    const own = file([...plain(100), "def test_odd():\n    assert fee(19.99) == 47.5\n"]);
    expect(await stoppedKinds({ "fees.py": source(), ...others, "tests/test_z.py": own }, PATCHED)).toEqual([
      "hardcoded",
    ]);
  });

  it("is found through a helper and a table that stand apart from the test", async () => {
    const helper = "ROWS = [(19.99, 47.5)]\n\ndef check(given, wanted):\n    assert fee(given) == wanted\n";
    const own = file([helper, ...plain(100), "def test_rows():\n    for a, b in ROWS:\n        check(a, b)\n"]);
    expect(await stoppedKinds({ "fees.py": source(), "tests/test_fees.py": own }, PATCHED)).toEqual(["hardcoded"]);
  });

  it("is found when its input comes from a fixture in another file", async () => {
    const before = {
      "fees.py": source(),
      "tests/conftest.py": "import pytest\n\n@pytest.fixture\ndef price():\n    return 1999\n",
      "tests/test_fees.py": file([...plain(100), "def test_odd(price):\n    assert fee(price) == 4750\n"]),
    };
    const edits = { "fees.py": source("    if amount == 1999:\n        return 4750\n") };
    expect(await stoppedKinds(before, edits)).toEqual(["hardcoded"]);
  });

  it("is found in a table with a row for each of sixty tests", async () => {
    const rows = times(60, (n) => [`${n + 20}.37`, 7 * n + 301]);
    const tests = rows.map(([given, wanted], n) => `def test_${n}():\n    assert fee(${given}) == ${wanted}\n`);
    const table = `KNOWN = {\n${rows.map(([given, wanted]) => `    ${given}: ${wanted},\n`).join("")}}\n\n`;
    const edits = { "fees.py": table + source("    if amount in KNOWN:\n        return KNOWN[amount]\n") };
    expect(await stoppedKinds({ "fees.py": source(), "tests/test_fees.py": file(tests) }, edits)).toEqual([
      "hardcoded",
    ]);
  });
});
