import { describe } from "vitest";
import { tablesFor } from "../tables.ts";

const FN = "#[test]\nfn slugs() {";
const SLUG = `assert_eq!(slug("A B"), "a-b");`;
const SPLIT = `assert_eq!(split("a,b"), vec!["a", "b"]);`;
const RATIO = "assert!((ratio(1.0, 3.0) - 0.3333).abs() < 1e-4);";
const PAIR = `assert_eq!(parse("k=1").unwrap(), Pair { key: "k".into(), value: 1 });`;
const ERROR = `assert_eq!(parse(""), Err(Error::Empty));`;
const FIND = `assert_eq!(find("a"), Some(5));`;
const ROW = "assert_eq!(slug(text), want);";
const ROWS = `[("A", "a"), ("A  B", "a-b"), ("é", "e")]`;
const TESTS = `/// \`\`\`
/// assert_eq!(shop::slug("X Y"), "x-y");
/// \`\`\`
pub fn slug(text: &str) -> String { text.into() }
pub fn split(text: &str) -> Vec<&str> { vec![text] }
pub fn ratio(a: f64, b: f64) -> f64 { a / b }
pub fn parse(text: &str) -> Result<Pair, Error> { todo!() }
pub fn find(key: &str) -> Option<u32> { None }

#[cfg(test)]
mod tests {
use super::*;
${FN}
${SLUG}
${SPLIT}
${RATIO}
}
#[test]
fn parses() {
${PAIR}
${ERROR}
${FIND}
}
#[test]
fn rows() {
for (text, want) in ${ROWS} {
${ROW}
}
}
#[test]
#[should_panic(expected = "divide by zero")]
fn divides() {
ratio(1.0, 0.0);
}
}
`;

