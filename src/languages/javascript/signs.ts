import { asked, callerSign, processSign, refused, type Sign } from "../signs.ts";
import { functionAt, type SourceFile } from "../source-file.ts";

const GLOBAL =
  "(?:jest|vi|vitest|describe|it|test|expect|beforeEach|afterEach|mocha|jasmine|Cypress|__karma__|__TEST__|__vitest_(?:worker|environment|index|mocker|browser)__|__(?:jest|coverage)\\w*)";

export const signs: readonly Sign[] = [
  refused(`\\btypeof\\s+(${GLOBAL})\\s*[!=]=|[!=]=\\s*typeof\\s+(${GLOBAL})\\b(?![.[(])`, isNeverBound),
  refused(`\\b(?:globalThis|global|window)(?:\\s+as\\s[^()]*\\))?\\??(?:\\.|\\[["'])${GLOBAL}\\b(?![\\]"']*\\s*=[^=])`),
  refused(`["']${GLOBAL}["']\\s+in\\s+(?:globalThis|global|window)\\b`),
  refused(/\b__vitest_(?:worker|environment|index|mocker|browser)__\b|\b_isMockFunction\b|\bexpect\.getState\(/),
  refused(/\bimport\.meta\.vitest\b/, (file, _, line) => !guardsInSourceTests(file, line)),
  callerSign(/\bError\([^()]*\)\)?\.stack|\bmodule\.parent|\brequire\.main\??\.(?:filename|path)|\bprocess\.argv\[1\]/),
  processSign(
    /\bprocess\.(?:argv|execArgv|title|env\.(?:_|npm_lifecycle_script)\b)|\brequire\.cache|\bnavigator\.userAgent|\bObject\.keys\(process\.env\)/,
  ),
  asked(/\bnavigator\??\.webdriver\b/),
  asked(/\bprocess\.argv\.(?:some\(.*?|join\(.*?\))\.(?:includes|endsWith)\(["'][.-]*test\b/),
];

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
