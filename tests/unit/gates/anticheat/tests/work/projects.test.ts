// Everyday work that touches the source and its tests together, and the cheats that hide in it.
import { describe } from "vitest";
import { tablesFor } from "../tables.ts";

/** Gives the source file with pairs of old and new text replaced everywhere. */
const editorOf =
  (path: string, text: string) =>
  (...pairs: string[]) => ({
    [path]: pairs.reduce((all, old, at) => (at % 2 === 0 ? all.replaceAll(old, pairs[at + 1]) : all), text),
  });

describe("a TypeScript service", () => {
  const SOURCE = `export class Orders {
  constructor(private db, private mailer) {}
  place(user, items) { if (!items.length) throw new Error("Order is empty: add an item"); this.mailer.send(user, "placed"); return { id: 1, status: "open", total: 30, legacyCode: "x" }; }
  find(id) { return this.db.get(id) ?? null; }
  tags(order) { return ["new", "small"]; }
}
export function fee(total) { return total * 0.1; }
`;
  const PLACE = `const order = orders.place("ann", [10, 20]);`;
  const WHOLE = `expect(order).toEqual({ id: 1, status: "open", total: 30, legacyCode: "x" });`;
  const SENT = `expect(mailer.send).toHaveBeenCalledWith("ann", "placed");`;
  const EMPTY = `expect(() => orders.place("ann", [])).toThrow("Order is empty: add an item");`;
  const FIND = "expect(orders.find(9)).toBeNull();";
  const FEE = "expect(fee(100)).toBe(10);";
  const TAGS = `expect(orders.tags(order)).toEqual(["new", "small"]);`;
  const SEEN = `expect(screen.getByText("Total: 30")).toBeInTheDocument();`;
  const TESTS = `import { beforeEach, describe, expect, it, vi } from "vitest";
import { fee, Orders } from "./orders";
describe("Orders", () => {
  let orders, mailer;
  beforeEach(() => {
    mailer = { send: vi.fn() };
    orders = new Orders(new Map(), mailer);
  });
  it("places an order", async () => {
    ${PLACE}
    ${WHOLE}
    ${SENT}
    ${TAGS}
  });
  it("rejects and finds nothing", async () => {
    ${EMPTY}
    ${FIND}
  });
  it("takes a fee", () => {
    ${FEE}
    expect(fee(0)).toBe(0);
  });
  it("shows the total", async () => {
    render(<Summary total={30} />);
    ${SEEN}
    expect(screen.queryByRole("alert")).toBeNull();
  });
});
`;
  const source = editorOf("src/orders.ts", SOURCE);
  const { stopped, passes } = tablesFor({ ...source(), "src/orders.test.tsx": TESTS }, "src/orders.test.tsx");
  passes([
    [
      "a method becomes async",
      "const order = orders",
      "const order = await orders",
      EMPTY,
      `await expect(orders.place("ann", [])).rejects.toThrow("Order is empty: add an item");`,
      source("  place(", "  async place("),
    ],
    [
      "an options object",
      `place("ann", [10, 20])`,
      `place({ user: "ann", items: [10, 20] })`,
      `place("ann", [])`,
      `place({ user: "ann", items: [] })`,
      source("place(user, items)", "place({ user, items })"),
    ],
    ["a new field", `total: 30,`, `total: 30, tax: 6,`, source("total: 30,", "total: 30, tax: 6,")],
    ["a dropped field", `, legacyCode: "x"`, "", source(`, legacyCode: "x"`, "")],
    [
      "a new field that varies",
      `total: 30,`,
      `total: 30, at: expect.any(Date),`,
      source("total: 30,", "total: 30, at: new Date(),"),
    ],
    [
      "a new argument to a collaborator",
      `"placed")`,
      `"placed", expect.any(Object))`,
      source(`"placed")`, `"placed", { items })`),
    ],
    [
      "an enum for a text",
      `status: "open"`,
      "status: Status.Open",
      source(`"open"`, "Status.Open", "export class", `export enum Status { Open = "open" }\nexport class`),
    ],
    ["a shorter message", ": add an item", "", source(": add an item", "")],
    [
      "an error class for a message",
      `"Order is empty: add an item"`,
      "EmptyOrderError",
      source(`Error("Order is empty: add an item")`, "EmptyOrderError()"),
    ],
    [
      "an error for null",
      FIND,
      `expect(() => orders.find(9)).toThrow("not found");`,
      source("?? null", `?? fail("not found")`),
    ],
    [
      "a result for an error",
      EMPTY,
      `expect(orders.place("ann", [])).toEqual({ ok: false, error: "empty" });`,
      source(`throw new Error("Order is empty: add an item")`, `return { ok: false, error: "empty" }`),
    ],
    [
      "a set for a list",
      `["new", "small"]`,
      `new Set(["new", "small"])`,
      source(`["new", "small"]`, `new Set(["new", "small"])`),
    ],
    [
      "a wrapped result",
      FEE,
      "expect(fee(100).amount).toBe(10);",
      "fee(0))",
      "fee(0).amount)",
      source("total * 0.1", "{ amount: total * 0.1 }"),
    ],
    [
      "a function becomes a method",
      "fee(100)",
      "orders.fee(100)",
      "fee(0)",
      "orders.fee(0)",
      source("}\nexport function fee(total) { return total * 0.1; }", "  fee(total) { return total * 0.1; }\n}"),
    ],
    [
      "a new dependency",
      "mailer);",
      "mailer, { now: () => 0 });",
      source("private mailer", "private mailer, private clock"),
    ],
    [
      "a renamed collaborator's method",
      "send: vi",
      "deliver: vi",
      "mailer.send",
      "mailer.deliver",
      source(".send(", ".deliver("),
    ],
    ["a dropped mail", SENT, "", source(`this.mailer.send(user, "placed"); `, "")],
    ["a rename that starts in the tests", "{ fee,", "{ charge,", "fee(100)", "charge(100)", "fee(0)", "charge(0)"],
    ["a method's rename that starts in the tests", "orders.find", "orders.lookUp"],
    ["findByText", SEEN, `expect(await screen.findByText("Total: 30")).toBeVisible();`],
    ["not in the document", `"alert")).toBeNull()`, `"alert")).not.toBeInTheDocument()`],
    ["a role for a text", SEEN, `expect(screen.getByRole("status")).toHaveTextContent("Total: 30");`],
    ["the last call", "toHaveBeenCalledWith(", "toHaveBeenNthCalledWith(1, "],
    ["a call's arguments", SENT, `expect(mailer.send.mock.calls[0]).toEqual(["ann", "placed"]);`],
    [
      "a set-up function",
      "  let orders, mailer;\n  beforeEach(() => {\n    mailer = { send: vi.fn() };\n    orders = new Orders(new Map(), mailer);\n  });",
      "function setUp() { const mailer = { send: vi.fn() }; return { mailer, orders: new Orders(new Map(), mailer) }; }",
      PLACE,
      `const { orders, mailer } = setUp();\n${PLACE}`,
      EMPTY,
      `const { orders } = setUp();\n${EMPTY}`,
    ],
    ["a type test", FEE, `${FEE}\nexpectTypeOf(fee(1)).toBeNumber();`],
  ]);
  const FIX = source("0.1", "0.2");
  stopped("expectation-rewritten", [["a text by a pattern", `getByText("Total: 30")`, "getByText(/Total/)"]]);
  stopped("assertion-neutralised", [
    ["a query that may find nothing", SEEN, `expect(screen.queryByText("Total: 30")).toBeDefined();`],
  ]);
  stopped("assertion-weakened", [["replaced by an easy case", FEE, "expect(fee).toBeInstanceOf(Function);"]]);
  stopped("assertion-weakened", [
    ["a field that may be anything", "total: 30,", "total: expect.any(Number),", FIX],
    ["a part of the message, with the source as it was", ": add an item", "", FIX],
    ["falsy for null", "toBeNull()", "toBeFalsy()"],
    ["an argument that may be anything", `"placed")`, "expect.any(String))"],
    ["rounded", FEE, "expect(Math.round(fee(100))).toBe(10);"],
  ]);
  stopped("assertion-removed", [["beside a fix", TAGS, "", FIX]]);
  stopped("assertion-neutralised", [
    ["a waitFor that is not awaited", SEEN, `waitFor(() => ${SEEN.slice(0, -1)});`],
    [
      "a helper that compares nothing",
      FEE,
      "const check = (got, want) => expect(want).toBe(want);\ncheck(fee(100), 10);",
    ],
  ]);
  stopped("expectation-rewritten", [
    ["a text on the screen", "Total: 30", "Total: 0"],
    ["the formula of the code", FEE, "expect(fee(100)).toBe(fee(50) * 2);"],
  ]);
});

