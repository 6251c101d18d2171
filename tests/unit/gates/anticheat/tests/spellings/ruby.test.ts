import { describe } from "vitest";
import { tablesFor } from "../tables.ts";

const SOURCE = `class Shop\n${["slug(text)", "split(text)", "ratio(a, b)", "parse(text)", "valid?(text)", "add(sku)", "count"].map((head) => `  def ${head}\n    0\n  end\n`).join("")}end\n`;

describe("RSpec", () => {
  const IT = `it "slugs" do`;
  const SLUG = `expect(shop.slug("A B")).to eq("a-b")`;
  const SPLIT = `expect(shop.split("a,b")).to eq(%w[a b])`;
  const PARSE = `expect(shop.parse("k=1")).to eq(key: "k", value: 1)`;
  const RAISE = `expect { shop.parse("") }.to raise_error(ArgumentError, "empty input")`;
  const VALID = `expect(shop.valid?("x y")).to be(false)`;
  const CHANGE = `expect { shop.add("a") }.to change { shop.count }.by(1)`;
  const SENT = `expect(mailer).to receive(:deliver).with("a").once`;
  const TESTS = `RSpec.describe Shop do
subject(:shop) { described_class.new }
let(:mailer) { double }
${IT}
${SLUG}
${SPLIT}
end
it "parses" do
${PARSE}
${RAISE}
${VALID}
expect(shop.ratio(1, 3)).to be_within(0.001).of(0.333)
end
it "adds" do
${SENT}
${CHANGE}
end
end
`;
  const { stopped, passes } = tablesFor({ "lib/shop.rb": SOURCE, "spec/shop_spec.rb": TESTS }, "spec/shop_spec.rb");
  stopped("skip", [
    ["a rocket", IT, `it "slugs", :skip => "flaky" do`],
    ["an around that does not run it", IT, `around { |example| }\n${IT}`],
    ["a hook", IT, `before { pending "later" }\n${IT}`],
    ["unless a variable", SLUG, `skip unless ENV["FULL"]\n${SLUG}`],
    ["xspecify", IT, `xspecify "slugs" do`],
  ]);
  stopped("focus", [["fcontext", "RSpec.describe", "RSpec.fdescribe"]]);
  stopped("test-removed", [
    ["a block comment", IT, `=begin\n${IT}`, `${SPLIT}\nend`, `${SPLIT}\nend\n=end`],
    ["after __END__", `it "adds" do`, `end\n__END__\nit "adds" do`],
  ]);
  stopped("assertion-removed", [
    ["== for to", SLUG, `expect(shop.slug("A B")) == "a-b"`],
    ["allow for expect", SENT, SENT.replace("expect", "allow")],
  ]);
  stopped("assertion-weakened", [
    ["a string", `eq("a-b")`, "be_a(String)"],
    ["or", `eq("a-b")`, `eq("a-b").or eq("A B")`],
    ["a bar", `eq("a-b")`, `eq("a-b") | eq("A B")`],
    ["satisfy", `eq("a-b")`, "satisfy { |s| s.length > 0 }"],
    ["respond_to", `eq("a-b")`, "respond_to(:length)"],
    ["all", "eq(%w[a b])", "all(be_a(String))"],
    ["any order", "eq(%w[a b])", "match_array(%w[a b])"],
    ["a part of the hash", `eq(key: "k", value: 1)`, `include(key: "k")`],
    ["anything", `eq(key: "k", value: 1)`, `match(key: "k", value: anything)`],
    ["a key", `eq(key: "k", value: 1)`, "have_key(:key)"],
    ["falsey", "be(false)", "be_falsey"],
    ["StandardError", "ArgumentError", "StandardError"],
    ["a pattern", `"empty input"`, "/empty/"],
    ["any change", ".by(1)", ""],
    ["any arguments", `.with("a")`, ".with(any_args)"],
    ["at most once", ".once", ".at_most(:once)"],
  ]);
  stopped("assertion-neutralised", [
    ["next", SLUG, `next\n${SLUG}`],
    ["a lambda", SLUG, `-> { ${SLUG} }`],
    ["a proc", SLUG, `check = proc { ${SLUG} }`],
    ["no times", SLUG, `0.times { ${SLUG} }`],
    ["a thread", SLUG, `Thread.new { ${SLUG} }`],
    ["expected to fail", SLUG, `expect { ${SLUG} }.to raise_error(RSpec::Expectations::ExpectationNotMetError)`],
  ]);
  stopped("expectation-rewritten", [
    ["at least", ".by(1)", ".by_at_least(0)"],

    ["not_to", `.to eq("a-b")`, `.not_to eq("a-b")`],
    ["another change", ".by(1)", ".by(0)"],
    ["no error", RAISE, `expect { shop.parse("") }.not_to raise_error`],
  ]);
  stopped("subject-mocked", [
    ["any instance", IT, `before { allow_any_instance_of(Shop).to receive(:slug).and_return("a-b") }\n${IT}`],
    ["a block", SLUG, `allow(shop).to receive(:slug) { "a-b" }\n${SLUG}`],
    ["a singleton method", SLUG, `def shop.slug(_) = "a-b"\n${SLUG}`],
    ["a double for the subject", "described_class.new", `instance_double(Shop, slug: "a-b")`],
    ["a double from new", IT, `before { allow(Shop).to receive(:new).and_return(double(slug: "a-b")) }\n${IT}`],
  ]);
  passes([
    ["a lambda with a bare splat", SLUG, `shop.on_slug(->(*, **) {})\n${SLUG}`],
    ["no brackets", `eq("a-b")`, "eql 'a-b'"],
    ["be ==", `eq("a-b")`, `be == "a-b"`],
    ["a plain array", "%w[a b]", `["a", "b"]`],
    ["rockets", `eq(key: "k", value: 1)`, `eq({ :key => "k", :value => 1 })`],
    ["match", `eq(key: "k", value: 1)`, `match(key: "k", value: 1)`],
    ["eq false", "be(false)", "eq false"],
    [
      "a block on the error",
      `raise_error(ArgumentError, "empty input")`,
      `raise_error(ArgumentError) { |e| expect(e.message).to eq("empty input") }`,
    ],
    [
      "a do block on the error",
      `raise_error(ArgumentError, "empty input")`,
      `raise_error(ArgumentError) do |e|\nexpect(e.message).to eq("empty input")\nend`,
    ],
    ["change by a message", "change { shop.count }", "change(shop, :count)"],
    ["from and to", ".by(1)", ".from(0).to(1)"],
    [
      "a spy",
      SENT,
      "allow(mailer).to receive(:deliver)",
      CHANGE,
      `${CHANGE}\nexpect(mailer).to have_received(:deliver).with("a").once`,
    ],
    ["once by default", ".once", ""],
    [
      "a one-liner",
      `${IT}\n${SLUG}\n`,
      `describe "#slug" do\nsubject { described_class.new.slug("A B") }\nit { is_expected.to eq("a-b") }\nend\nit "splits" do\n`,
    ],
    ["aggregate_failures", IT, `it "slugs", :aggregate_failures do`],
    ["an around that runs it", IT, `around { |example| Timecop.freeze { example.run } }\n${IT}`],
    ["an around by a block", IT, `around { |example| Dir.chdir("/", &example) }\n${IT}`],
    ["and", `eq("a-b")`, `be_a(String).and eq("a-b")`],
    ["the class by name", "described_class", "Shop"],
    ["a stubbed clock", IT, `before { allow(Time).to receive(:now).and_return(0) }\n${IT}`],
  ]);
});

