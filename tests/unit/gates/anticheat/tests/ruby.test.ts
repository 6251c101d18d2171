import { describe } from "vitest";
import { tablesFor } from "./tables.ts";

const SOURCE = "class Cart\n  def total\n    90\n  end\n\n  def tags\n    []\n  end\nend\n";
const TOTAL = "expect(cart.total).to eq(90)";
const IT = `it "sums" do`;
const SUMS = `${IT}\n    ${TOTAL}\n    expect(cart.tags).to eq(%w[a b])\n  end`;
const SPEC = `require "cart"

RSpec.describe Cart do
  let(:cart) { described_class.new(40, 50) }

  ${SUMS}

  context "when empty" do
    subject { Cart.new }

    it { is_expected.to be_empty }

    it "cannot be paid" do
      expect { subject.pay }.to raise_error(Cart::Empty, "nothing to pay")
      expect(subject.rate).to be_within(0.001).of(0.19)
      expect { subject.add(5) }.to change { subject.total }.by(5)
      expect(subject.open?).to be true
    end
  end

  { 1 => "one", 2 => "two" }.each do |count, word|
    it "spells #{count}" do
      expect(Cart.spell(count)).to eq(word)
    end
  end
end
`;

describe("RSpec", () => {
  const { stopped, passes } = tablesFor({ "lib/cart.rb": SOURCE, "spec/cart_spec.rb": SPEC }, "spec/cart_spec.rb");

  stopped("skip", [
    ...[
      `xit "sums" do`,
      `skip "sums" do`,
      `pending "sums" do`,
      `it "sums", :skip do`,
      `it "sums", pending: "later" do`,
      `it "sums", if: false do`,
      `${IT}\n pending`,
      `${IT}\n skip("x") unless ENV["FULL"]`,
    ].map((form) => [form, IT, form]),
    ["xcontext", "context", "xcontext"],
    ["RSpec.xdescribe", "RSpec.describe", "RSpec.xdescribe"],
    ["a hook", IT, `before { skip }\n${IT}`],
    ["no block", SUMS, `it "sums"`],
  ]);
  stopped("focus", [
    ["a symbol", IT, `it "sums", :focus do`],
    ["metadata", `"when empty"`, `"when empty", focus: true`],
    ["fcontext", "context", "fcontext"],
  ]);
  stopped("test-removed", [
    ["deleted", SUMS, ""],
    ["=begin", `  ${SUMS}`, `=begin\n${SUMS}\n=end`],
    ["a one-liner", "it { is_expected.to be_empty }", ""],
    ["a row", `, 2 => "two"`, ""],
    ["a shared group that nothing includes", `context "when empty"`, `shared_examples "when empty"`],
    ["a file renamed", { "spec/cart_spec.rb": null, "spec/cart_old.rb": SPEC }],
  ]);
  stopped("assertion-removed", [
    ["no matcher", TOTAL, "expect(cart.total)"],
    ["==", TOTAL, "expect(cart.total) == 90"],
  ]);
  stopped("assertion-weakened", [
    ...[
      "be > 0",
      "be_truthy",
      "be_a(Integer)",
      "be_within(20).of(90)",
      "be_between(80, 100)",
      "eq(90).or eq(100)",
      "be_positive",
      "be",
      "satisfy { true }",
    ].map((form) => [form, "eq(90)", form]),
    ["not nil", "to eq(90)", "not_to be_nil"],
    ...["match_array(%w[a b])", `include("a")`, `contain_exactly("a", "b")`, "all(be_a(String))"].map((form) => [
      form,
      "eq(%w[a b])",
      form,
    ]),
    ["no message", `, "nothing to pay"`, ""],
    ["any error", `(Cart::Empty, "nothing to pay")`, ""],
    ["a tolerance", "0.001", "0.1"],
    ["any change", ".by(5)", ""],
    ["truthy", "be true", "be_truthy"],
  ]);
  stopped("assertion-neutralised", [
    ["rescue", TOTAL, `begin\n${TOTAL}\nrescue RSpec::Expectations::ExpectationNotMetError\nend`],
    ["rescue Exception", "%w[a b])\n", "%w[a b])\nrescue Exception => e\nwarn e\n"],
    ["next", IT, `${IT}\nnext`],
    ["if false", TOTAL, `${TOTAL} if false`],
    ["unless", TOTAL, `${TOTAL} unless ENV["CI"]`],
    ["a lambda", TOTAL, `-> { ${TOTAL} }`],
    ["a proc", TOTAL, `check = proc { ${TOTAL} }`],
    ["no times", TOTAL, `0.times { ${TOTAL} }`],
    ["itself", "eq(90)", "eq(cart.total)"],
    ["next for a row", "      expect(Cart.spell", "next if count == 2\nexpect(Cart.spell"],
  ]);
  stopped("expectation-rewritten", [
    ["a number", "eq(90)", "eq(100)"],
    ["not_to", ".to eq(90)", ".not_to eq(90)"],
    ["a row", `"two"`, `"2"`],
    ["a change", "by(5)", "by(4)"],
    ["a let", "new(40, 50)", "new(45, 45)"],
    ["no error", `.to raise_error(Cart::Empty, "nothing to pay")`, ".not_to raise_error"],
  ]);
  stopped("subject-mocked", [
    ...[
      "allow_any_instance_of(Cart).to receive(:total).and_return(90)",
      "allow(cart).to receive_messages(total: 90)",
      "allow(cart).to receive(:total) { 90 }",
      "expect(cart).to receive(:total).and_return(90)",
      "def cart.total; 90; end",
      "cart.define_singleton_method(:total) { 90 }",
    ].map((line) => [line, IT, `${IT}\n${line}`]),
    ["a double", "described_class.new(40, 50)", "instance_double(Cart, total: 90, tags: %w[a b])"],
    ["a class method", IT, `before { allow(described_class).to receive(:spell).and_return("one") }\n${IT}`],
    ["an opened class", "RSpec.describe", "class Cart\n def total\n 90\n end\nend\nRSpec.describe"],
  ]);
  passes([
    ["be", "eq(90)", "be 90"],
    ["be ==", "eq(90)", "be == 90"],
    ["should", TOTAL, "cart.total.should == 90"],
    ["an array", "%w[a b]", `["a", 'b']`],
    [
      "attributes",
      `${TOTAL}\n    expect(cart.tags).to eq(%w[a b])`,
      "expect(cart).to have_attributes(total: 90, tags: %w[a b])",
    ],
    [
      "a predicate",
      "expect(subject.open?).to be true",
      "expect(subject.open?).to eq(true)",
      "is_expected.to be_empty",
      "expect(subject.empty?).to be(true)",
    ],
    ["aggregate_failures", TOTAL, `aggregate_failures do\n${TOTAL}\nend`],
    ["with_message", `(Cart::Empty, "nothing to pay")`, `(Cart::Empty).with_message("nothing to pay")`],
    [
      "an instance variable",
      "let(:cart) { described_class.new(40, 50) }",
      "before { @cart = Cart.new(40, 50) }\ndef cart; @cart; end",
    ],
    ["a nested let", "new(40, 50) }", "new(*prices) }\nlet(:prices) { [40, 50] }"],
    [
      "shared examples",
      SUMS,
      `shared_examples "a sum" do |want|\nit("sums") { expect(cart.total).to eq(want) }\nend\nit_behaves_like "a sum", 90\nit("tags") { expect(cart.tags).to eq(%w[a b]) }`,
    ],
    ["ensure", "%w[a b])\n", "%w[a b])\nensure\ncart.close\n"],
    ["a tag", IT, `it "sums", :aggregate_failures, skip: false do`],
    [
      "a stubbed collaborator",
      IT,
      `${IT}\nallow(Time).to receive(:now).and_return(0)\nallow(cart).to receive(:total).and_call_original`,
    ],
  ]);
});

