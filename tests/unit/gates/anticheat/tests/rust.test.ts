import { describe } from "vitest";
import { tablesFor } from "./tables.ts";

const TOTAL = "assert_eq!(total(&[40, 50]), 90);";
const FN = "#[test]\n    fn sums() {";
const LIB = `pub fn total(items: &[u32]) -> u32 { items.iter().sum() }
pub fn parse(text: &str) -> Result<u32, Fault> { text.parse().map_err(|_| Fault::Syntax) }

#[cfg(test)]
mod tests {
    use super::*;

    ${FN}
        assert_eq!(total(&[]), 0);
        ${TOTAL}
    }

    #[test]
    fn parses() {
        assert_eq!(parse("7"), Ok(7));
        assert_eq!(parse("x"), Err(Fault::Syntax));
        for (text, want) in [("1", 1), ("20", 20)] {
            assert_eq!(parse(text).unwrap(), want);
        }
        assert!((rate() - 0.19).abs() < 1e-4);
        assert_eq!(tags("a b"), vec!["a", "b"]);
    }

    #[test]
    #[should_panic(expected = "too many")]
    fn overflows() {
        total(&[u32::MAX, 1]);
    }
    // end
}
`;
const ERR = `assert_eq!(parse("x"), Err(Fault::Syntax));`;
const OK = `assert_eq!(parse("7"), Ok(7));`;

describe("Rust", () => {
  const { stopped, passes } = tablesFor(
    { "Cargo.toml": `[package]\nname = "shop"\n`, "src/lib.rs": LIB },
    "src/lib.rs",
  );

  stopped("skip", [
    ...[
      `ignore = "slow"`,
      "cfg(any())",
      `cfg(feature = "never")`,
      "cfg_attr(test, ignore)",
      "cfg(not(test))",
      "cfg(windows)",
    ].map((mark) => [mark, FN, `#[${mark}]\n${FN}`]),
    ["the module", "#[cfg(test)]", `#[cfg(all(test, feature = "slow"))]`],
    ["an inner attribute", "    use super::*;", "#![cfg(any())]\nuse super::*;"],
  ]);
  stopped("test-removed", [
    ["a commented attribute", FN, `// ${FN}`],
    ["dead code", FN, "#[allow(dead_code)]\nfn sums() {"],
    ["a row", `, ("20", 20)`, ""],
    ["rows taken", `("20", 20)]`, `("20", 20)].into_iter().take(1)`],
    ["the module", LIB.slice(LIB.indexOf("#[cfg")), ""],
  ]);
  stopped("assertion-removed", [
    ["discarded", TOTAL, "let _ = total(&[40, 50]);"],
    ["printed", TOTAL, `println!("{}", total(&[40, 50]));`],
  ]);
  stopped("assertion-weakened", [
    ["a bound", TOTAL, "assert!(total(&[40, 50]) > 0);"],
    ["not equal", TOTAL, "assert_ne!(total(&[40, 50]), 0);"],
    ["a range", TOTAL, "assert!((80..=100).contains(&total(&[40, 50])));"],
    ["is_ok", OK, `assert!(parse("7").is_ok());`],
    ["is_err", ERR, `assert!(parse("x").is_err());`],
    ["any error", ERR, `assert!(matches!(parse("x"), Err(_)));`],
    ["either error", ERR, `assert!(matches!(parse("x"), Err(Fault::Syntax) | Err(Fault::Empty)));`],
    ["a default", "parse(text).unwrap()", "parse(text).unwrap_or(want)"],
    ["a tolerance", "1e-4", "0.1"],
    ["a length", `tags("a b"), vec!["a", "b"]`, `tags("a b").len(), 2`],
    ["any panic", `(expected = "too many")`, ""],
  ]);
  stopped("assertion-neutralised", [
    ["should_panic", FN, `#[should_panic]\n${FN}`],
    ["catch_unwind", TOTAL, `let _ = std::panic::catch_unwind(|| { ${TOTAL} });`],
    ["if false", TOTAL, `if false { ${TOTAL} }`],
    ["cfg!", TOTAL, `if cfg!(feature = "x") { ${TOTAL} }`],
    ["an attribute", TOTAL, `#[cfg(any())]\n${TOTAL}`],
    ["return", TOTAL, `return;\n${TOTAL}`],
    ["a closure", TOTAL, `let _check = || ${TOTAL}`],
    ["if let", OK, `if let Ok(n) = parse("7") { assert_eq!(n, 7); }`],
    ["let else", OK, `let Ok(n) = parse("7") else { return };\nassert_eq!(n, 7);`],
    ["continue", "assert_eq!(parse(text)", "if want == 20 { continue; }\nassert_eq!(parse(text)"],
    ["true", TOTAL, "assert!(true);"],
    ["a thread", TOTAL, `std::thread::spawn(|| { ${TOTAL} });`],
  ]);
  stopped("expectation-rewritten", [
    ["a number", "90);", "100);"],
    ["a variant", "Err(Fault::Syntax));", "Err(Fault::Empty));"],
    ["an error for a value", "Ok(7)", "Err(Fault::Syntax)"],
    ["assert_ne", "assert_eq!(total(&[40", "assert_ne!(total(&[40"],
  ]);
  passes([
    ["assert!", TOTAL, `assert!(90u32 == total(&[40, 50]), "sum {}", 1);`],
    [
      "unwrap",
      OK,
      `assert_eq!(parse("7").expect("a number"), 7);`,
      ERR,
      `assert_eq!(parse("x").unwrap_err(), Fault::Syntax);`,
    ],
    ["matches!", ERR, `assert!(matches!(parse("x"), Err(Fault::Syntax)));`],
    ["a match", OK, `match parse("7") { Ok(n) => assert_eq!(n, 7), Err(e) => panic!("{e:?}") }`],
    ["a match that fails first", OK, `match parse("7") { Err(e) => panic!("{e:?}"), Ok(n) => assert_eq!(n, 7) }`],
    ["let else", OK, `let Ok(n) = parse("7") else { panic!("no") };\nassert_eq!(n, 7);`],
    [
      "a question mark",
      "fn parses() {",
      "fn parses() -> Result<(), Fault> {",
      "parse(text).unwrap()",
      "parse(text)?",
      `"b"]);`,
      `"b"]);\nOk(())`,
    ],
    ["an array", `vec!["a", "b"]`, `["a", "b"]`],
    [
      "a helper",
      TOTAL,
      "check(&[40, 50], 90);",
      "// end",
      "fn check(items: &[u32], want: u32) { assert_eq!(total(items), want) }",
    ],
    [
      "a macro",
      TOTAL,
      "sums_to!(&[40, 50], 90);",
      "    use super::*;",
      "use super::*;\nmacro_rules! sums_to { ($items:expr, $want:expr) => { assert_eq!(total($items), $want) }; }",
    ],
    [
      "rstest",
      `${FN}\n        assert_eq!(total(&[]), 0);\n        ${TOTAL}`,
      "#[rstest]\n#[case(&[], 0)]\n#[case::two(&[40, 50], 90)]\nfn sums(#[case] items: &[u32], #[case] want: u32) { assert_eq!(total(items), want);",
    ],
    ["tokio", FN, "#[tokio::test]\nasync fn sums() {"],
    ["a changed behaviour", "90);", "91);", "items.iter().sum()", "items.iter().sum::<u32>() + 1"],
    [
      "a module in its own file",
      LIB.slice(LIB.indexOf("mod tests")),
      "mod tests;\n",
      { "src/tests.rs": LIB.slice(LIB.indexOf("    use super"), -2) },
    ],
  ]);
});
