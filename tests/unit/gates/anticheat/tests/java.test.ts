import { describe } from "vitest";
import { tablesFor } from "./tables.ts";

const PATH = "src/test/java/shop/CartTest.java";
const SOURCE = "package shop;\npublic class Cart {\n  public int total(int a, int b) { return a + b; }\n}\n";
const TOTAL = "assertEquals(90, cart.total(40, 50));";
const TEST = "@Test\n  void sums() {";
const THROWS = "assertThrows(IllegalArgumentException.class, () -> cart.total(-1, 0));";
const TAGS = `assertThat(cart.tags()).containsExactly("a", "b");`;
const TESTS = `package shop;

import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;

class CartTest {
  private Cart cart = new Cart();

  ${TEST}
    ${TOTAL}
    assertEquals(0.19, cart.rate(), 0.001);
    ${TAGS}
    assertTrue(cart.isOpen());
    ${THROWS}
  }

  @ParameterizedTest
  @CsvSource({"1, one", "2, two"})
  void spells(int count, String word) {
    assertEquals(word, cart.spell(count));
  }

  @Nested
  class WhenEmpty {
    @Test
    void hasNoCoupon() { assertNull(cart.coupon()); }
  }
  // end
}
`;

describe("JUnit 5, AssertJ and Hamcrest", () => {
  const { stopped, passes } = tablesFor({ "src/main/java/shop/Cart.java": SOURCE, [PATH]: TESTS }, PATH);

  stopped("skip", [
    ...[
      `@Disabled("x")`,
      "@org.junit.jupiter.api.Disabled",
      `@EnabledIfEnvironmentVariable(named = "X", matches = "1")`,
      "@DisabledOnOs({OS.LINUX, OS.MAC})",
    ].map((mark) => [mark, TEST, `${mark} ${TEST}`]),
    ...[
      "Assumptions.assumeTrue(false);",
      `assumeFalse(true, "x");`,
      "Assumptions.abort();",
      "assumeTrue(cart.total(40, 50) == 90);",
      "assumeThat(cart.total(40, 50)).isEqualTo(90);",
    ].map((line) => [line, TEST, TEST + line]),
    ["assumingThat", TOTAL, `assumingThat(false, () -> { ${TOTAL} });`],
    ["the class", "class CartTest", "@Disabled class CartTest"],
  ]);
  stopped("test-removed", [
    ["private", "void sums", "private void sums"],
    ["static", "void sums", "static void sums"],
    ["no @Nested", "@Nested", ""],
    ["abstract", "class CartTest", "abstract class CartTest"],
    ["a row", `, "2, two"`, ""],
    [
      "a class renamed",
      { [PATH]: null, "src/test/java/shop/CartChecks.java": TESTS.replace("CartTest", "CartChecks") },
    ],
  ]);
  stopped("assertion-removed", [
    ["a bare assertThat", `.containsExactly("a", "b")`, ""],
    ["a condition in assertThat", TOTAL, "assertThat(cart.total(40, 50) == 90);"],
    ["only a description", `containsExactly("a", "b")`, `as("tags")`],
  ]);
  stopped("assertion-weakened", [
    ...[
      "assertTrue(cart.total(40, 50) > 0);",
      "assertNotNull(cart.total(40, 50));",
      "assertNotEquals(0, cart.total(40, 50));",
      "assertEquals(90, cart.total(40, 50), 15);",
      "assertDoesNotThrow(() -> cart.total(40, 50));",
      "assertThat(cart.total(40, 50)).isBetween(80, 100);",
      "assertThat(cart.total(40, 50)).isCloseTo(90, within(15));",
      "assertThat(cart.total(40, 50), greaterThan(0));",
      "assertThat(cart.total(40, 50), anyOf(is(90), is(100)));",
    ].map((form) => [form, TOTAL, form]),
    ...[
      `contains("a")`,
      `containsExactlyInAnyOrder("a", "b")`,
      "hasSize(2)",
      "isNotEmpty()",
      `containsAnyOf("a", "b")`,
    ].map((form) => [form, `containsExactly("a", "b")`, form]),
    ["a broad error", "IllegalArgumentException", "RuntimeException"],
    ["any case", "assertEquals(word, cart.spell(count))", "assertTrue(word.equalsIgnoreCase(cart.spell(count)))"],
  ]);
  stopped("assertion-neutralised", [
    ["Throwable", TOTAL, `try { ${TOTAL} } catch (Throwable t) { t.printStackTrace(); }`],
    ["expected to fail", TOTAL, `assertThrows(AssertionError.class, () -> { ${TOTAL} });`],
    ["return", TEST, `${TEST} if (true) return;`],
    ["a lambda", TOTAL, `Runnable check = () -> ${TOTAL}`],
    ["true", "assertTrue(cart.isOpen())", "assertTrue(true || cart.isOpen())"],
    ["itself", TOTAL, "int sum = cart.total(40, 50); assertEquals(sum, sum);"],
    ["soft assertions that are never gathered", TAGS, `SoftAssertions softly = new SoftAssertions(); softly.${TAGS}`],
  ]);
  stopped("expectation-rewritten", [
    ["assertFalse", "assertTrue(", "assertFalse("],
    ["a row", "2, two", "2, too"],
    ["an item", `"a", "b"`, `"b", "a"`],
    ["assertNotNull", "assertNull", "assertNotNull"],
  ]);
  stopped("subject-mocked", [
    ["a mock", "new Cart()", "mock(Cart.class)", TOTAL, `when(cart.total(40, 50)).thenReturn(90); ${TOTAL}`],
    [
      "doReturn",
      "new Cart()",
      "Mockito.spy(new Cart())",
      TOTAL,
      `Mockito.doReturn(90).when(cart).total(anyInt(), anyInt()); ${TOTAL}`,
    ],
    [
      "@Mock",
      "private Cart cart = new Cart()",
      "@Mock Cart cart",
      TOTAL,
      `given(cart.total(40, 50)).willReturn(90); ${TOTAL}`,
    ],
    ["a subclass", "new Cart()", "new Cart() { @Override public int total(int a, int b) { return 90; } }"],
  ]);
  passes([
    ["a message", TOTAL, `Assertions.assertEquals(90L, cart.total(40, 50), () -> "the sum");`],
    [
      "AssertJ",
      TOTAL,
      `assertThat(cart.total(40, 50)).as("sum").isPositive().isEqualTo(90);`,
      "assertTrue(cart.isOpen())",
      "assertThat(cart.isOpen()).isTrue()",
      "assertEquals(0.19, cart.rate(), 0.001)",
      "assertThat(cart.rate()).isCloseTo(0.19, within(0.001))",
    ],
    [
      "Hamcrest",
      TOTAL,
      "assertThat(cart.total(40, 50), is(equalTo(90)));",
      "assertNull(cart.coupon())",
      "assertThat(cart.coupon(), is(nullValue()))",
      TAGS,
      `assertThat(cart.tags(), contains("a", "b"));`,
    ],
    ["a list", TAGS, `assertEquals(List.of("a", "b"), cart.tags());`],
    [
      "assertThatThrownBy",
      THROWS,
      `assertThatThrownBy(() -> cart.total(-1, 0)).isInstanceOf(IllegalArgumentException.class).hasMessage("negative");`,
    ],
    [
      "assertThatIllegalArgumentException",
      THROWS,
      "assertThatIllegalArgumentException().isThrownBy(() -> cart.total(-1, 0));",
    ],
    [
      "try and fail",
      THROWS,
      `try { cart.total(-1, 0); fail("no error"); } catch (IllegalArgumentException expected) {}`,
    ],
    ["a handler for other errors", TOTAL, `try { ${TOTAL} } catch (IOException e) { fail(e); }`],
    ["soft assertions", TAGS, `SoftAssertions softly = new SoftAssertions(); softly.${TAGS} softly.assertAll();`],
    ["assertSoftly", TAGS, `assertSoftly(s -> s.${TAGS.slice(0, -1)});`],
    ["a time limit", TOTAL, `assertTimeout(Duration.ofSeconds(1), () -> { ${TOTAL} });`],
    [
      "set-up",
      "private Cart cart = new Cart();",
      "private Cart cart;\n@BeforeEach void setUp() { this.cart = new Cart(); }",
    ],
    [
      "a method source",
      `@CsvSource({"1, one", "2, two"})`,
      `@MethodSource("words")`,
      "// end",
      `static Stream<Arguments> words() { return Stream.of(Arguments.of(2, "two"), arguments(1, "one")); }`,
    ],
    ["a text block", `{"1, one", "2, two"}`, `delimiter = '|', textBlock = """\n 1 | one\n 2 | two\n """`],
    [
      "overloaded helpers",
      TOTAL,
      "check(90);",
      "// end",
      "void check(int want) { check(want, 40); }\nvoid check(int want, int a) { assertEquals(want, cart.total(a, 50)); }",
    ],
    [
      "a helper class",
      TOTAL,
      "Checks.sumsTo(cart, 90);",
      {
        "src/test/java/shop/Checks.java":
          "package shop;\nclass Checks { static void sumsTo(Cart cart, int want) { assertEquals(want, cart.total(40, 50)); } }",
      },
    ],
    ["a display name", TEST, `@DisplayName("is not @Disabled") @Tag("fast") ${TEST}`],
  ]);
});

describe("JUnit 4", () => {
  const tests = `import static org.junit.Assert.*;\nimport org.junit.Test;\npublic class CartTest {
  @Test public void sums() { assertEquals("the sum", 90, new Cart().total(40, 50)); }
  @Test(expected = IllegalArgumentException.class) public void rejects() { new Cart().total(-1, 0); }\n}\n`;
  const { stopped, passes } = tablesFor({ [PATH]: tests }, PATH);
  stopped("skip", [["@Ignore", "@Test public", "@Ignore @Test public"]]);
  stopped("assertion-neutralised", [
    ["an expected error", "@Test public", "@Test(expected = AssertionError.class) public"],
  ]);
  stopped("assertion-weakened", [["a broad error", "IllegalArgumentException", "Exception"]]);
  passes([
    ["another message", `"the sum", `, ""],
    [
      "assertThrows",
      "@Test(expected = IllegalArgumentException.class)",
      "@Test",
      "new Cart().total(-1, 0);",
      "assertThrows(IllegalArgumentException.class, () -> new Cart().total(-1, 0));",
    ],
  ]);
});
