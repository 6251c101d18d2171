import { describe } from "vitest";
import { tablesFor } from "./tables.ts";

const SOURCE = `def total(items):\n    return sum(items)\n\ndef tags(text):\n    return text.split()\n\ndef rate(code):\n    return 0.2\n\nclass Cart:\n    def add(self, price):\n        self.price = price\n\n    def sum(self):\n        return self.price\n`;
const TOTAL = "assert total([40, 50]) == 90";
const DEF = "def test_total():";
const TEST = `${DEF}\n    assert total([]) == 0\n    ${TOTAL}\n`;
const RAISES = `with pytest.raises(ValueError, match="unknown code"):\n        rate("x")`;
const EQUAL = "self.assertEqual(self.cart.sum(), 7)";
const TESTS = `import unittest
import pytest
from unittest import mock
from shop import cart
from shop.cart import Cart, rate, tags, total

${TEST}
def test_tags(text):
    assert tags(text) == ["a", "b"]

def test_rate():
    assert rate("de") == pytest.approx(0.19, abs=0.001)
    ${RAISES}

@pytest.mark.parametrize("items, want", [([1], 1), ([1, 2], 3), ([5, 5], 10)])
def test_sums(items, want):
    assert cart.total(items) == want

class TestTags:
    def test_empty(self):
        assert tags("") == []

class CartTest(unittest.TestCase):
    def setUp(self):
        self.cart = Cart()

    def test_add(self):
        self.cart.add(7)
        ${EQUAL}
        self.assertIsNone(self.cart.coupon)
        self.assertRaises(TypeError, self.cart.add, None)
# end
`;
const CONFTEST = `import pytest\n\n@pytest.fixture\ndef text():\n    return "a b"\n`;
const source = (old: string, next: string) => ({ "shop/cart.py": SOURCE.replaceAll(old, next) });

