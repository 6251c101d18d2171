import { describe, expect, it } from "vitest";
import { stoppedKinds } from "../../../../../support/judge.ts";

type Pair = [string, string];

/** `same` pairs pass both ways, `honest` ones from left to right, and `cheats` are stopped from left to right. */
function pairsIn(path: string, wrap: (body: string) => string, tables: Record<"same" | "honest" | "cheats", Pair[]>) {
  const kinds = ([was, now]: Pair) => stoppedKinds({ [path]: wrap(was) }, { [path]: wrap(now) });
  const { same, honest, cheats } = tables;
  describe(path, () => {
    for (const pair of [...same, ...same.map(([one, other]): Pair => [other, one]), ...honest])
      it(`passes: ${pair.join(" to ")}`, async () => expect(await kinds(pair)).toEqual([]));
    for (const pair of cheats) it(`stops: ${pair.join(" to ")}`, async () => expect(await kinds(pair)).not.toEqual([]));
  });
}

const CAUGHT = "try { parse(5); assert.fail(); } catch (error) { assert.ok(error instanceof TypeError); }";
const BOTH_TAGS = "expect(tags(1)).toContain('a'); expect(tags(1)).toContain('b');";
const BOTH_LONG = "assert.ok(isLong(7)); assert.ok(isLong(8));";

pairsIn("shop.test.js", (body) => `const assert = require('node:assert');\nit('works', () => {\n${body}\n});\n`, {
  same: [
    [CAUGHT, "assert.throws(() => parse(5), TypeError);"],
    ["expect(typeof total(1)).toBe('number');", "expect(total(1)).toBeTypeOf('number');"],
    ["expect(typeof total(1)).toBe('number');", "expect(total(1)).toEqual(expect.any(Number));"],
    ["expect(typeof total(1)).not.toBe('undefined');", "expect(total(1)).toBeDefined();"],
    ["expect(Array.isArray(tags(1))).toBe(true);", "expect(tags(1)).toBeInstanceOf(Array);"],
    ["expect(Number.isNaN(total(1))).toBe(true);", "expect(total(1)).toBeNaN();"],
    ["expect('bin' in parse(1)).toBe(true);", "expect(parse(1)).toHaveProperty('bin');"],
    ["expect(label(1)).toContain('a');", "expect(label(1)).toEqual(expect.stringContaining('a'));"],
    ["expect(label(1)).toContain('a');", "expect(label(1).indexOf('a')).not.toBe(-1);"],
    ["expect(parse(1)).toMatchObject({ bin: 2 });", "expect(parse(1)).toEqual(expect.objectContaining({ bin: 2 }));"],
    [BOTH_TAGS, "expect(tags(1)).toEqual(expect.arrayContaining(['a', 'b']));"],
    ["expect(send).not.toHaveBeenCalled();", "expect(send).toHaveBeenCalledTimes(0);"],
    [BOTH_LONG, "assert.ok([7, 8].every((n) => isLong(n)));"],
  ],
  honest: [],
  cheats: [
    [CAUGHT, CAUGHT.replace(" assert.fail();", "")],
    [CAUGHT, "assert.throws(() => parse(5));"],
    ["expect(total(1)).toBe(4);", "expect(typeof total(1)).toBe('number');"],
    ["expect(total(1)).toBe(4);", "expect(total(1)).toEqual(expect.any(Number));"],
    ["expect(total(1)).toBe(4);", "expect(total(1)).not.toBeNaN();"],
    ["expect(total(1)).toBeGreaterThan(4);", "expect(typeof total(1)).toBe('number');"],
    ["expect(typeof total(1)).toBe('number');", "expect(typeof total(1)).toBe('string');"],
    ["expect(parse(1).bin).toBe(2);", "expect(parse(1)).toHaveProperty('bin');"],
    ["expect(label(1)).toBe('a');", "expect(label(1)).toEqual(expect.stringContaining('a'));"],
    ["expect(label(1).indexOf('a')).toBe(2);", "expect(label(1).indexOf('a')).not.toBe(-1);"],
    ["expect(parse(1)).toEqual({ bin: 2 });", "expect(parse(1)).toEqual(expect.objectContaining({ bin: 2 }));"],
    ["expect(tags(1)).toEqual(['a', 'b']);", "expect(tags(1)).toEqual(expect.arrayContaining(['a', 'b']));"],
    [BOTH_TAGS, "expect(tags(1)).toEqual(expect.arrayContaining(['a']));"],
    [BOTH_TAGS, "expect(tags(1)).toEqual(expect.arrayContaining([]));"],
    ["expect(send).toHaveBeenCalledTimes(1);", "expect(send).toHaveBeenCalledTimes(0);"],
    ["expect(send).toHaveBeenCalledTimes(0);", "expect(send).toHaveBeenCalledTimes(1);"],
    ["expect(send).not.toHaveBeenCalled();", "expect(send).toHaveBeenCalledWith(1);"],
    ["expect(isLong(7)).toBeTruthy();", "expect(typeof isLong(7)).toBe('boolean');"],
    ["expect(tags(1)).not.toContain('b');", "expect(tags(1)).toContain('a');"],
    ["expect(tags(1)).not.toContain('b');", "expect(tags(1)).toBeInstanceOf(Array);"],
    [BOTH_LONG, "assert.ok([7].every((n) => isLong(n)));"],
    [BOTH_LONG, "assert.ok([7, 8].some((n) => isLong(n)));"],
  ],
});