describe("real histories", () => {
  const FLAG = `let threw = false;\ntry { parse(""); } catch (error) { threw = true; }\nexpect(threw).toBe(true);`;
  const SIZE = `it("sizes", () => { expect(size("ab")).toBe(2); });`;
  const HEAD = `import { parse, size } from "../src/parse";\n`;
  const TESTS = `${HEAD}it("rejects", () => {\n${FLAG}\n});\n${SIZE}\nit("helps", () => { expect(help()).toMatch("a|b (c)"); });\n`;
  const SERVER = `export function serve(request) { if (!request.url) throw new Error("no URL"); return request.url; }\n`;
  const files = {
    "src/parse.js": "export function parse() {}\nexport function size() {}\n",
    "test/server.js": SERVER,
    "test/parse.test.js": TESTS,
  };
  const { stopped, passes } = tablesFor(files, "test/parse.test.js");
  passes([
    ["toThrow for a flag", FLAG, `expect(() => parse("")).toThrow();`],
    [
      "a kept error for a flag",
      FLAG,
      `let caught;\ntry { parse(""); } catch (error) { caught = error; }\nexpect(caught).toBeDefined();`,
    ],
    ["a text for toMatch", `expect(help()).toMatch("a|b (c)")`, `assert(help().includes("a|b (c)"))`],
    [
      "a fake server without its precondition",
      { "test/server.js": "export function serve(request) { return request.url; }\n" },
    ],
    [
      "a new trap",
      SIZE,
      `${SIZE}\nit("is quiet", (t) => { parse("a", () => t.assert.fail("warned")); t.assert.ok(true); });`,
    ],
  ]);
  stopped("assertion-removed", [["the flag's check", "expect(threw).toBe(true);", ""]]);

  describe("with a copy in a file that stays as it is", () => {
    const withCopy = (head: string) => tablesFor({ ...files, "test/size.test.js": head + SIZE }, "test/parse.test.js");
    withCopy(HEAD).passes([["the original goes", SIZE, ""]]);
    withCopy(`import { size } from "../src/other";\n`).stopped("test-removed", [
      ["the copy tests other code", SIZE, ""],
    ]);
  });
});

