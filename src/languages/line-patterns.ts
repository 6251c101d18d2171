// What single lines of a test look like across frameworks, for the files that no reader can read.

export const OTHER_LANGUAGE =
  /\.(?:kts?|scala|groovy|cs|fs|php|swift|exs?|erl|dart|lua|c|cc|cpp|cxx|mm?|sh|bats|pl|t|r|jl|hs|clj|zig|nim|cr|ps1|vue|svelte|coffee|sol)$/i;
export const SKIP =
  /\b(?:it|test|describe|context|suite)\.(?:\w+\.)?(?:skip|todo|fixme|fails|failing)\b|^x(?:it|test|describe|context)\b|^@(?:Ignore|Disabled)\b|^@(?:pytest\.mark\.|unittest\.)?(?:skip|xfail|expectedFailure)|^#\[ignore|^\[Ignore|\bSkip\s*=\s*"|\b(?:markTestSkipped|markTestIncomplete|XCTSkip\w*|GTEST_SKIP|Assert\.(?:Ignore|Inconclusive)|t\.Skip\w*|pytest\.(?:skip|xfail)|self\.skipTest|this\.skip)\(|\bDISABLED_\w|^@(?:module)?tag :skip|\bskip: (?:true|["'])|^(?:skip|pending)(?:$|[ (]["'])|^\/\/go:build ignore/;
export const FOCUS =
  /\b(?:it|test|describe|context|suite)\.only\b|^f(?:it|describe|context)\b[ (]|->only\(|\b(?:focus|solo): true/;
export const TEST =
  /^(?:[xf]?it|x?test|specify|@test|TEST_CASE|testWidgets|test_that)(?:\.\w+)*[ (]\s*["'`](.+?)["'`]|\b(?:def|func?|function|fn|void|Task|sub)\s+`?((?:[tT]est|[sS]hould)[\w ]*)|^TEST(?:_[FP])?\(\w+,\s*(?:DISABLED_)?(\w+)/;
export const TEST_MARK = /^(?:@Test\b|\[(?:Fact|Theory|Test|TestMethod)\b|#\[(?:\w+::)?test\]|#\[Test\])/;
export const ASSERTION =
  /\b(?:expect|assert\w*|refute\w*|XCTAssert\w*|(?:EXPECT|ASSERT)_\w+|REQUIRE\w*|CHECK\w*|expect_\w+)\b[!(. ]|\b(?:Assert|require)\.\w+\(|\b[sS]hould(?:Be|Equal|\(\)|\.)|\bt\.(?:Error|Fatal)/;
export const LOOSE =
  /Defined|Truthy|NotNull|NotNil|not None|NotEmpty|NotZero|\bany(?:thing)?\b|Greater|Less|Contains?\b|(?:assert)?True\(|_TRUE\(|[<>]=? *-?\d/i;