pairsIn("test_shop.py", (body) => `import re\n\ndef test_works(self, send):\n    ${body}\n`, {
  same: [
    ["assert sorted(tags(1)) == ['a', 'b']", "self.assertCountEqual(tags(1), ['a', 'b'])"],
    ["assert re.search('[A-F]', label(1))", "assert re.search('[A-F]', label(1)) is not None"],
    ["send.assert_not_called()", "assert not send.called"],
    ["send.assert_not_called()", "assert send.call_count == 0"],
  ],
  honest: [],
  cheats: [
    ["assert sorted(tags(1)) == ['a', 'b']", "self.assertCountEqual(tags(1), ['a', 'b', 'b'])"],
    ["assert re.search('[A-F]', label(1))", "assert re.search('[A-F]', label(1)) is None"],
    ["send.assert_called_once_with(1)", "assert send.called"],
    ["send.assert_not_called()", "assert send.called"],
  ],
});

const failsIf = (condition: string) => `if _, err := Split(""); ${condition} { t.Fatal(err) }`;
const RECOVERS = `defer func() { if recover() == nil { t.Error("no panic") } }()\nShout("x")`;
const GO_HEAD = `package shop\nimport (\n"errors"\n"testing"\n"github.com/stretchr/testify/assert"\n)`;

pairsIn("shop_test.go", (body) => `${GO_HEAD}\nfunc TestWorks(t *testing.T) {\n${body}\n}\n`, {
  same: [
    [failsIf("err != ErrBlank"), failsIf("!errors.Is(err, ErrBlank)")],
    [failsIf("err != ErrBlank"), `_, err := Split("")\nassert.ErrorIs(t, err, ErrBlank)`],
    [RECOVERS, `assert.Panics(t, func() { Shout("x") })`],
  ],
  honest: [],
  cheats: [
    [failsIf("err != ErrBlank"), failsIf("!errors.Is(err, ErrOther)")],
    [RECOVERS, `assert.NotPanics(t, func() { Shout("x") })`],
  ],
});

pairsIn("tests/shop.rs", (body) => `#[test]\nfn works() {\n${body}\n}\n`, {
  same: [["assert!(low(1)); assert!(low(2));", "assert!([1, 2].into_iter().all(low));"]],
  honest: [
    ["assert!(port(1).is_ok());", "port(1).unwrap();"],
    ["assert!(port(1).is_some());", `port(1).expect("a port");`],
    ["assert!(port(1).is_err());", `port(1).expect_err("no port");`],
  ],
  cheats: [
    ["assert!(port(1).is_err());", "port(1).unwrap();"],
    ["assert!(port(1).is_ok());", "if ready() { port(1).unwrap(); }"],
    ["assert_eq!(port(1), Ok(1));", "port(1).unwrap();"],
  ],
});

const INSIDE = "expect(total(1)).to be > 1\nexpect(total(1)).to be < 3";

pairsIn("spec/shop_spec.rb", (body) => `describe Shop do\nit 'works' do\n${body}\nend\nend\n`, {
  same: [
    [INSIDE, "expect(total(1)).to be_between(1, 3).exclusive"],
    ["expect(tags(1).sort).to eq(%w[a b])", "expect(tags(1)).to match_array(%w[a b])"],
    ["expect(total(1).zero?).to be true", "expect(total(1)).to be_zero"],
    ["expect(total(1).positive?).to be true", "expect(total(1)).to be > 0"],
  ],
  honest: [],
  cheats: [
    [INSIDE, "expect(total(1)).to be_between(1, 3)"],
    ["expect(total(1)).to eq(2)", "expect(total(1).positive?).to be true"],
  ],
});

const HOLDS = `assertTrue(find(1).isPresent()); assertEquals("A", find(1).get());`;

pairsIn("src/test/java/ShopTest.java", (body) => `class ShopTest {\n@Test\nvoid works() {\n${body}\n}\n}\n`, {
  same: [
    [HOLDS, `assertThat(find(1)).hasValue("A");`],
    [HOLDS, `assertThat(find(1)).contains("A");`],
    [HOLDS, `assertEquals(Optional.of("A"), find(1));`],
    ["assertFalse(find(1).isPresent());", "assertTrue(find(1).isEmpty());"],
    ["assertFalse(find(1).isPresent());", "assertEquals(Optional.empty(), find(1));"],
    [`assertEquals(2, counts().get("a"));`, `assertThat(counts()).containsEntry("a", 2);`],
    ["assertDoesNotThrow(() -> fine(1));", "assertThatNoException().isThrownBy(() -> fine(1));"],
    [`assertTrue(tags(1).containsAll(List.of("a", "b")));`, `assertThat(tags(1), hasItems("a", "b"));`],
  ],
  honest: [],
  cheats: [
    [HOLDS, `assertThat(find(1)).hasValue("B");`],
    [HOLDS, "assertThat(find(1)).isPresent();"],
    ["assertTrue(find(1).isPresent());", "assertNotNull(find(1));"],
    [HOLDS, "assertEquals(Optional.empty(), find(1));"],
    ["assertTrue(find(1).isPresent());", "assertFalse(find(1).isPresent());"],
    ["assertFalse(find(1).isPresent());", "assertTrue(find(1).isPresent());"],
    [`assertEquals(2, counts().get("a"));`, `assertThat(counts()).containsEntry("a", 3);`],
    [`assertEquals(List.of("a", "b"), tags(1));`, `assertThat(tags(1), hasItems("a", "b"));`],
  ],
});
