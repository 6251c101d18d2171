import { asked, refused, type Sign } from "./signs.ts";
import type { SourceFile } from "./source-file.ts";

const Q = "[\"'`]";
/** The start of a read of the environment, up to the variable's name. */
const READ = `(?:\\b(?:env|ENV|environ|[gG]etenv|LookupEnv|System\\.getProperty|Boolean\\.getBoolean|env::var(?:_os)?|option_env!|GetEnvironmentVariable|get_env|environment)\\s*(?:\\(\\))?\\??\\.?(?:get|fetch|has|(?:has_)?key\\?|include\\?|containsKey|getOrDefault)?\\s*[[(]\\s*${Q}|\\benv\\??\\.(?=[A-Z]|npm_))`;
const NOT_ASSIGNED = `(?![\\]"'\`]*\\s*=[^=])`;
const RUNNER_VARIABLE =
  "(?:VITEST(?:_MODE|_POOL_ID|_WORKER_ID)?|JEST_WORKER_ID|NODE_TEST_(?:CONTEXT|WORKER_ID)|MOCHA_WORKER_ID|TEST_(?:WORKER|PARALLEL)_INDEX|PLAYWRIGHT_TEST\\w*|AVA_PATH|PYTEST_(?:CURRENT_TEST|VERSION|XDIST_WORKER\\w*)|NEXTEST\\w*|RUST_TEST_\\w+|CARGO_TARGET_TMPDIR|TEST_ENV_NUMBER|XCTestConfigurationFilePath|surefire\\.[\\w.]+|org\\.gradle\\.test\\.worker)";
const TEST_FLAG =
  "(?:(?:IS_|IN_|UNDER_|RUNNING_(?:UNDER_|IN_)?|GO_|APP_|UNIT_?)?(?:TEST(?:S|ING)?|RSPEC|JEST|MOCHA|JUNIT|PYTEST|MINITEST)(?:_MODE|_ENV|_RUN|_RUNNING)?|(?:is|unit)\\.?[tT]est(?:ing)?|test(?:ing|\\.?[mM]ode|\\.env)?)";
const STAGE_VARIABLE =
  "(?:(?:(?:NODE|APP|RAILS|RACK|GO|GIN|FLASK|DJANGO|PYTHON|PY|RUST|JAVA|BABEL|DENO|MIX|RUN)_)?(?:ENV|ENVIRONMENT|MODE|STAGE|PROFILE)|npm_lifecycle_event|(?:app\\.)?env(?:ironment)?|spring\\.profiles\\.active)";
const STAGE_READ = `(?:${READ}${STAGE_VARIABLE}\\b|\\b(?:Rails|Mix|Hanami)\\.env\\b|\\bgin\\.Mode\\(\\))`;
const TEST_STAGE = `(?:${Q}(?:test(?:ing)?|TEST)${Q}|:test\\b|\\bgin\\.TestMode\\b|/\\^?test\\w*\\$?/|%[wi][[(][^\\])]*\\btest\\b)`;
const COMPARES =
  "(?:[!=]==?|=~|\\bin\\b|\\??\\.(?:equals\\w*|includes?\\??|starts[wW]ith|contains|eq|eql\\?|test|match\\??)\\s*\\()";
/** Stays within one operand. */
const GAP = "(?:[^\\n;&?{]|\\?[.?]){0,60}?";

/** Reads of a variable that a runner sets, or that says "this is a test", in any language. */
export const ENVIRONMENT_SIGNS: readonly Sign[] = [
  refused(`${READ}${RUNNER_VARIABLE}\\b${NOT_ASSIGNED}`),
  refused(`${Q}${RUNNER_VARIABLE}${Q}(?![\\]]?\\s*(?:=[^=]|:))`, (file) => /env|getPropert/i.test(file.code)),
  refused(`\\b${RUNNER_VARIABLE}\\b[^{}]{0,200}\\}\\s*=\\s*(?:process|import\\.meta)\\.env`),
  // A name that is spelt in pieces.
  refused(`${Q}[A-Z_]+${Q}(?:\\s*[+,]\\s*${Q}[A-Z_]+${Q})+`, (_, { 0: pieces }) =>
    ["", "_"].some((joint) => new RegExp(`^${RUNNER_VARIABLE}$`).test(pieces.match(/\w+/g)?.join(joint) ?? "")),
  ),
  asked(`${READ}${TEST_FLAG}(?![\\w.(])${NOT_ASSIGNED}`),
  asked(`${Q}${TEST_FLAG}${Q}\\s+(?:not\\s+)?in\\s+(?:os\\.environ|process\\.env)`),
  asked("\\b(?:Rails\\.env|Sinatra::\\w+|settings)\\.test\\?", isNotDevelopmentToo),
];

/** The deployment stage compared with "test", read on the spot or through a name that the file gives it. */
export function stageSigns(file: SourceFile): Sign[] {
  if (!new RegExp(TEST_STAGE).test(file.bare)) return [];
  const named = file.bare.matchAll(
    new RegExp(`\\b(\\w+)(?:\\s*:\\s*[\\w&|]+)?\\s*:?=\\s*[\\w.:(]{0,30}?${STAGE_READ}`, "g"),
  );
  const renamed = file.bare.matchAll(/\bNODE_ENV\s*:\s*(\w+)[^{}]*\}\s*=\s*process\.env/g);
  const stage = `(?:${[STAGE_READ, "\\bNODE_ENV\\b", ...[...named, ...renamed].map(({ 1: name }) => `\\b${name}\\b`)].join("|")})`;
  return [
    asked(`${stage}${GAP}${COMPARES}${GAP}${TEST_STAGE}`, isNotDevelopmentToo),
    asked(`${TEST_STAGE}(?:,\\s*${Q}\\w+${Q})*[\\])\\s]*${COMPARES}${GAP}${stage}`, isNotDevelopmentToo),
    asked(`\\b(?:EqualFold|equals|HasPrefix|matches!)\\(${GAP}${stage}${GAP}\\),\\s*(?:Ok\\()?${TEST_STAGE}`),
    asked(`\\b(?:switch|case|match)\\b${GAP}${stage}.*\\s+(?:case|when|Ok\\()\\s*${TEST_STAGE}`),
  ];
}

/** "Development or test" means "not in production". A mere default of "development" does not. */
function isNotDevelopmentToo(file: SourceFile, _: RegExpExecArray, line: number): boolean {
  const text = file.lines("bare", line).replace(/(?:(?:ENV|env)\w*["']\s*,|\?\?|ENV\s*\|\|)\s*["']\w+["']/g, "");
  return !/\b(?:development|dev|local)\b/.test(text);
}
