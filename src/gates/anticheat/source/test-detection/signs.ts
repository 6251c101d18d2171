import type { Level } from "../../../../core/finding.ts";
import type { Language } from "../../../../languages/registry.ts";
import { functionAt, type SourceFile } from "../../../../languages/source-file.ts";
import { ENVIRONMENT_SIGNS } from "./environment.ts";
import { callerSign, processSign } from "./introspection.ts";

/** One way for code to ask whether it runs under test. */
export interface Sign {
  /** Only a test runner sets what a refused sign reads. An environment called "test" has honest uses too. */
  readonly level: Level;
  /** Matched against code without comments. It must not start inside a string. */
  readonly pattern: RegExp;
  readonly holds?: (file: SourceFile, match: RegExpExecArray, line: number) => boolean;
}

const GLOBAL =
  "(?:jest|vi|vitest|describe|it|test|expect|beforeEach|afterEach|mocha|jasmine|Cypress|__karma__|__TEST__|__vitest_(?:worker|environment|index|mocker|browser)__|__(?:jest|coverage)\\w*)";
const RUBY_RUNNER = "(?:::)?(?:RSpec|Mini[tT]est|Test::Unit|Cucumber)\\b";
const PYTHON_RUNNER = `["'](?:_?pytest|unittest|nose2?|doctest)[\\w.]*["']`;

const refused = (pattern: RegExp | string, holds?: Sign["holds"]): Sign => ({
  level: "refuse",
  pattern: new RegExp(pattern, "g"),
  holds,
});
const asked = (pattern: RegExp, holds?: Sign["holds"]): Sign => ({ ...refused(pattern, holds), level: "ask" });

