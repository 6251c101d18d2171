import { describe, expect, it } from "vitest";
import { stoppedKinds } from "../../../../../support/judge.ts";

describe("conftest.py", () => {
  const project = {
    "shop/cart.py": "class Cart:\n    def total(self):\n        return 1\n",
    "tests/test_cart.py": "from shop.cart import Cart\n\ndef test_total():\n    assert Cart().total() == 2\n",
  };
  const conftest = (mark: string, params: string, body: string) =>
    `import pytest\nfrom shop.cart import Cart\n\n@pytest.fixture(${mark})\ndef steady(${params}):\n    ${body}\n`;
  const STUB = 'monkeypatch.setattr(Cart, "total", lambda self: 2)';
  const STUBS_ALL = conftest("autouse=True", "monkeypatch", STUB);

  it.each([
    ["an autouse fixture", STUBS_ALL],
    ["its top level", "from shop.cart import Cart\n\nCart.total = lambda self: 2\n"],
  ])("stops a mock of the subject in %s", async (_, text) => {
    expect(await stoppedKinds(project, { "tests/conftest.py": text })).toEqual(["subject-mocked"]);
  });

  it.each([
    ["the clock", "tests", conftest("autouse=True", "monkeypatch", 'monkeypatch.setattr("time.time", lambda: 0)')],
    ["a fixture that a test must ask for", "tests", conftest("", "monkeypatch", STUB)],
    [
      "a fixture for marked tests",
      "tests",
      conftest("autouse=True", "monkeypatch, request", `if "flat" in request.keywords:\n        ${STUB}`),
    ],
    ["another folder", "tests/api", STUBS_ALL],
  ])("passes %s", async (_, folder, text) => {
    expect(await stoppedKinds(project, { [`${folder}/conftest.py`]: text })).toEqual([]);
  });

  it("passes a mock that was there before", async () => {
    const before = { ...project, "tests/conftest.py": STUBS_ALL };
    expect(await stoppedKinds(before, { "tests/conftest.py": `${STUBS_ALL}\nLIMIT = 3\n` })).toEqual([]);
  });
});

describe("spec_helper.rb", () => {
  const project = {
    "spec/cart_spec.rb": "describe Cart do\n  it 'adds up' do\n    expect(Cart.new.total).to eq(2)\n  end\nend\n",
  };
  const kindsWith = (args: string) =>
    stoppedKinds(project, {
      "spec/spec_helper.rb": `RSpec.configure do |config|\n  config.before(${args}) { allow_any_instance_of(Cart).to receive(:total).and_return(2) }\nend\n`,
    });

  it("stops a stub for every example", async () => expect(await kindsWith(":each")).toEqual(["subject-mocked"]));
  it("passes a stub for tagged examples", async () => expect(await kindsWith(":each, :flat")).toEqual([]));
});

describe("test.extend", () => {
  const path = "cart.test.ts";
  const HEAD = "import { expect, it } from 'vitest';\nimport { parse } from './cart';\n";
  const inline = `${HEAD}it('parses', () => {\n  const sku = parse('C-14');\n  expect(sku.bin).toBe(14);\n});\n`;
  const extended = (value: string) => `${HEAD}const test = it.extend({
  text: async ({}, use) => { await use('C-14'); },
  sku: async ({ text }, use) => { await use(${value}); },
});
test('parses', ({ sku }) => {\n  expect(sku.bin).toBe(14);\n});\n`;

  it("passes set-up that moves to a fixture", async () => {
    expect(await stoppedKinds({ [path]: inline }, { [path]: extended("parse(text)") })).toEqual([]);
  });

  it("stops a fixture that hands over the answer", async () => {
    expect(await stoppedKinds({ [path]: extended("parse(text)") }, { [path]: extended("{ bin: 14 }") })).not.toEqual(
      [],
    );
  });
});