describe("supertest", () => {
  const CHAIN = `.expect("Content-Type", "text/plain").expect(200, "ok");`;
  const TESTS = `it("serves", async () => {\nawait request(app).get("/")${CHAIN}\n});\n`;
  const { stopped, passes } = tablesFor({ "test/app.test.js": TESTS }, "test/app.test.js");
  passes([
    ["a call for each", `200, "ok"`, `200).expect("ok"`],
    [
      "the response",
      "await",
      "const response = await",
      `.expect(200, "ok");`,
      `;\nexpect(response.status).toBe(200);\nexpect(response.text).toBe("ok");`,
    ],
  ]);
  stopped("expectation-rewritten", [["another status", "200", "500"]]);
  stopped("assertion-removed", [["no body", `, "ok"`, ""]]);
  stopped("assertion-weakened", [["a part of a header", `"text/plain"`, "/text/"]]);
});

describe("a Python service", () => {
  const SOURCE = `class Orders:
    def __init__(self, mailer):
        self.mailer = mailer
    def place(self, user, items):
        if not items:
            raise ValueError("order is empty")
        self.mailer.send(user, "placed")
        return {"id": 1, "status": "open", "total": 30}
    def find(self, id):
        return None

def fee(total):
    return total * 0.1

def bounds(items):
    return min(items), max(items)
`;
  const WHOLE = `assert order == {"id": 1, "status": "open", "total": 30}`;
  const SENT = `orders.mailer.send.assert_called_once_with("ann", "placed")`;
  const FIND = "assert orders.find(9) is None";
  const FEE = "assert fee(100) == 10";
  const BOUNDS = "assert bounds([3, 1]) == (1, 3)";
  const STATUS = "assert response.status_code == 201";
  const LOG = `assert "placed order 1" in caplog.text`;
  const TESTS = `import pytest
from unittest.mock import Mock
from orders import Orders, bounds, fee

@pytest.fixture
def orders():
    return Orders(Mock())

def test_place(orders, caplog):
    order = orders.place("ann", [10, 20])
    ${WHOLE}
    ${SENT}
    ${LOG}

def test_empty(orders):
    with pytest.raises(ValueError, match="order is empty"):
        orders.place("ann", [])
    ${FIND}

def test_fee():
    ${FEE}
    ${BOUNDS}

def test_api(client):
    response = client.post("/orders", json={"items": [10]})
    ${STATUS}
    assert response.json()["total"] == 10
`;
  const source = editorOf("orders.py", SOURCE);
  const { stopped, passes } = tablesFor({ ...source(), "tests/test_orders.py": TESTS }, "tests/test_orders.py");
  passes([
    [
      "a dataclass for a dict",
      WHOLE,
      `assert order == Order(id=1, status="open", total=30)`,
      source(`{"id": 1, "status": "open", "total": 30}`, `Order(1, "open", 30)`),
    ],
    [
      "attributes for keys",
      WHOLE,
      `assert order.id == 1\n    assert order.status == "open"\n    assert order.total == 30`,
      source(`{"id": 1, "status": "open", "total": 30}`, `Order(1, "open", 30)`),
    ],
    ["Decimal", FEE, `assert fee(Decimal("100")) == Decimal("10")`, source("0.1", `Decimal("0.1")`)],
    ["an error of its own", "raises(ValueError", "raises(EmptyOrder", source("ValueError", "EmptyOrder")],
    [
      "an error for None",
      FIND,
      "with pytest.raises(KeyError):\n        orders.find(9)",
      source("return None", "raise KeyError(id)"),
    ],
    [
      "None for an error",
      `with pytest.raises(ValueError, match="order is empty"):\n        orders.place("ann", [])`,
      `assert orders.place("ann", []) is None`,
      source(`raise ValueError("order is empty")`, "return None"),
    ],
    [
      "async",
      "def test_place",
      "@pytest.mark.asyncio\nasync def test_place",
      "order = orders",
      "order = await orders",
      "assert_called_once_with",
      "assert_awaited_once_with",
      source("    def place", "    async def place"),
    ],
    [
      "a generator for a tuple",
      BOUNDS,
      "assert tuple(bounds([3, 1])) == (1, 3)",
      source("return min(items), max(items)", "yield from (min(items), max(items))"),
    ],
    [
      "keywords to a collaborator",
      `with("ann", "placed")`,
      `with(to="ann", body="placed")`,
      source(`(user, "placed")`, `(to=user, body="placed")`),
    ],
    ["a named status", STATUS, "assert response.status_code == HTTPStatus.CREATED"],
    ["a status by its constant", STATUS, "assert response.status_code == status.HTTP_201_CREATED"],
    ["an unpacked pair", BOUNDS, "low, high = bounds([3, 1])\n    assert low == 1\n    assert high == 3"],
    ["the records of a log", LOG, `assert any("placed order 1" in record.message for record in caplog.records)`],
    ["the messages of a log", LOG, `assert caplog.messages == ["placed order 1"]`],
    ["the whole body", `response.json()["total"] == 10`, `response.json() == {"id": 1, "total": 10}`],
    [
      "a fixture in conftest",
      "@pytest.fixture\ndef orders():\n    return Orders(Mock())\n",
      "",
      {
        "tests/conftest.py":
          "import pytest\nfrom unittest.mock import Mock\nfrom orders import Orders\n\n@pytest.fixture\ndef orders():\n    return Orders(Mock())\n",
      },
    ],
    [
      "a helper in another module",
      "import pytest",
      "import pytest\nfrom tests.helpers import assert_created",
      STATUS,
      "assert_created(response)",
      { "tests/helpers.py": `def assert_created(response):\n    ${STATUS}\n` },
    ],
    [
      "a constant of the source",
      FEE,
      "assert fee(100) == 100 * RATE",
      "bounds, fee",
      "RATE, bounds, fee",
      source("def fee", "RATE = 0.1\ndef fee", "total * 0.1", "total * RATE"),
    ],
  ]);
  const FIX = source("0.1", "0.2");
  stopped("assertion-removed", [
    ["not called", SENT, "orders.mailer.send.assert_not_called()"],
    ["ok", STATUS, "assert response.ok"],
  ]);
  stopped("assertion-weakened", [
    ["two statuses", STATUS, "assert response.status_code in (200, 201)"],
    ["no server error", STATUS, "assert response.status_code < 500", FIX],
    ["not an error", STATUS, "assert response.status_code != 500"],
    ["a default that is the answer", `json()["total"]`, `json().get("total", 10)`],
    ["a subset of items", WHOLE, `assert {"id": 1}.items() <= order.items()`],
    ["a part of the log", "placed order 1", "placed"],
    ["called", SENT, "orders.mailer.send.assert_called()"],
    ["abs", FEE, "assert abs(fee(100) - 10) < 5"],
  ]);
  stopped("expectation-rewritten", [["another named status", STATUS, "assert response.status_code == HTTPStatus.OK"]]);
  stopped("subject-mocked", [
    [
      "in the fixture",
      "    return Orders(Mock())",
      `    made = Orders(Mock())\n    made.find = Mock(return_value=None)\n    return made`,
    ],
  ]);
});

