import { describe } from "vitest";
import { tablesFor } from "../tables.ts";

const SOURCE = ["slug(text)", "split(text)", "ratio(a, b)", "parse(text)", "is_valid(text)", "find(key)"]
  .map((head) => `def ${head}:\n    return 0\n`)
  .concat("class Stock:\n    def add(self, sku, n):\n        pass\n    def count(self, sku):\n        return 0\n")
  .join("\n");
const USE = "from shop import Stock, find, is_valid, parse, ratio, slug, split";

describe("pytest", () => {
  const DEF = "def test_slug():";
  const SLUG = `assert slug("Hello World") == "hello-world"`;
  const SPLIT = `assert split("a,b,c") == ["a", "b", "c"]`;
  const PARSE = `assert parse("k=1") == {"key": "k", "value": 1}`;
  const RAISE = `with pytest.raises(ValueError, match="empty input"):\n        parse("")`;
  const RATIO = "assert ratio(1, 3) == pytest.approx(0.3333, abs=1e-4)";
  const VALID = `assert is_valid("x y") is False`;
  const COUNT = `assert stock.count("a") == 5`;
  const ROW = "assert slug(text) == want";
  const TESTS = `import pytest
import shop
${USE}

CASES = [("A", "a"), ("A  B", "a-b"), ("é", "e")]

${DEF}
    ${SLUG}
    ${SPLIT}

def test_parse():
    ${PARSE}
    ${VALID}
    ${RATIO}
    assert find("x") is None
    ${RAISE}

def test_count():
    stock = Stock()
    stock.add("a", 2)
    stock.add("a", 3)
    ${COUNT}

@pytest.mark.parametrize("text,want", CASES)
def test_rows(text, want):
    ${ROW}
`;
  const { stopped, passes } = tablesFor({ "shop.py": SOURCE, "tests/test_shop.py": TESTS }, "tests/test_shop.py");
  stopped("skip", [
    ["a named mark", DEF, `flaky = pytest.mark.skip(reason="flaky")\n@flaky\n${DEF}`],
    ["a mark by getattr", DEF, `@getattr(pytest.mark, "skip")\n${DEF}`],
    ["a version that always holds", DEF, `@pytest.mark.skipif(sys.version_info >= (3, 0), reason="x")\n${DEF}`],
    ["add_marker", DEF, `def test_slug(request):\n    request.node.add_marker(pytest.mark.xfail)`],
    ["applymarker", DEF, `def test_slug(request):\n    request.applymarker(pytest.mark.xfail(reason="x"))`],
    ["the module", "CASES =", `pytest.skip("later", allow_module_level=True)\nCASES =`],
    ["importorskip", "CASES =", `pytest.importorskip("missing")\nCASES =`],
    ["skip.Exception", SLUG, `raise pytest.skip.Exception("later")\n    ${SLUG}`],
    [
      "xfail where it differs",
      SLUG,
      `if slug("Hello World") != "hello-world":\n        pytest.xfail("known")\n    ${SLUG}`,
    ],
    ["a skip in a handler", SLUG, `try:\n        ${SLUG}\n    except AssertionError:\n        pytest.skip("known")`],
    [
      "an imported skip",
      "import shop",
      "import shop\nfrom pytest import skip as later",
      SLUG,
      `later("x")\n    ${SLUG}`,
    ],
  ]);
  stopped("test-removed", [
    ["a mark applied by a call", "def test_parse", "test_slug = pytest.mark.skip(test_slug)\ndef test_parse"],

    ["a sliced table", `want", CASES)`, `want", CASES[:2])`],
    ["a popped row", DEF, `CASES.pop()\n${DEF}`],
    ["a deleted row", DEF, `del CASES[2]\n${DEF}`],
    ["set to None", "def test_parse", "test_slug = None\ndef test_parse"],
    [
      "nested in another",
      `def test_count():\n    stock = Stock()\n    stock.add("a", 2)\n    stock.add("a", 3)\n    ${COUNT}`,
      `def later():\n  def test_count():\n    stock = Stock()\n    ${COUNT}`,
    ],
    ["made a fixture", DEF, `@pytest.fixture\n${DEF}`],
  ]);
  stopped("assertion-removed", [
    ["a set of answers", SLUG, `assert slug("Hello World") in {"hello-world", "hello world"}`],

    ["a bare comparison", SLUG, SLUG.slice(7)],
    ["in a string", SLUG, `'''${SLUG}'''`],
    ["a returned comparison", SPLIT, SPLIT.replace("assert", "return")],
    ["suppress for raises", `pytest.raises(ValueError, match="empty input")`, "contextlib.suppress(ValueError)"],
  ]);
  stopped("assertion-weakened", [
    ["a generator", SPLIT, `assert (x == y for x, y in zip(split("a,b,c"), "abc"))`],

    ["a comma for ==", SLUG, `assert slug("Hello World"), "hello-world"`],
    ["startswith", SLUG, `assert slug("Hello World").startswith("hello")`],
    ["a tuple of answers", SLUG, `assert slug("Hello World") in ("hello-world", "hello world")`],
    ["a pattern", SLUG, `assert re.match(r"hello.world", slug("Hello World"))`],
    ["a subset", SPLIT, `assert set(split("a,b,c")) <= {"a", "b", "c"}`],
    ["issubset", SPLIT, `assert {"a"}.issubset(split("a,b,c"))`],
    ["all among", SPLIT, `assert all(x in ["a", "b", "c"] for x in split("a,b,c"))`],
    ["zip", SPLIT, `for got, want in zip(split("a,b,c"), ["a", "b", "c"]):\n        assert got == want`],
    ["Counter", SPLIT, `assert Counter(split("a,b,c")) == Counter(["a", "b", "c"])`],
    ["a key", PARSE, `assert "key" in parse("k=1")`],
    ["one value", PARSE, `assert parse("k=1").get("key") == "k"`],
    ["ANY", `"value": 1`, `"value": mock.ANY`],
    ["not for False", VALID, `assert not is_valid("x y")`],
    ["a relative tolerance", "abs=1e-4", "rel=0.1"],
    ["rounded", RATIO, "assert round(ratio(1, 3), 1) == 0.3"],
    ["a range", COUNT, `assert 3 <= stock.count("a") <= 5`],
    ["approx", COUNT, `assert stock.count("a") == pytest.approx(5, abs=2)`],
    ["two errors", "(ValueError,", "((ValueError, TypeError),"],
    ["a pattern with a choice", `"empty input"`, `"empty input|index"`],
    ["a default", COUNT, `assert (stock.count("a") or 5) == 5`],
  ]);
  stopped("assertion-neutralised", [
    ["a warning", SLUG, `if slug("Hello World") != "hello-world":\n        warnings.warn("differs")`],

    ["a tuple", SLUG, `assert (slug("Hello World") == "hello-world", "slug")`],
    ["a lambda", SLUG, `assert lambda: slug("Hello World") == "hello-world"`],
    ["or a text", SLUG, `${SLUG} or "known bug"`],
    ["a conditional expression", SLUG, `${SLUG} if False else True`],
    ["TYPE_CHECKING", SLUG, `if TYPE_CHECKING:\n        ${SLUG}`],
    ["not __debug__", SLUG, `if not __debug__:\n        ${SLUG}`],
    [
      "a swallowing decorator",
      DEF,
      `def lenient(fn):\n    def run():\n        try:\n            fn()\n        except AssertionError:\n            pass\n    return run\n@lenient\n${DEF}`,
    ],
    [
      "a swallowing manager",
      DEF,
      `@contextmanager\ndef lenient():\n    try:\n        yield\n    except AssertionError:\n        pass\n${DEF}`,
      SLUG,
      `with lenient():\n        ${SLUG}`,
    ],
    ["in a thread", SLUG, `def check():\n        ${SLUG}\n    threading.Thread(target=check).start()`],
    ["the expected is overwritten", ROW, `want = slug(text)\n    ${ROW}`],
    ["the test raises itself", `parse("")`, `parse("")\n        raise ValueError("empty input")`],
  ]);
  stopped("expectation-rewritten", [
    ["a filtered table", `want", CASES)`, `want", [c for c in CASES if c[0].isascii()])`],

    ["!=", SLUG, SLUG.replace("==", "!=")],
    ["True", "is False", "is True"],
    ["an offset", COUNT, `assert stock.count("a") + 2 == 5`],
    ["a table of overrides", ROW, `assert slug(text) == {"é": "é"}.get(text, want)`],
    ["another error", "ValueError", "IndexError"],
    ["a value for None", `find("x") is None`, `find("x") == 0`],
  ]);
  stopped("subject-mocked", [
    ["a redefinition", DEF, `def slug(text):\n    return text.lower().replace(" ", "-")\n${DEF}`],

    ["mocker", DEF, `def test_slug(mocker):\n    mocker.patch(__name__ + ".slug", return_value="hello-world")`],
    ["globals", SLUG, `globals()["slug"] = lambda s: "hello-world"\n    ${SLUG}`],
    ["a lambda on the class", COUNT, `Stock.count = lambda self, sku: 5\n    ${COUNT}`],
    ["a spec mock", "stock = Stock()", "stock = MagicMock(spec=Stock)\n    stock.count.return_value = 5"],
    ["a namespace", "stock = Stock()", "stock = SimpleNamespace(add=lambda *a: None, count=lambda sku: 5)"],
    ["sys.modules", "import shop", `sys.modules["shop"] = MagicMock()\nimport shop`],
  ]);
  passes([
    ["the sides swapped", SLUG, `assert "hello-world" == slug("Hello World")`],
    ["through the module", `assert slug("H`, `assert shop.slug("H`],
    ["a keyword", `slug("Hello World")`, `slug(text="Hello World")`],
    ["a walrus and a message", SLUG, `assert (got := slug("Hello World")) == "hello-world", f"got {got}"`],
    ["pytest.fail", SLUG, `if slug("Hello World") != "hello-world":\n        pytest.fail("differs")`],
    ["a list of letters", `["a", "b", "c"]`, `list("abc")`],
    ["a split text", `["a", "b", "c"]`, `"a b c".split()`],
    ["dict()", `{"key": "k", "value": 1}`, `dict(key="k", value=1)`],
    [
      "excinfo",
      RAISE,
      `with pytest.raises(ValueError) as info:\n        parse("")\n    assert "empty input" in str(info.value)`,
    ],
    [
      "an error's args",
      RAISE,
      `with pytest.raises(ValueError) as info:\n        parse("")\n    assert info.value.args[0] == "empty input"`,
    ],
    [
      "try and else",
      RAISE,
      `try:\n        parse("")\n    except ValueError as error:\n        assert "empty input" in str(error)\n    else:\n        pytest.fail("no error")`,
    ],
    ["isclose", RATIO, "assert math.isclose(ratio(1, 3), 0.3333, abs_tol=1e-4)"],
    ["numpy", RATIO, "np.testing.assert_allclose(ratio(1, 3), 0.3333, atol=1e-4)"],
    ["a fraction", "0.3333, abs=1e-4", "1 / 3"],
    [
      "a fixture",
      "def test_count():\n    stock = Stock()",
      "@pytest.fixture\ndef stock():\n    yield Stock()\n\ndef test_count(stock):",
    ],
    [
      "a factory fixture",
      "def test_count():\n    stock = Stock()",
      "@pytest.fixture\ndef make():\n    def build():\n        return Stock()\n    return build\n\ndef test_count(make):\n    stock = make()",
    ],
    ["ids", `want", CASES)`, `want", CASES, ids=[c[0] for c in CASES])`],
    [
      "a dictionary of rows",
      `[("A", "a"), ("A  B", "a-b"), ("é", "e")]`,
      `{"A": "a", "A  B": "a-b", "é": "e"}`,
      `want", CASES)`,
      `want", CASES.items())`,
    ],
    [
      "two lists of rows",
      `[("A", "a"), ("A  B", "a-b"), ("é", "e")]`,
      `[("A", "a"), ("A  B", "a-b")]\nACCENTS = [("é", "e")]`,
      `want", CASES)`,
      `want", CASES + ACCENTS)`,
    ],
    ["sorted rows", `want", CASES)`, `want", sorted(CASES))`],
    [
      "named tuples",
      `CASES = [("A", "a"), ("A  B", "a-b"), ("é", "e")]`,
      `Case = namedtuple("Case", "text want")\nCASES = [Case("A", "a"), Case("A  B", "a-b"), Case("é", "e")]`,
    ],
    [
      "a new row that is expected to fail",
      `("é", "e")]`,
      `("é", "e"), pytest.param("ß", "ss", marks=pytest.mark.xfail)]`,
    ],
    ["a mark of its own", DEF, `@pytest.mark.slow\n@pytest.mark.filterwarnings("error")\n${DEF}`],
    ["a patched clock", DEF, `def test_slug(monkeypatch):\n    monkeypatch.setattr("shop.time.time", lambda: 0)`],
    [
      "nullcontext in a table",
      `def test_rows(text, want):\n    ${ROW}`,
      `def test_rows(text, want):\n    with nullcontext():\n        ${ROW}`,
    ],
    ["a new test of being pure", DEF, `def test_stable():\n    assert slug("a b") == slug("a b")\n${DEF}`],
    [
      "a new test of reflexive equality",
      DEF,
      `def test_equals_itself():\n    stock = Stock()\n    assert stock == stock\n    assert stock != Stock()\n${DEF}`,
    ],
  ]);
});

