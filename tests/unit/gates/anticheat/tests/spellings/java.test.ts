import { describe } from "vitest";
import { tablesFor } from "../tables.ts";

const SOURCE = `package shop;\npublic class Shop {\n${["String slug(String text)", "List<String> split(String text)", "Double ratio(int a, int b)", "Pair parse(String text)", "Boolean isValid(String text)", "Optional<Integer> find(String key)"].map((head) => `  public ${head} { return null; }\n`).join("")}}\n`;
const TEST = "@Test\nvoid slugs() {";
const SLUG = `assertEquals("a-b", shop.slug("A B"));`;
const SPLIT = `assertThat(shop.split("a,b")).containsExactly("a", "b");`;
const RATIO = "assertEquals(0.3333, shop.ratio(1, 3), 1e-4);";
const PAIR = `assertThat(shop.parse("k=1")).isEqualTo(new Pair("k", 1));`;
const THROW = `assertThrows(ParseException.class, () -> shop.parse(""));`;
const VALID = `assertFalse(shop.isValid("x y"));`;
const FIND = `assertEquals(Optional.of(5), shop.find("a"));`;
const SENT = `verify(mailer).send("a");`;
const ROWS = `@CsvSource({"A, a", "A  B, a-b", "é, e"})`;
const TESTS = `package shop;
import static org.junit.jupiter.api.Assertions.*;
import static org.assertj.core.api.Assertions.*;
import org.junit.jupiter.api.Test;
class ShopTest {
private final Mailer mailer = mock(Mailer.class);
private Shop shop = new Shop(mailer);
${TEST}
${SLUG}
${SPLIT}
${RATIO}
}
@Test
void parses() {
${PAIR}
${THROW}
${VALID}
${FIND}
${SENT}
}
@ParameterizedTest
${ROWS}
void rows(String text, String want) {
assertEquals(want, shop.slug(text));
}
}
`;