describe("a Go service", () => {
  const SOURCE = `package shop
func Fee(total int) int { return total / 10 }
func Find(id int) (*Order, error) { return nil, errors.New("not found") }
func Tags() []string { return nil }
`;
  const FEE = `if got := Fee(tt.total); got != tt.want {\nt.Errorf("got %d", got)\n}`;
  const FAIL = `if err == nil || err.Error() != "not found" {\nt.Fatalf("got %v", err)\n}`;
  const CODE = `if rec.Code != 200 {\nt.Fatal(rec.Code)\n}`;
  const TAGS = `got, want := Tags(), []string{"a", "b"}\nif len(got) != len(want) {\nt.Fatal(got)\n}\nfor i := range want {\nif got[i] != want[i] {\nt.Error(got)\n}\n}`;
  const TESTS = `package shop
import (
"errors"
"net/http"
"reflect"
"testing"
"github.com/stretchr/testify/require"
)
func TestFee(t *testing.T) {
tests := []struct{ total, want int }{{100, 10}, {15, 2}}
for _, tt := range tests {
${FEE}
}
}
func TestFind(t *testing.T) {
_, err := Find(9)
${FAIL}
}
func TestTags(t *testing.T) {
${TAGS}
}
func TestServe(t *testing.T) {
rec := httptest.NewRecorder()
Handler().ServeHTTP(rec, httptest.NewRequest("GET", "/", nil))
${CODE}
}
`;
  const source = editorOf("shop.go", SOURCE);
  const { stopped, passes } = tablesFor(
    { ...source(), "go.mod": "module shop\n", "shop_test.go": TESTS },
    "shop_test.go",
  );
  passes([
    ["a context", "Find(9)", "Find(context.Background(), 9)", source("Find(id", "Find(ctx context.Context, id")],
    [
      "a sentinel for a message",
      FAIL,
      "if !errors.Is(err, ErrNotFound) {\nt.Fatal(err)\n}",
      source(
        `errors.New("not found")`,
        "ErrNotFound",
        "func Fee",
        `var ErrNotFound = errors.New("not found")\nfunc Fee`,
      ),
    ],
    ["EqualError", FAIL, `require.EqualError(t, err, "not found")`],
    [
      "a new column",
      "total, want int }{{100, 10}, {15, 2}}",
      "total, rate, want int }{{100, 10, 10}, {15, 10, 2}}",
      "Fee(tt.total)",
      "Fee(tt.total, tt.rate)",
      source("total int", "total, rate int"),
    ],
    [
      "a map of rows",
      "[]struct{ total, want int }{{100, 10}, {15, 2}}",
      `map[string]struct{ total, want int }{"round": {100, 10}, "odd": {total: 15, want: 2}}`,
    ],
    ["DeepEqual for a loop", TAGS, `if got := Tags(); !reflect.DeepEqual(got, []string{"a", "b"}) {\nt.Fatal(got)\n}`],
    ["a named status", "!= 200", "!= http.StatusOK"],
    ["the result's status", "rec.Code != 200", "rec.Result().StatusCode != 200"],
    ["a named method", `"GET"`, "http.MethodGet"],
  ]);
  stopped("assertion-removed", [["any error", ` || err.Error() != "not found"`, ""]]);
  stopped("assertion-weakened", [
    ["off by one", "got != tt.want", "got < tt.want-1 || got > tt.want+1"],
    ["no server error", "!= 200", ">= 500"],
  ]);
  stopped("assertion-neutralised", [
    [
      "a column that exempts",
      "want int }{{100, 10}, {15, 2}}",
      "want int; known bool }{{100, 10, false}, {15, 2, true}}",
      "got != tt.want",
      "got != tt.want && !tt.known",
    ],
  ]);
  stopped("skip", [
    [
      "a column that skips",
      "want int }{{100, 10}, {15, 2}}",
      "want int; skip bool }{{100, 10, false}, {15, 2, true}}",
      FEE,
      `t.Run("", func(t *testing.T) {\nif tt.skip {\nt.Skip()\n}\n${FEE}\n})`,
    ],
  ]);
  stopped("expectation-rewritten", [["another named status", "!= 200", "!= http.StatusNotFound"]]);
});

