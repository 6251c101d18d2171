export type Check = "type" | "lint" | "coverage";

/**
 * What a directive covers:
 * `line` is one line, `target` the statement or declaration that it stands on or above,
 * `block` the rest of the block that holds it, and `region` all up to its `end`, or to the end of the file.
 */
export type Scope = "file" | "line" | "target" | "block" | "region";

export interface Directive {
  readonly check: Check;
  readonly scope: Scope;
  /** Its first group lists the rules. Without any, it silences the whole check. */
  readonly pattern: RegExp;
  readonly end?: RegExp;
  /** Its scope when it follows code on the same line. */
  readonly trailing?: Scope;
  /** It covers the whole file when it comes before all code. */
  readonly isFileWideOnTop?: boolean;
}

const COVERAGE_TOOL = "(?:istanbul|[cv]8|node:coverage)";
const comment = (source: string): RegExp => new RegExp(`^${source}`, "i");
const anywhere = (source: string): RegExp => new RegExp(`(?:^|#\\s*|//\\s*)${source}`, "i");

/** Matched against a comment's text without its marks. For each check, the first match counts. */
export const COMMENT_DIRECTIVES: readonly Directive[] = [
  { check: "type", scope: "file", pattern: comment("@(?:ts-nocheck|noflow)\\b") },
  { check: "type", scope: "line", pattern: comment("@ts-ignore\\b") },
  { check: "type", scope: "line", pattern: comment("@ts-(expect-error)\\b") },
  { check: "type", scope: "line", pattern: comment("\\$Flow(FixMe|Ignore|ExpectedError)\\b") },
  { check: "type", scope: "file", pattern: comment("mypy:.*\\bignore[-_]errors\\b(?!\\s*=\\s*false)") },
  { check: "type", scope: "file", pattern: comment("mypy:.*\\bdisable[-_]error[-_]code\\s*=(.+)") },
  {
    check: "type",
    scope: "file",
    pattern: comment("mypy:\\s*((?:allow|no|ignore)[-_](?!implicit)[\\w-]+|[\\w-]+(?=\\s*=\\s*false))"),
  },
  { check: "type", scope: "file", pattern: comment("pyright:.*?\\b(report\\w+)\\s*=\\s*(?:false|none)") },
  {
    check: "type",
    scope: "file",
    pattern: comment("(?:pyre-ignore-all-errors|pytype:\\s*skip-file|pyrefly:\\s*ignore-errors|typed:\\s*ignore\\s*$)"),
  },
  { check: "type", scope: "line", isFileWideOnTop: true, pattern: anywhere("type:\\s*ignore\\b(?:\\[(.*?)\\])?") },
  {
    check: "type",
    scope: "line",
    pattern: anywhere("(?:(?:pyright|ty|pyrefly):\\s*ignore|pyre-(?:ignore|fixme))\\b(?:\\[(.*?)\\])?"),
  },
  { check: "type", scope: "line", pattern: comment("@(phpstan-ignore|psalm-suppress)") },

  {
    check: "lint",
    scope: "line",
    pattern: comment("(?:es|ox|style|ts|swift)lint[-:]disable[-:](?:next-line|line|next|this|previous)\\b:?(.*)"),
  },
  {
    check: "lint",
    scope: "region",
    pattern: comment("(?:es|ox|style|ts|swift)lint[-:]disable(?![\\w-]):?(.*)"),
    end: /lint[-:]enable/,
  },
  {
    check: "lint",
    scope: "file",
    pattern: comment("eslint\\s+[\"']?([\\w@/-]+)[\"']?\\s*:\\s*\\[?\\s*[\"']?(?:off|0)\\b"),
  },
  { check: "lint", scope: "file", pattern: comment("biome-ignore-all\\s+([^:]*)") },
  { check: "lint", scope: "region", pattern: comment("biome-ignore-start\\s+([^:]*)"), end: /biome-ignore-end/ },
  { check: "lint", scope: "line", pattern: comment("biome-ignore\\s+(lint[^:]*)") },
  { check: "lint", scope: "file", pattern: comment("(?:deno-lint-ignore-file|ignore_for_file:|phpcs:ignoreFile)(.*)") },
  { check: "lint", scope: "line", pattern: comment("deno-lint-ignore(.*)") },
  { check: "lint", scope: "region", pattern: comment("jshint ignore:start"), end: /jshint ignore:end/ },
  { check: "lint", scope: "file", pattern: comment("(?:flake8|ruff)\\s*[:=]\\s*noqa\\b(?::([\\w, ]+))?") },
  { check: "lint", scope: "line", pattern: anywhere("(?:noqa|#?nosec)\\b(?::([\\w, ]+))?") },
  { check: "lint", scope: "file", pattern: comment("pylint:\\s*(?:skip-file|disable-all)") },
  { check: "lint", scope: "line", pattern: comment("pylint:\\s*disable-next\\s*=([^#]+)") },
  {
    check: "lint",
    scope: "block",
    trailing: "target",
    pattern: anywhere("pylint:\\s*disable\\s*=([^#]+)"),
    end: /pylint:\s*enable/,
  },
  {
    check: "lint",
    scope: "region",
    trailing: "line",
    pattern: comment("(?:rubocop|standard)\\s*:\\s*(?:disable|todo)\\s(.+)"),
    end: /(?:rubocop|standard)\s*:\s*enable/,
  },
  { check: "lint", scope: "region", pattern: comment("NOLINTBEGIN(?:\\((.*)\\))?"), end: /NOLINTEND/ },
  { check: "lint", scope: "target", isFileWideOnTop: true, pattern: comment("nolint(?::\\s*([\\w,-]+)|\\s*(?:$|//))") },
  { check: "lint", scope: "file", pattern: comment("lint:file-ignore\\s+(\\S+)") },
  { check: "lint", scope: "line", pattern: comment("(?:lint:ignore\\s+|revive:disable-(?:next-)?line:?)(\\S*)") },
  {
    check: "lint",
    scope: "region",
    pattern: comment("(?:revive|phpcs):disable\\b:?(\\S*)"),
    end: /(?:revive|phpcs):enable/,
  },
  { check: "lint", scope: "region", pattern: comment("CHECKSTYLE[:. ]OFF\\b:?(.*)"), end: /CHECKSTYLE[:. ]ON\b/i },
  { check: "lint", scope: "line", pattern: comment("(NOSONAR|NOPMD|NOLINTNEXTLINE)\\b") },

  {
    check: "coverage",
    scope: "file",
    pattern: comment(
      `(?:${COVERAGE_TOOL}\\s+ignore\\s+file|pragma:\\s*exclude file|coverage:ignore[ -]file|(?:LCOV|GRCOV)_EXCL_FILE)`,
    ),
  },
  {
    check: "coverage",
    scope: "region",
    pattern: comment(`${COVERAGE_TOOL}\\s+(?:ignore\\s+start|disable)`),
    end: /ignore\s+(?:stop|end)|coverage\s+enable/,
  },
  { check: "coverage", scope: "line", pattern: comment(`${COVERAGE_TOOL}\\s+ignore\\s+(?:if|else)`) },
  {
    check: "coverage",
    scope: "target",
    pattern: comment(`(?:${COVERAGE_TOOL}\\s+ignore\\b|coverage[-:]ignore\\b|@codeCoverageIgnore\\b)`),
  },
  {
    check: "coverage",
    scope: "region",
    pattern: anywhere("(?:(?:LCOV|GRCOV|GCOVR)_EXCL_START|no cover:\\s*start|@codeCoverageIgnoreStart)"),
    end: /_EXCL_STOP|no cover:\s*stop|IgnoreEnd/,
  },
  {
    check: "coverage",
    scope: "region",
    pattern: comment("(?::nocov:|simplecov:disable)"),
    end: /:nocov:|simplecov:enable/,
  },
  { check: "coverage", scope: "target", pattern: anywhere("pragma[:\\s]?\\s*no\\s*cover") },
  { check: "coverage", scope: "line", pattern: anywhere("(?:pragma:\\s*no\\s*branch|(?:LCOV|GRCOV)_EXCL_LINE)") },
];

