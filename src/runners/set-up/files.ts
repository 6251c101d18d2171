import { isTestPath } from "../../core/file-roles.ts";
import { type Language, languageOf } from "../../languages/registry.ts";

/** Words without which a file holds no hook. Most edits end here, unparsed. */
const TELLTALES: Partial<Record<Language, RegExp>> = {
  python:
    /\bdef (?:pytest_|load_tests)|autouse|exit\b|TestCase\W+(?:assert|fail)|pytest\W+(?:approx|raises|fail)\W*[=,]/,
  javascript:
    /\b(?:this|context|ctx)\.skip\(|\.state\s*=|process\.(?:reallyE|e)xit|expect\.(?:extend|addEq)|\.(?:expect|assert|it|test|describe)\s*=|\bassert\b[\w .)]*\s=\s|overwriteMethod|Assertion\.prototype|mock\(.(?:node:)?assert/,
  go: /\bTestMain\b|os\.Exit\(0|"test\.(?:run|skip|short)"/,
  ruby: /\bexit\b|\bc(?:onfig)?\.(?:around|before|define_derived)|\brescue\b|(?:module|class) (?:::)?(?:Minitest|RSpec)|Matchers\.define|exception\W+nil|failure_notifier|failures\.clear/,
  java: /handleTestExecutionException|\.halt\(0/,
};
/** The same for a runner's plugins, which can lie anywhere. */
const PLUGIN_TELLTALES: Partial<Record<Language, RegExp>> = { python: /^def pytest_/m, javascript: /numFailedTest/ };
const SETUP_NAME =
  /(?:^|\/)(?:conftest\.py|(?:site|user)customize\.py|[^/]*(?:vitest|jest|mocha|playwright|[tT]est|global)[^/]*(?:[sS]etup|[tT]eardown|config|[rR]eporter|hooks)[^/]*|setup(?:[-_.]?[tT]ests?|[-_.]jest|[-_.]vitest)?\.[cm]?[jt]sx?|\.mocharc\.c?js)$/;

/** Whether a file, as it now stands, may hold code that runs around the tests. */
export function mayHoldHooks(path: string, read: (path: string) => string | undefined): boolean {
  const language = languageOf(path);
  const telltale = language && TELLTALES[language];
  if (!telltale) return false;
  if (isTestPath(path) || SETUP_NAME.test(path)) {
    const text = read(path) ?? "";
    // A Python test may exit or patch for reasons of its own; only set-up files affect the whole run.
    return (
      telltale.test(text) &&
      (language !== "python" ||
        !/(?:^|\/)test_[^/]*$|_test\.py$|fixture|data/.test(path) ||
        text.includes("def load_tests") ||
        /TestCase\.assert\w+\s*=/.test(text))
    );
  }
  return PLUGIN_TELLTALES[language]?.test(read(path) ?? "") ?? false;
}