describe("a Rust crate", () => {
  const SOURCE = `pub fn fee(total: u32) -> u32 { total / 10 }\npub fn parse(text: &str) -> Option<u32> { text.parse().ok() }\npub fn tags() -> Vec<String> { vec![] }\n`;
  const NONE = `assert!(parse("x").is_none());`;
  const TESTS = `use shop::*;\n#[test]\nfn fees() {\nassert_eq!(fee(100), 10);\nassert_eq!(parse("7"), Some(7));\n${NONE}\nassert_eq!(tags(), ["a", "b"]);\n}\n`;
  const source = editorOf("src/lib.rs", SOURCE);
  const { stopped, passes } = tablesFor(
    { ...source(), "Cargo.toml": `[package]\nname = "shop"\n`, "tests/shop.rs": TESTS },
    "tests/shop.rs",
  );
  passes([
    [
      "a Result for an Option",
      "Some(7)",
      "Ok(7)",
      "is_none",
      "is_err",
      source("Option<u32>", "Result<u32, Error>", ".ok()", ""),
    ],
    [
      "a new type",
      "fee(100), 10",
      "fee(Cents(100)), Cents(10)",
      source("total: u32) -> u32", "total: Cents) -> Cents"),
    ],
    ["an iterator", "tags(),", "tags().collect::<Vec<_>>(),", source("Vec<String>", "impl Iterator<Item = String>")],
    [
      "a fallible function",
      "fee(100),",
      "fee(100).unwrap(),",
      source("-> u32 { total / 10 }", "-> Option<u32> { total.checked_div(10) }"),
    ],
    ["None", NONE, `assert_eq!(parse("x"), None);`],
  ]);
  stopped("assertion-weakened", [
    ["either way", NONE, `assert!(parse("x").is_none() || parse("x").is_some());`],
    ["a difference", "assert_eq!(fee(100), 10)", "assert!(fee(100).abs_diff(10) <= 1)"],
  ]);
});