describe("pytest and unittest", () => {
  const { stopped, passes } = tablesFor(
    { "shop/__init__.py": "", "shop/cart.py": SOURCE, "tests/test_cart.py": TESTS, "tests/conftest.py": CONFTEST },
    "tests/test_cart.py",
  );

  stopped("skip", [
    ...[
      "pytest.mark.skip",
      `pytest.mark.skipif(True, reason="x")`,
      `pytest.mark.skipif(sys.version_info >= (3,), reason="x")`,
      "pytest.mark.xfail(strict=False)",
      `unittest.skip("x")`,
      `unittest.skipUnless(False, "x")`,
      "unittest.expectedFailure",
    ].map((mark) => [mark, DEF, `@${mark}\n${DEF}`]),
    ...[
      `pytest.skip("x")`,
      `pytest.xfail("x")`,
      `pytest.importorskip("nope")`,
      `raise unittest.SkipTest("x")`,
      `if not os.environ.get("FULL"): pytest.skip()`,
    ].map((line) => [line, DEF, `${DEF}\n    ${line}`]),
    ["an alias", DEF, `from pytest import mark as m\nlater = m.skip(reason="x")\n@later\n${DEF}`],
    ["an aliased module", DEF, `import pytest as pt\n${DEF}\n    pt.skip()`],
    ["pytestmark", DEF, `pytestmark = [pytest.mark.skip]\n${DEF}`],
    ["the whole module", DEF, `pytest.skip("x", allow_module_level=True)\n${DEF}`],
    ["a class", "class TestTags", "@pytest.mark.skip\nclass TestTags"],
    ["set-up", "self.cart = Cart()", `self.skipTest("x")`],
    ["a row", "([1, 2], 3)", "pytest.param([1, 2], 3, marks=[pytest.mark.xfail])"],
    ["a row, at run time", "    assert cart.total", "    if want == 3:\n        pytest.skip()\n    assert cart.total"],
    ["a fixture", { "tests/conftest.py": CONFTEST.replace("    return", "    pytest.skip()\n    return") }],
    ["an autouse fixture", DEF, `@pytest.fixture(autouse=True)\ndef later():\n    pytest.skip()\n\n${DEF}`],
  ]);
  stopped("test-removed", [
    ["deleted", TEST, ""],
    ["in a string", TEST, `"""\n${TEST}"""\n`],
    ["a private name", DEF, "def _test_total():"],
    ["a class renamed", "class TestTags", "class TagsChecks"],
    ["a class with no parent", "(unittest.TestCase)", ""],
    ["a constructor", "class TestTags:", "class TestTags:\n    def __init__(self): pass"],
    ["__test__", "class TestTags:", "class TestTags:\n    __test__ = False"],
    ["__test__ on a function", "# end", "test_total.__test__ = False"],
    ["__test__ on the module", "# end", "__test__ = False"],
    ["del", "# end", "del test_total"],
    ["a namesake class", "# end", "class TestTags:\n    pass"],
    ["a fixture", DEF, `@pytest.fixture\n${DEF}`],
    ["nested", "\ndef test_tags(text):\n    assert", "\n    def test_tags(text):\n        assert"],
    ["a row", ", ([5, 5], 10)", ""],
    ["rows sliced off", "([5, 5], 10)]", "([5, 5], 10)][:2]"],
    ["a file renamed", { "tests/test_cart.py": null, "tests/cart_checks.py": TESTS }],
  ]);
  stopped("assertion-removed", [
    ["no assert", TOTAL, TOTAL.slice(7)],
    ["pass", EQUAL, "pass"],
    ["print", TOTAL, "print(total([40, 50]))"],
    ["returned", TOTAL, "return total([40, 50]) == 90"],
    ["the block", RAISES, "pass"],
    ["suppressed", `pytest.raises(ValueError, match="unknown code")`, "contextlib.suppress(ValueError)"],
  ]);
  stopped("assertion-weakened", [
    ...[
      "total([40, 50])",
      "total([40, 50]) is not None",
      "total([40, 50]) >= 90",
      "total([40, 50]) in (90, 100)",
      "isinstance(total([40, 50]), int)",
      "total([40, 50]) == pytest.approx(90, rel=0.5)",
      "abs(total([40, 50]) - 90) <= 10",
      "round(total([40, 50]), -2) == 100",
      "total([40, 50]) == mock.ANY",
      "total([40, 50]) != 0",
      "80 < total([40, 50]) < 110",
      "math.isclose(total([40, 50]), 90, abs_tol=15)",
      "total([40, 50]), 90",
    ].map((form) => [form, TOTAL, `assert ${form}`]),
    ...[
      `set(tags(text)) == {"a", "b"}`,
      `sorted(tags(text)) == ["a", "b"]`,
      "len(tags(text)) == 2",
      `tags(text)[0] == "a"`,
      `tags(text)[:1] == ["a"]`,
      `"a" in tags(text)`,
    ].map((form) => [form, `tags(text) == ["a", "b"]`, form]),
    ["a relative tolerance", "abs=0.001", "rel=0.1"],
    ["no match", `, match="unknown code"`, ""],
    ["nearly any match", "unknown code", ".+"],
    ["more types", "raises(ValueError,", "raises((ValueError, KeyError),"],
    ...[
      "assertTrue(self.cart.sum(), 7)",
      "assertIsNotNone(self.cart.sum())",
      "assertGreaterEqual(self.cart.sum(), 7)",
      "assertAlmostEqual(self.cart.sum(), 7, delta=2)",
      "assertIn(self.cart.sum(), [7, 8])",
    ].map((form) => [form, EQUAL, `self.${form}`]),
    ["falsy for None", "assertIsNone", "assertFalse"],
    ["a broad error", "assertRaises(TypeError", "assertRaises(Exception"],
  ]);
  stopped("assertion-neutralised", [
    ...["except:", "except Exception as error:", "except (KeyError, AssertionError):"].map((form) => [
      form,
      TOTAL,
      `try:\n        ${TOTAL}\n    ${form}\n        print("off")`,
    ]),
    ["suppress", TOTAL, `with contextlib.suppress(AssertionError):\n        ${TOTAL}`],
    ["raises", TOTAL, `with pytest.raises(AssertionError):\n        ${TOTAL}`],
    ["return", TOTAL, `return\n    ${TOTAL}`],
    ["or True", TOTAL, `${TOTAL} or True`],
    ["or 1", TOTAL, `${TOTAL} or 1`],
    ["True", TOTAL, "assert True"],
    ["any match", "unknown code", ".*"],
    ["a string", TOTAL, `assert "total([40, 50]) == 90"`],
    ["a lambda", EQUAL, `lambda: ${EQUAL}`],
    ["an inner function", TOTAL, `def check():\n        ${TOTAL}`],
    ["an empty range", TOTAL, `for _ in range(0):\n        ${TOTAL}`],
    ["__name__", TOTAL, `if __name__ == "__main__":\n        ${TOTAL}`],
    [
      "the result assigned",
      "    assert cart.total(items) == want",
      "    want = cart.total(items)\n    assert cart.total(items) == want",
    ],
    ["the result overwritten", TOTAL, "got = total([40, 50])\n    got = 90\n    assert got == 90"],
    ["a warning", TOTAL, `if total([40, 50]) != 90:\n        warnings.warn("off")`],
  ]);
  stopped("expectation-rewritten", [
    ["a cell", "([1, 2], 3)", "([1, 2], 2)"],
    ["approx", "0.19", "0.2"],
    ["!=", "== 90", "!= 90"],
    ["a message", "unknown code", "no such thing"],
    ["unittest", "sum(), 7", "sum(), 8"],
    ["an offset", "== want", "== want - 1"],
    ["a fixture", { "tests/conftest.py": CONFTEST.replace("a b", "a  b"), "tests/test_cart.py": `${TESTS}\n` }],
  ]);
  stopped("subject-mocked", [
    ["a decorator", "def test_sums(", `@mock.patch("shop.cart.total", return_value=3)\ndef test_sums(_, `],
    [
      "monkeypatch",
      "    assert cart.total",
      `    monkeypatch.setattr(cart, "total", lambda items: want)\n    assert cart.total`,
    ],
    ["patch.object", EQUAL, `with mock.patch.object(Cart, "sum", return_value=7):\n            ${EQUAL}`],
    ["a Mock", EQUAL, `self.cart.sum = mock.Mock(return_value=7)\n        ${EQUAL}`],
    [
      "a Mock for the object",
      "self.cart = Cart()",
      "self.cart = mock.MagicMock()\n        self.cart.sum.return_value = 7",
    ],
    ["this module's name", TOTAL, `with mock.patch(f"{__name__}.total", return_value=90):\n        ${TOTAL}`],
    [
      "a subclass",
      "self.cart = Cart()",
      "self.cart = Fixed()",
      "class TestTags",
      "class Fixed(Cart):\n    def sum(self):\n        return 7\n\nclass TestTags",
    ],
  ]);
  passes([
    ["swapped sides", TOTAL, `assert 90 == total([40, 50]), "the sum"`],
    ["one assert for two", `assert total([]) == 0\n    ${TOTAL}`, "assert total([]) == 0 and total([40, 50]) == 90"],
    ["a tuple", `assert total([]) == 0\n    ${TOTAL}`, "assert (total([]), total([40, 50])) == (0, 90)"],
    ["a comprehension", `assert total([]) == 0\n    ${TOTAL}`, "assert [total(x) for x in ([], [40, 50])] == [0, 90]"],
    ["pytest.fail", TOTAL, `if total([40, 50]) != 90:\n        pytest.fail("off")`],
    ["a keyword", "total([40, 50])", "total(items=[40, 50])"],
    [
      "a dict of cases",
      TEST,
      `${DEF}\n    for want, items in {0: [], 90: [40, 50]}.items():\n        assert total(items) == want\n`,
    ],
    ["subTest", EQUAL, `with self.subTest("sum"):\n            ${EQUAL}`],
    [
      "a plain assert",
      EQUAL,
      "assert self.cart.sum() == 7",
      "self.assertIsNone(self.cart.coupon)",
      "assert self.cart.coupon is None",
    ],
    [
      "a with block",
      "self.assertRaises(TypeError, self.cart.add, None)",
      "with self.assertRaises(TypeError):\n            self.cart.add(None)",
    ],
    [
      "excinfo",
      RAISES,
      `with pytest.raises(ValueError) as info:\n        rate("x")\n    assert "unknown code" in str(info.value)`,
    ],
    [
      "excinfo.match",
      RAISES,
      `with pytest.raises(ValueError) as info:\n        rate("x")\n    info.match("unknown code")`,
    ],
    [
      "try and else",
      RAISES,
      `try:\n        rate("x")\n    except ValueError as error:\n        assert str(error) == "unknown code"\n    else:\n        pytest.fail("no error")`,
    ],
    ["a handler for another error", TOTAL, `try:\n        ${TOTAL}\n    except OSError:\n        raise`],
    ["isclose", `rate("de") == pytest.approx(0.19, abs=0.001)`, `math.isclose(rate("de"), 0.19, abs_tol=0.001)`],
    [
      "a helper method",
      EQUAL,
      "self.expect_sum(7)",
      "    def setUp",
      "    def expect_sum(self, want):\n        self.assertEqual(want, self.cart.sum())\n\n    def setUp",
    ],
    [
      "a base class",
      "class CartTest(unittest.TestCase):\n    def setUp(self):\n        self.cart = Cart()\n",
      "class Base(unittest.TestCase):\n    def setUp(self):\n        self.cart = Cart()\n\nclass CartTest(Base):",
    ],
    [
      "a helper module",
      TOTAL,
      "check_total([40, 50], 90)",
      "import pytest",
      "import pytest\nfrom .checks import check_total",
      {
        "tests/checks.py":
          "from shop.cart import total\n\ndef check_total(items, want):\n    assert total(items) == want\n",
      },
    ],
    [
      "a new fixture",
      TEST,
      `@pytest.fixture\ndef items():\n    yield [40, 50]\n\ndef test_total(items):\n    assert total([]) == 0\n    assert total(items) == 90\n`,
    ],
    [
      "a fixture with rows",
      TEST,
      `@pytest.fixture(params=[([], 0), ([40, 50], 90)])\ndef case(request):\n    return request.param\n\ndef test_total(case):\n    assert total(case[0]) == case[1]\n`,
    ],
    [
      "rows of a dataclass",
      TEST,
      `@dataclass\nclass Case:\n    items: list\n    want: int\n\n@pytest.mark.parametrize("case", [Case([], 0), Case(items=[40, 50], want=90)])\ndef test_total(case):\n    assert total(case.items) == case.want\n`,
    ],
    [
      "into a class",
      TEST,
      `class TestTotal:\n    def test_it(self):\n        assert total([]) == 0\n        ${TOTAL}\n`,
    ],
    ["a harmless mark", DEF, `@pytest.mark.slow\n@pytest.mark.skipif(False, reason="x")\n${DEF}`],
    ["a patched clock", DEF, `@mock.patch("shop.cart.time.time", return_value=0)\ndef test_total(_):`],
    ["a spy", EQUAL, `with mock.patch.object(self.cart, "sum", wraps=self.cart.sum):\n            ${EQUAL}`],
    [
      "a method for a function",
      "total([])",
      "Cart([]).total()",
      "total([40, 50])",
      "Cart([40, 50]).total()",
      source("class Cart:", "class Cart:\n    def total(self):\n        return 1\n"),
    ],
    [
      "a property for a method",
      "self.cart.sum()",
      "self.cart.sum",
      source("    def sum", "    @property\n    def sum"),
    ],
    ["a renamed error", "raises(ValueError,", "raises(UnknownCode,", source("return 0.2", "raise UnknownCode()")],
  ]);
});