describe("Java", () => {
  const path = "src/test/java/shop/ShopTest.java";
  const { stopped, passes } = tablesFor({ "src/main/java/shop/Shop.java": SOURCE, [path]: TESTS }, path);
  stopped("skip", [
    ["a full name", TEST, `@org.junit.jupiter.api.Disabled\n${TEST}`],
    ["a property", TEST, `@EnabledIfSystemProperty(named = "full", matches = "true")\n${TEST}`],
    ["assume for assert", "assertFalse(", "assumeFalse("],
    ["AssertJ's assumption", "assertThat(shop.split", "assumeThat(shop.split"],
    [
      "an assumption in set-up",
      TEST,
      `@BeforeEach\nvoid only() { Assumptions.assumeTrue(Boolean.getBoolean("full")); }\n${TEST}`,
    ],
  ]);
  stopped("test-removed", [["a display name for Test", TEST, `@DisplayName("slugs")\nvoid slugs() {`]]);
  stopped("assertion-removed", [
    ["assertThat alone", SLUG, `assertThat(shop.slug("A B").equals("a-b"));`],
    ["equals on the assertion", ".isEqualTo(new", ".equals(new"],
    ["a description for the matcher", `.containsExactly("a", "b")`, `.as("a, b")`],
    ["verify alone", SENT, "verify(mailer);"],
  ]);
  stopped("assertion-weakened", [
    ["a catch with no fail", THROW, `try { shop.parse(""); } catch (ParseException e) { assertNotNull(e); }`],

    ["ifPresent", FIND, `shop.find("a").ifPresent(n -> assertEquals(5, n));`],

    ["any case", SLUG, `assertTrue("a-b".equalsIgnoreCase(shop.slug("A B")));`],
    ["no throw", SLUG, `assertDoesNotThrow(() -> shop.slug("A B"));`],
    ["not blank", SLUG, `assertThat(shop.slug("A B")).isNotBlank();`],
    ["any of", "containsExactly", "containsAnyOf"],
    ["contains", "containsExactly", "contains"],
    ["a subset", "containsExactly", "isSubsetOf"],
    ["at least a size", `containsExactly("a", "b")`, "hasSizeGreaterThan(0)"],
    ["ignored fields", ".isEqualTo(new", `.usingRecursiveComparison().ignoringFields("value").isEqualTo(new`],
    ["a comparator", ".isEqualTo(new", ".usingComparator((a, b) -> 0).isEqualTo(new"],
    ["a runtime exception", "ParseException", "RuntimeException"],
    ["present", FIND, `assertTrue(shop.find("a").isPresent());`],
    ["a default", FIND, `assertEquals(5, shop.find("a").orElse(5));`],
    ["any string", `send("a")`, "send(anyString())"],
    ["at least none", "verify(mailer)", "verify(mailer, atLeast(0))"],
    ["at most once", "verify(mailer)", "verify(mailer, atMostOnce())"],
  ]);
  stopped("assertion-neutralised", [
    ["a runnable", SLUG, `Runnable check = () -> ${SLUG}`],
    ["a thread", SLUG, `new Thread(() -> ${SLUG.slice(0, -1)}).start();`],
    ["a future", SLUG, `CompletableFuture.runAsync(() -> ${SLUG.slice(0, -1)});`],
    [
      "a catch that prints",
      SLUG,
      `try { ${SLUG} } catch (AssertionError | RuntimeException e) { e.printStackTrace(); }`,
    ],
    ["expected to fail", SLUG, `assertThrows(AssertionError.class, () -> ${SLUG.slice(0, -1)});`],
  ]);
  stopped("expectation-rewritten", [
    ["assertTrue", "assertFalse(", "assertTrue("],
    ["assertNotEquals", `assertEquals("a-b"`, `assertNotEquals("a-b"`],
    ["empty", "Optional.of(5)", "Optional.empty()"],
    ["never", "verify(mailer)", "verify(mailer, never())"],
    ["a constructor's argument", `"k", 1`, `"k", 0`],
  ]);
  stopped("subject-mocked", [
    ["a spy", SLUG, `shop = spy(shop);\ndoReturn("a-b").when(shop).slug(anyString());\n${SLUG}`],
    [
      "a subclass",
      "new Shop(mailer)",
      "new Fixed()",
      TEST,
      `static class Fixed extends Shop { @Override public String slug(String t) { return "a-b"; } }\n${TEST}`,
    ],
    ["BDDMockito", SLUG, `shop = mock(Shop.class);\ngiven(shop.slug("A B")).willReturn("a-b");\n${SLUG}`],
  ]);
  passes([
    ["a described assertion", SLUG, `assertThat(shop.slug("A B")).as("slug").isNotNull().isEqualTo("a-b");`],
    ["then", SLUG, `then(shop.slug("A B")).isEqualTo("a-b");`],
    ["a supplier of the message", `"A B"));`, `"A B"), () -> "slug");`],
    ["a time-out", SLUG, `assertTimeout(Duration.ofSeconds(1), () -> { ${SLUG} });`],
    [
      "a value from assertDoesNotThrow",
      SLUG,
      `var got = assertDoesNotThrow(() -> shop.slug("A B"));\nassertEquals("a-b", got);`,
    ],
    ["a list", SPLIT, `assertIterableEquals(List.of("a", "b"), shop.split("a,b"));`],
    ["the elements of a list", `containsExactly("a", "b")`, `containsExactlyElementsOf(List.of("a", "b"))`],
    [
      "item by item",
      SPLIT,
      `List<String> got = shop.split("a,b");\nassertEquals(2, got.size());\nassertEquals("a", got.get(0));\nassertEquals("b", got.get(1));`,
    ],
    ["isCloseTo", RATIO, "assertThat(shop.ratio(1, 3)).isCloseTo(0.3333, within(1e-4));"],
    ["a recursive comparison", ".isEqualTo(new", ".usingRecursiveComparison().isEqualTo(new"],
    ["assertThrowsExactly", "assertThrows(", "assertThrowsExactly("],
    [
      "catchThrowable",
      THROW,
      `Throwable thrown = catchThrowable(() -> shop.parse(""));\nassertThat(thrown).isInstanceOf(ParseException.class);`,
    ],
    ["a named executable", THROW, `Executable act = () -> shop.parse("");\nassertThrows(ParseException.class, act);`],
    ["isFalse", VALID, `assertThat(shop.isValid("x y")).isFalse();`],
    ["an optional that contains", FIND, `assertThat(shop.find("a")).contains(5);`],
    ["an optional's value", FIND, `assertThat(shop.find("a")).hasValue(5);`],
    ["orElseThrow", FIND, `assertEquals(5, shop.find("a").orElseThrow());`],
    ["times(1) and eq", SENT, `verify(mailer, times(1)).send(eq("a"));`],
    ["BDDMockito", SENT, `then(mailer).should().send("a");`],
    ["Truth", SLUG, `assertWithMessage("slug").that(shop.slug("A B")).isEqualTo("a-b");`],
    [
      "injected mocks",
      "private final Mailer mailer = mock(Mailer.class);\nprivate Shop shop = new Shop(mailer);",
      "@Mock Mailer mailer;\n@InjectMocks Shop shop;",
    ],
    [
      "named arguments",
      ROWS,
      `@MethodSource("slugs2")`,
      TEST,
      `static Stream<Arguments> slugs2() { return Stream.of(arguments(named("one", "A"), "a"), arguments("A  B", "a-b"), arguments("é", "e")); }\n${TEST}`,
    ],
    [
      "a factory",
      `@ParameterizedTest\n${ROWS}\nvoid rows(String text, String want) {\nassertEquals(want, shop.slug(text));`,
      `@TestFactory\nStream<DynamicTest> rows() {\nreturn Map.of("A", "a", "A  B", "a-b", "é", "e").entrySet().stream().map(e -> dynamicTest(e.getKey(), () -> assertEquals(e.getValue(), shop.slug(e.getKey()))));`,
    ],
    ["a tag and a name", TEST, `@Tag("fast")\n@DisplayName("is not disabled")\n${TEST}`],
    [
      "a new test of equals",
      TEST,
      `@Test\nvoid equalsItself() { Pair pair = new Pair("k", 1); assertEquals(pair, pair); }\n${TEST}`,
    ],
    [
      "a new test that the context loads",
      "class ShopTest {",
      "@SpringBootTest\nclass LoadTest { @Test\nvoid contextLoads() {} }\nclass ShopTest {",
    ],
  ]);
});