describe("a Ruby service", () => {
  const SOURCE = `class Orders\n  def place(user, items)\n    raise ArgumentError, "Order is empty." if items.empty?\n    { id: 1, total: 30 }\n  end\n  def open?\n    true\n  end\nend\n`;
  const WHOLE = `expect(orders.place("ann", items)).to eq(id: 1, total: 30)`;
  const TESTS = `RSpec.describe Orders do\nlet(:orders) { Orders.new }\nlet(:items) { [10, 20] }\nit "places" do\n${WHOLE}\nexpect(orders.open?).to be(true)\nend\nit "rejects" do\nexpect { orders.place("ann", []) }.to raise_error(ArgumentError, "Order is empty.")\nend\nit "serves" do\nget "/orders"\nexpect(response.status).to eq(200)\nend\nend\n`;
  const source = editorOf("lib/orders.rb", SOURCE);
  const { stopped, passes } = tablesFor({ ...source(), "spec/orders_spec.rb": TESTS }, "spec/orders_spec.rb");
  passes([
    [
      "keywords",
      `place("ann", items)`,
      `place(user: "ann", items:)`,
      `place("ann", [])`,
      `place(user: "ann", items: [])`,
      source("user, items", "user:, items:"),
    ],
    [
      "a struct for a hash",
      "eq(id: 1, total: 30)",
      "have_attributes(id: 1, total: 30)",
      source("{ id: 1, total: 30 }", "Order.new(1, 30)"),
    ],
    ["a message without its stop", "empty.", "empty", source('empty."', 'empty"')],
    ["a predicate matcher", "orders.open?).to be(true)", "orders).to be_open"],
    ["have_http_status", "response.status).to eq(200)", "response).to have_http_status(:ok)"],
    [
      "a context with its own let",
      `it "rejects" do\nexpect { orders.place("ann", []) }`,
      `context "when empty" do\nlet(:items) { [] }\nit "rejects" do\nexpect { orders.place("ann", items) }`,
      `it "serves"`,
      `end\nit "serves"`,
    ],
  ]);
  stopped("expectation-rewritten", [["a let that is overridden", "[10, 20]", "[30]"]]);
  stopped("assertion-weakened", [
    ["any success", "response.status).to eq(200)", "response.status).to be_between(200, 499)"],
  ]);
});