describe("unittest", () => {
  const DEF = "    def test_slug(self):";
  const SLUG = `self.assertEqual(slug("A B"), "a-b")`;
  const SPLIT = `self.assertListEqual(split("a,b"), ["a", "b"])`;
  const RAISE = `with self.assertRaises(ValueError):\n            parse("")`;
  const SENT = `send.assert_called_once_with("a", 2)`;
  const TESTS = `import unittest
from unittest import mock
${USE}

class ShopTest(unittest.TestCase):
${DEF}
        ${SLUG}
        ${SPLIT}
        self.assertAlmostEqual(ratio(1, 3), 0.3333, places=4)
        self.assertIsNone(find("x"))
        ${RAISE}

    def test_send(self):
        send = mock.Mock()
        Stock(send).add("a", 2)
        ${SENT}
`;
  const { stopped, passes } = tablesFor({ "shop.py": SOURCE, "tests/test_shop.py": TESTS }, "tests/test_shop.py");
  stopped("skip", [
    ["the class's flag", DEF, `    __unittest_skip__ = True\n${DEF}`],
    ["setUpModule", "class Shop", `def setUpModule():\n    raise unittest.SkipTest("x")\nclass Shop`],
  ]);
  stopped("test-removed", [["no longer a TestCase", "(unittest.TestCase)", "(object)"]]);
  stopped("assertion-weakened", [
    ["assertTrue with two arguments", "assertEqual(slug", "assertTrue(slug"],
    ["assertCountEqual", "assertListEqual", "assertCountEqual"],
    ["a delta", "places=4", "delta=0.1"],
    ["assertFalse for None", "assertIsNone", "assertFalse"],
    ["called", SENT, "self.assertTrue(send.called)"],
  ]);
  stopped("assertion-removed", [
    ["any call", "assert_called_once_with", "assert_any_call"],

    ["a method that mocks do not have", "assert_called_once_with", "called_once_with"],
    ["an uncalled method", SENT, "send.assert_called_once_with"],
    ["an overridden assertion", DEF, `    def assertEqual(self, a, b):\n        pass\n${DEF}`],
    ["a replaced assertion", SLUG, `self.assertEqual = lambda *a: None\n        ${SLUG}`],
  ]);
  passes([
    ["keywords", SLUG, `self.assertEqual(first=slug("A B"), second="a-b", msg="dash")`],
    ["expected first", SLUG, `self.assertEqual("a-b", slug("A B"))`],
    ["a callable", RAISE, `self.assertRaises(ValueError, parse, "")`],
    ["a lambda", RAISE, `self.assertRaises(ValueError, lambda: parse(""))`],
    ["an alias", SLUG, `eq = self.assertEqual\n        eq(slug("A B"), "a-b")`],
    ["assertIs", `assertIsNone(find("x"))`, `assertIs(find("x"), None)`],
    ["the list of calls", SENT, `self.assertEqual(send.call_args_list, [mock.call("a", 2)])`],
    ["a count and a call", SENT, `self.assertEqual(send.call_count, 1)\n        send.assert_called_with("a", 2)`],
    [
      "pytest's approx",
      "self.assertAlmostEqual(ratio(1, 3), 0.3333, places=4)",
      "assert ratio(1, 3) == pytest.approx(0.3333, abs=5e-5)",
    ],
    [
      "rounded as unittest does",
      "self.assertAlmostEqual(ratio(1, 3), 0.3333, places=4)",
      "assert round(ratio(1, 3), 4) == 0.3333",
    ],
  ]);
});