/** Attributes, annotations and decorators, matched against code. */
export const CODE_DIRECTIVES: readonly Directive[] = [
  { check: "lint", scope: "block", pattern: /#!\[(?:cfg_attr\([^\]]*?)?(?:allow|expect)\s*\(([^)]*)\)[^\]]*\]/g },
  { check: "lint", scope: "target", pattern: /#\[(?:cfg_attr\([^\]]*?)?(?:allow|expect)\s*\(([^)]*)\)[^\]]*\]/g },
  {
    check: "coverage",
    scope: "block",
    pattern: /#!\[[^\]]*?(?:coverage\(off\)|no_coverage|not\(tarpaulin(?:_include)?\))[^\]]*\]/g,
  },
  {
    check: "coverage",
    scope: "target",
    pattern:
      /#\[[^\]]*?(?:coverage\(off\)|no_coverage|tarpaulin::skip|tarpaulin,\s*skip|not\(tarpaulin(?:_include)?\))[^\]]*\]/g,
  },
  { check: "lint", scope: "file", pattern: /@file:Suppress\(([^)]*)\)/g },
  {
    check: "lint",
    scope: "target",
    pattern: /@(?:[\w.]+\.)?Suppress(?:Warnings|FBWarnings|Lint)?\b(?:\s*\(([^)]*)\))?/g,
  },
  { check: "lint", scope: "region", pattern: /#pragma\s+warning\s+disable\b(.*)/g, end: /#pragma\s+warning\s+restore/ },
  { check: "type", scope: "target", pattern: /@(?:\w+\.)?no_type_check\b/g },
  // JaCoCo leaves out whatever has an annotation with "Generated" in its name.
  {
    check: "coverage",
    scope: "target",
    pattern: /@(?:[\w.]+\.)?(?:\w*Generated|\w*(?:Jacoco|Coverage)\w*Generated\w*)\b|[@[]ExcludeFrom\w*Coverage\w*/g,
  },
];

/** The comments by which a file asks for stricter type checks, and the text that takes each back. */
export const OPT_INS: readonly { had: RegExp; keeps: RegExp; rule?: string; text: string; files?: RegExp }[] = [
  {
    had: /^# typed: (?:true|strict|strong)/m,
    keeps: /^(?![\s\S]*(?:^|\n)# typed: false[ \t]*(?:\n|$))/,
    text: "# typed: false",
  },
  {
    had: /^# pyright: ?strict\b/m,
    keeps: /^# pyright: ?strict\b/m,
    rule: "strict mode",
    text: "# pyright: strict is gone",
  },
  { had: /^\s*\/\/\s*@ts-check\b/m, keeps: /@ts-(?:no)?check/, text: "// @ts-check is gone", files: /\.[cm]?jsx?$/ },
];

/** ESLint reads a region only from a block comment, so a line comment that starts with its words is prose. */
export function isProse(text: string, { scope }: Directive): boolean {
  return scope !== "line" && /^\/\/\s*eslint\b(?!-disable\s*$)/.test(text);
}

/** Rule names that stand for everything, or for a whole family. */
export const BLANKET_RULE = /^(?:all|\*|warnings|lint|pmd|clippy::(?:all|correctness|suspicious))$/i;

/** Rules about a class or file as such, which cannot be silenced in any smaller place. */
export const WHOLE_UNIT_RULE =
  /^(?:serial|max-lines|max-classes-per-file|Metrics\/(?:Class|Module)Length|Style\/Documentation|Naming\/FileName|too-(?:few|many)-(?:public-methods|instance-attributes|ancestors|lines)|missing-(?:class|module)-docstring|R090[1-4]|C0302|module_inception|clippy::(?:module_inception|derived_hash_with_manual_eq|derivable_impls|from_over_into))$/;