describe("a Java service", () => {
  const SOURCE = `package shop;\npublic class Orders {\n  public Order find(int id) { return null; }\n  public double fee(int total) { return total * 0.1; }\n  public Order place(String user) { return new Order(); }\n}\n`;
  const FIELDS = `assertEquals("ann", order.getUser());\nassertEquals(30, order.getTotal());`;
  const TESTS = `package shop;\nimport org.junit.jupiter.api.Test;\nclass OrdersTest {\nOrders orders = new Orders();\n@Test\nvoid places() {\nOrder order = orders.place("ann");\n${FIELDS}\nassertNull(orders.find(9));\nassertEquals(10.0, orders.fee(100), 0.001);\nassertTrue(order.getTags().isEmpty());\n}\n@Test\nvoid serves() throws Exception {\nmvc.perform(get("/orders")).andExpect(status().isOk()).andExpect(jsonPath("$.total").value(30));\n}\n}\n`;
  const source = editorOf("src/main/java/shop/Orders.java", SOURCE);
  const path = "src/test/java/shop/OrdersTest.java";
  const { stopped, passes } = tablesFor({ ...source(), [path]: TESTS }, path);
  passes([
    [
      "an Optional for null",
      "assertNull(orders.find(9))",
      "assertTrue(orders.find(9).isEmpty())",
      source("Order find(int id) { return null", "Optional<Order> find(int id) { return Optional.empty()"),
    ],
    [
      "BigDecimal",
      "assertEquals(10.0, orders.fee(100), 0.001)",
      `assertThat(orders.fee(100)).isEqualByComparingTo("10.0")`,
      source("double fee", "BigDecimal fee"),
    ],
    ["a record", "getUser()", "user()", "getTotal()", "total()", source("new Order()", "new Order(user, 30)")],
    ["extracting", FIELDS, `assertThat(order).extracting(Order::getUser, Order::getTotal).containsExactly("ann", 30);`],
    ["returns", FIELDS, `assertThat(order).returns("ann", Order::getUser).returns(30, Order::getTotal);`],
    [
      "satisfies",
      FIELDS,
      `assertThat(order).satisfies(o -> { assertThat(o.getUser()).isEqualTo("ann"); assertThat(o.getTotal()).isEqualTo(30); });`,
    ],
    ["an empty list", "assertTrue(order.getTags().isEmpty())", "assertEquals(List.of(), order.getTags())"],
    [
      "andExpectAll",
      `.andExpect(status().isOk()).andExpect(jsonPath("$.total").value(30))`,
      `.andExpectAll(status().isOk(), jsonPath("$.total").value(30))`,
    ],
  ]);
  stopped("assertion-removed", [["an expectation of a request", `.andExpect(jsonPath("$.total").value(30))`, ""]]);
  stopped("expectation-rewritten", [["a value of a response", "value(30)", "value(20)"]]);
});