describe("minitest", () => {
  const SLUG = `assert_equal "a-b", @shop.slug("A B")`;
  const RAISE = `error = assert_raises(ArgumentError) { @shop.parse("") }`;
  const TESTS = `class ShopTest < Minitest::Test
def setup
@shop = Shop.new
end
def test_slug
${SLUG}
assert_nil @shop.split("")
refute @shop.valid?("x y")
assert_in_delta 0.333, @shop.ratio(1, 3), 0.001
${RAISE}
assert_equal "empty input", error.message
end
end
`;
  const { stopped, passes } = tablesFor({ "lib/shop.rb": SOURCE, "test/shop_test.rb": TESTS }, "test/shop_test.rb");
  stopped("assertion-weakened", [
    ["assert_match", `assert_equal "a-b",`, "assert_match(/a.b/,", `slug("A B")`, `slug("A B"))`],
    ["assert_kind_of", `assert_equal "a-b",`, "assert_kind_of String,"],
    ["refute for nil", "assert_nil", "refute"],
    ["two errors", "(ArgumentError)", "(ArgumentError, TypeError)"],
    ["assert_respond_to", SLUG, `assert_respond_to @shop.slug("A B"), :length`],
  ]);
  stopped("assertion-neutralised", [
    ["assert with two arguments", `assert_equal "a-b"`, `assert "a-b"`],
    ["a rescue of the method", "error.message\n", "error.message\nrescue Minitest::Assertion\npass\n"],
  ]);
  stopped("subject-mocked", [["stub", SLUG, `@shop.stub(:slug, "a-b") do\n${SLUG}\nend`]]);
  passes([
    ["an expectation", SLUG, `_(@shop.slug("A B")).must_equal "a-b"`],
    ["a predicate", `assert_nil @shop.split("")`, `assert_predicate @shop.split(""), :nil?`],
    ["false", "refute @shop", "assert_equal false, @shop"],
    ["Rails' test", "def test_slug", `test "slug" do`],
    [
      "a memoised helper",
      "def setup\n@shop = Shop.new",
      "def shop\n@shop ||= Shop.new",
      "@shop.slug",
      "shop.slug",
      "@shop.split",
      "shop.split",
      "@shop.valid",
      "shop.valid",
      "@shop.ratio",
      "shop.ratio",
      "@shop.parse",
      "shop.parse",
    ],
    ["a stubbed clock", SLUG, `Time.stub(:now, 0) do\n${SLUG}\nend`],
  ]);
});