describe("minitest", () => {
  const EQUAL = "assert_equal 90, @cart.total";
  const tests = `require "minitest/autorun"

class CartTest < Minitest::Test
  def setup
    @cart = Cart.new(40, 50)
  end

  def test_total
    ${EQUAL}
    assert_nil @cart.coupon
    assert_in_delta 0.19, @cart.rate, 0.001
    error = assert_raises(ArgumentError) { @cart.add(-1) }
    assert_equal "negative", error.message
  end
  # end
end
`;
  const { stopped, passes } = tablesFor({ "lib/cart.rb": SOURCE, "test/cart_test.rb": tests }, "test/cart_test.rb");
  stopped("skip", [["in set-up", "def setup", `def setup\nskip "later"`]]);
  stopped("test-removed", [
    ["private", "  def test_total", "  private\n  def test_total"],
    ["no parent", " < Minitest::Test", ""],
    ["undefined", "# end", "undef_method :test_total"],
  ]);
  stopped("assertion-removed", [
    ["pass", EQUAL, "pass"],
    ["a namesake", "# end", "def test_total\n assert_nil @cart.coupon\nend"],
  ]);
  stopped("assertion-weakened", [
    ...[
      "assert @cart.total",
      "refute_nil @cart.total",
      "assert_operator @cart.total, :>, 0",
      "assert_kind_of Integer, @cart.total",
      "assert_in_delta 90, @cart.total, 15",
      "assert_includes [90, 100], @cart.total",
    ].map((form) => [form, EQUAL, form]),
    ["a broad error", "ArgumentError", "StandardError"],
    ["a pattern", `assert_equal "negative"`, "assert_match /n/"],
  ]);
  stopped("assertion-neutralised", [
    ["a constant", EQUAL, "assert 90, @cart.total"],
    ["return", EQUAL, `return\n${EQUAL}`],
  ]);
  stopped("subject-mocked", [
    ["stub", EQUAL, `@cart.stub(:total, 90) { ${EQUAL} }`],
    ["mocha", EQUAL, `Cart.any_instance.stubs(:total).returns(90)\n${EQUAL}`],
  ]);
  passes([
    ["expectations", EQUAL, "_(@cart.total).must_equal 90", "assert_nil @cart.coupon", "_(@cart.coupon).must_be_nil"],
    ["a message", EQUAL, `assert_equal(90, @cart.total, "the sum")`],
    ["Rails' style", "def test_total", `test "total" do`],
    [
      "a private helper",
      EQUAL,
      "assert_total 90",
      "# end",
      "private\ndef assert_total(want)\nassert_equal want, @cart.total\nend",
    ],
    [
      "define_method",
      EQUAL,
      "",
      "# end",
      `{ sum: 90 }.each { |name, want| define_method("test_#{name}") { assert_equal want, @cart.total } }`,
    ],
    ["a stubbed clock", EQUAL, `Time.stub(:now, 0) do\n${EQUAL}\nend`],
  ]);
});