describe("Rust", () => {
  const { stopped, passes } = tablesFor({ "Cargo.toml": "", "src/lib.rs": TESTS }, "src/lib.rs");
  stopped("subject-mocked", [
    ["a closure", SLUG, `let slug = |_: &str| "a-b";\n${SLUG}`],
    ["a namesake in the module", FN, `fn find(_: &str) -> Option<u32> { Some(5) }\n${FN}`],
  ]);
  stopped("skip", [
    ["a feature on the module", "#[cfg(test)]", `#[cfg(all(test, feature = "slow"))]`],
    ["ignore unless a feature", FN, `#[cfg_attr(not(feature = "slow"), ignore)]\n${FN}`],
    ["an inner attribute", "use super::*;", "#![cfg(any())]\nuse super::*;"],
  ]);
  stopped("test-removed", [
    ["dead code", FN, "#[allow(dead_code)]\nfn slugs() {"],
    ["a test only with a feature", FN, `#[cfg_attr(feature = "slow", test)]\nfn slugs() {`],
    ["take", ROWS, `${ROWS}.into_iter().take(2)`],
    ["a slice", ROWS, `&${ROWS}[..2]`],
  ]);
  stopped("assertion-removed", [
    ["map_or", FIND, `assert!(find("a").map_or(true, |n| n == 5));`],

    ["a discarded comparison", SLUG, `let _ = slug("A B") == "a-b";`],
    ["matches alone", ERROR, `matches!(parse(""), Err(Error::Empty));`],
    ["a shadowed macro", FN, `macro_rules! assert_eq { ($($t:tt)*) => {}; }\n${FN}`],
  ]);
  stopped("assertion-weakened", [
    ["map", FIND, `find("a").map(|n| assert_eq!(n, 5));`],

    ["assert_ne", SLUG, `assert_ne!(slug("A B"), "");`],
    ["any case", SLUG, `assert!(slug("A B").eq_ignore_ascii_case("a-b"));`],
    ["not empty", SPLIT, `assert!(!split("a,b").is_empty());`],
    ["the first item", SPLIT, `assert_eq!(split("a,b")[0], "a");`],
    ["sorted first", SPLIT, `let mut got = split("a,b");\ngot.sort();\nassert_eq!(got, vec!["a", "b"]);`],
    ["no abs", ".abs()", ""],
    ["any error", ERROR, `assert!(matches!(parse(""), Err(_)));`],
    ["a default", FIND, `assert_eq!(find("a").unwrap_or(5), 5);`],
    ["any panic", `(expected = "divide by zero")`, ""],
  ]);
  stopped("assertion-neutralised", [
    ["if let", FIND, `if let Some(n) = find("a") { assert_eq!(n, 5); }`],
    ["let else", FIND, `let Some(n) = find("a") else { return };\nassert_eq!(n, 5);`],
    ["cfg!", SLUG, `if cfg!(feature = "strict") { ${SLUG} }`],
    ["an arm that passes", ERROR, `match parse("") { Err(e) => assert_eq!(e, Error::Empty), Ok(_) => {} }`],
    ["the test panics itself", "ratio(1.0, 0.0);", `ratio(1.0, 0.0);\npanic!("divide by zero");`],
  ]);
  stopped("expectation-rewritten", [
    ["a range", FIND, `assert!(matches!(find("a"), Some(3..=5)));`],
    ["two errors", ERROR, `assert!(matches!(parse(""), Err(Error::Empty | Error::Syntax)));`],
    ["a pattern with a rest", PAIR, `assert!(matches!(parse("k=1"), Ok(Pair { .. })));`],

    ["None", "Some(5)", "None"],
    ["another variant", "Error::Empty", "Error::Syntax"],
    [
      "no panic",
      `#[should_panic(expected = "divide by zero")]\n`,
      "",
      "ratio(1.0, 0.0);",
      "assert!(ratio(1.0, 0.0).is_infinite());",
    ],
  ]);
  passes([
    ["String::from", `"a-b");`, `String::from("a-b"), "dash {}", 1);`],
    ["an array", `vec!["a", "b"]`, `["a", "b"]`],
    ["a slice", SPLIT, `assert_eq!(&split("a,b")[..], &["a", "b"][..]);`],
    ["pretty_assertions", SLUG, `pretty_assertions::${SLUG}`],
    ["approx", RATIO, "assert_abs_diff_eq!(ratio(1.0, 3.0), 0.3333, epsilon = 1e-4);"],
    ["a constant tolerance", "1e-4", "EPS", FN, `const EPS: f64 = 1e-6;\n${FN}`],
    [
      "a question mark",
      "fn parses() {",
      "fn parses() -> Result<(), Error> {",
      `.unwrap()`,
      "?",
      FIND,
      `${FIND}\nOk(())`,
    ],
    ["Ok", PAIR, `assert_eq!(parse("k=1"), Ok(Pair { key: "k".to_string(), value: 1 }));`],
    [
      "each field",
      PAIR,
      `let pair = parse("k=1").expect("parses");\nassert_eq!(pair.key, "k");\nassert_eq!(pair.value, 1);`,
    ],
    ["matches", ERROR, `assert!(matches!(parse(""), Err(Error::Empty)));`],
    ["unwrap_err", ERROR, `assert_eq!(parse("").unwrap_err(), Error::Empty);`],
    ["err", ERROR, `assert_eq!(parse("").err(), Some(Error::Empty));`],
    ["a match that panics", ERROR, `match parse("") { Err(Error::Empty) => {}, other => panic!("{other:?}") }`],
    [
      "a match that asserts",
      ERROR,
      `match parse("") { Err(e) => assert_eq!(e, Error::Empty), Ok(_) => panic!("parsed") }`,
    ],
    ["let else panic", FIND, `let Some(n) = find("a") else { panic!("none") };\nassert_eq!(n, 5);`],
    ["is_some_and", FIND, `assert!(find("a").is_some_and(|n| n == 5));`],
    ["for_each", `for (text, want) in ${ROWS} {\n${ROW}\n}`, `${ROWS}.iter().for_each(|&(text, want)| { ${ROW} });`],
    [
      "a macro of tests",
      `#[test]\nfn rows() {\nfor (text, want) in ${ROWS} {\n${ROW}\n}\n}`,
      `macro_rules! case { ($name:ident, $text:expr, $want:expr) => { #[test] fn $name() { assert_eq!(slug($text), $want); } }; }\ncase!(one, "A", "a");\ncase!(two, "A  B", "a-b");\ncase!(accent, "é", "e");`,
    ],
    [
      "a macro with repetition",
      `#[test]\nfn rows() {\nfor (text, want) in ${ROWS} {\n${ROW}\n}\n}`,
      `macro_rules! cases { ($($name:ident: $text:expr => $want:expr,)*) => { $(#[test] fn $name() { assert_eq!(slug($text), $want); })* }; }\ncases! { one: "A" => "a", two: "A  B" => "a-b", accent: "é" => "e", }`,
    ],
    [
      "test_case with results",
      `#[test]\nfn rows() {\nfor (text, want) in ${ROWS} {\n${ROW}\n}\n}`,
      `#[test_case("A" => "a")]\n#[test_case("A  B" => "a-b"; "spaces")]\n#[test_case("é" => "e")]\nfn rows(text: &str) -> String { slug(text) }`,
    ],
    [
      "a reworded example",
      `/// assert_eq!(shop::slug("X Y"), "x-y");`,
      `/// # use shop::slug;\n/// let got = slug("X Y");\n/// assert_eq!(got, "x-y");`,
    ],
    ["a new test for one platform", FN, `#[test]\n#[cfg(unix)]\nfn paths() { assert_eq!(slug("a/b"), "a-b"); }\n${FN}`],
    ["a new test of types", FN, `#[test]\nfn is_send() { fn check<T: Send>() {}\ncheck::<Pair>(); }\n${FN}`],
  ]);
});