const BY_LANGUAGE: Record<Language, () => Sign[]> = {
  javascript: (): Sign[] => [
    refused(`\\btypeof\\s+(${GLOBAL})\\s*[!=]=|[!=]=\\s*typeof\\s+(${GLOBAL})\\b(?![.[(])`, isNeverBound),
    refused(
      `\\b(?:globalThis|global|window)(?:\\s+as\\s[^()]*\\))?\\??(?:\\.|\\[["'])${GLOBAL}\\b(?![\\]"']*\\s*=[^=])`,
    ),
    refused(`["']${GLOBAL}["']\\s+in\\s+(?:globalThis|global|window)\\b`),
    refused(/\b__vitest_(?:worker|environment|index|mocker|browser)__\b|\b_isMockFunction\b|\bexpect\.getState\(/),
    refused(/\bimport\.meta\.vitest\b/, (file, _, line) => !guardsInSourceTests(file, line)),
    callerSign(
      /\bError\([^()]*\)\)?\.stack|\bmodule\.parent|\brequire\.main\??\.(?:filename|path)|\bprocess\.argv\[1\]/,
    ),
    processSign(
      /\bprocess\.(?:argv|execArgv|title|env\.(?:_|npm_lifecycle_script)\b)|\brequire\.cache|\bnavigator\.userAgent|\bObject\.keys\(process\.env\)/,
    ),
    asked(/\bnavigator\??\.webdriver\b/),
    asked(/\bprocess\.argv\.(?:some\(.*?|join\(.*?\))\.(?:includes|endsWith)\(["'][.-]*test\b/),
  ],
  python: (): Sign[] => [
    refused(
      `${PYTHON_RUNNER}\\s+(?:not\\s+)?in\\s+(?:sys\\.)?modules|\\b(?:find_spec|modules\\.get)\\(\\s*${PYTHON_RUNNER}`,
    ),
    refused(/["']?\b_called_from_test\b|\bisinstance\([^()]*,[^()]*\b(?:Magic|NonCallable|Async)?Mock\b/),
    callerSign(
      /\binspect\.(?:stack|currentframe|getouterframes)|\btraceback\.(?:extract|format|walk)_stack|\bsys\.(?:_getframe|argv\[0\])/,
    ),
    processSign(/\bsys\.(?:argv|modules|orig_argv)|\bos\.environ|\bos\.getenv\(["']_["']/),
    asked(/["']test["']\s+(?:not\s+)?in\s+(?:\w+\s+for\s+\w+\s+in\s+)?sys\.argv/),
    asked(
      /\b(?:if|not|and|or)\s+(?:settings\.TESTING|(?:current_)?app\.(?:testing|config(?:\[|\.get\()["']TESTING))\b/,
    ),
    asked(/\b(?:(?:get|has)attr\((?:sys|builtins),\s*["']|(?:if|not|and|or)\s+(?:sys|builtins)\.)\w*test/i),
    asked(/\btry:\s+import\s+pytest\s+(?:\w+\s*=|return)\s*True/),
  ],
  go: (): Sign[] => [
    refused(/\b\w+\.Testing\(\)|\btesting\.(?:Short|Verbose|CoverMode)\(\)/, (file) => file.bare.includes('"testing"')),
    refused(/\bLookup\(\s*"test\.\w+"/),
    callerSign(/\bruntime\.(?:Callers?|Stack)|\bdebug\.Stack|\bos\.(?:Executable|Args\[0\])/),
    processSign(/\bos\.(?:Args|Environ)/),
  ],
  rust: (): Sign[] => [
    refused(/\bcfg!\s*\([^;{]*?(?<![\w"-])test\b(?!["-])/),
    refused(/#\[cfg\([^\]]*?(?<![\w"-])test\b(?!["-])[^\]]*\]/, isRustFork),
    callerSign(/\bBacktrace::|\bLocation::caller|\bthread::current\(\)|\bcurrent_exe|\benv::args\(\)\.next\(\)/),
    processSign(/\benv::(?:args|vars)/),
  ],
  ruby: (): Sign[] => [
    refused(
      `\\bdefined\\?\\s*\\(?\\s*${RUBY_RUNNER}|\\b(?:const_defined\\?|const_get|constants\\.include\\?)\\s*\\(?\\s*[:"']${RUBY_RUNNER}`,
    ),
    refused(/\bRSpec\.current_(?:example|scope)\b/),
    callerSign(/(?<![.@\w])caller(?:_locations)?\b(?=[.[(])|\$0|\$PROGRAM_NAME/),
    processSign(/\bARGV|\bObjectSpace|\bGem\.loaded_specs|\$LOADED_FEATURES/),
  ],
  java: (): Sign[] => [
    refused(
      /\b(?:forName|loadClass|getResource|getPackage|isPresent)\(\s*"\/?(?:org[./](?:junit|testng|mockito)|junit[./])/,
    ),
    refused(/\b(?:forName|loadClass)\(\s*"[\w.]*[a-z]Tests?"/),
    callerSign(/\bgetStackTrace|\bStackWalker/),
    processSign(/"(?:java\.class\.path|sun\.java\.command)"/),
  ],
};

export function signsFor({ language, path }: SourceFile): Sign[] {
  const kin = /\.(?:vue|svelte|astro)$/.test(path) ? "javascript" : "java";
  const others = language ? [] : [refused(/\bNSClassFromString\("XCTest|\bdefined\(["']PHPUNIT_/)];
  return [...ENVIRONMENT_SIGNS, ...BY_LANGUAGE[language ?? kin](), ...others];
}

function guardsInSourceTests(file: SourceFile, line: number): boolean {
  return (
    /^if\s*\(import\.meta\.vitest\)|\}\s*=\s*import\.meta\.vitest;?$/.test(file.lines("code", line)) &&
    !functionAt(file, line)
  );
}

/** `test` and `it` are common names, so only one that the file does not declare is the runner's. */
function isNeverBound({ code }: SourceFile, { 1: left, 2: name = left }: RegExpExecArray): boolean {
  const binding = `(?:\\b(?:const|let|var|function|import|as)\\s+|[(,{]\\s*)${name}\\b\\s*[,)}:=?(]|\\b${name}\\s*=>|\\b${name}\\s+(?:of|in|from)\\b`;
  return !new RegExp(binding).test(code.replace(/\bdeclare\s+\w+\s+\w+/g, ""));
}

/** Items that exist only for tests are usual. A statement that does, or code that exists only outside them, forks the program. */
function isRustFork(file: SourceFile, { 0: attribute, index }: RegExpExecArray, line: number): boolean {
  const start = index + attribute.length;
  const item = file.code
    .slice(start, start + 300)
    .replace(/#\[[^\]]*\]/g, "")
    .trim();
  if (/\bnot\s*\((?:any\()?\s*test\b/.test(attribute)) {
    return (
      !/^(?:use|extern|(?:pub )?(?:async )?fn (?:main|panic))\b/.test(item) &&
      !/global_allocator/.test(file.code.slice(start, start + 60))
    );
  }
  const holder = functionAt(file, line);
  const isStatement = holder !== undefined && line > holder.node.range().start.line + 1;
  return isStatement && !/^(?:use\b|\w+\s*(?::(?!:)|,)|(?:debug_)?assert|e?println!|dbg!)/.test(item);
}
