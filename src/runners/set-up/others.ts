import { type HookFamily, within } from "./hook.ts";

const IN_TEST_MAIN = within("function_declaration", "func TestMain\\(");
const PASSES_FAILURE_ON = within("function_declaration", String.raw`[\s\S]*!= 0 \{[^}]*os\.Exit\([^0]`);
const RUBY_EXIT = String.raw`^(Kernel\.|Process\.)?exit!?\s*\(?\s*(0|true)\s*\)?$|^exit$`;
const DROPS_STATUS = within("function_declaration", String.raw`func TestMain\([\s\S]*\n\s*(_ = )?\w+\.Run\(\)\s*\n`);

export const goHooks: HookFamily = {
  subject: "test set-up code",
  isLocal: true,
  hooks: [
    { effect: "stops-check", rule: { kind: "function_declaration", regex: "^func TestMain\\(" }, when: neverRuns },
    {
      effect: "ignores-failure",
      rule: {
        kind: "call_expression",
        regex: String.raw`^(os|syscall)\.Exit\(0\)$`,
        ...IN_TEST_MAIN,
        not: {
          any: [PASSES_FAILURE_ON, within("if_statement", String.raw`if [^{]*(== 0|Getenv\([^)]*\) (== "[^"]|!= ""))`)],
        },
      },
    },
    {
      effect: "ignores-failure",
      rule: { kind: "call_expression", regex: String.raw`^os\.Exit\([a-z]\w*\)$`, ...DROPS_STATUS },
    },
    {
      effect: "stops-check",
      rule: {
        kind: "call_expression",
        regex: String.raw`^os\.Exit\(0\)$`,
        ...within("function_declaration", String.raw`func init\(`),
        not: within("if_statement", "if"),
      },
    },
    {
      effect: "ignores-failure",
      rule: {
        kind: "assignment_statement",
        regex: String.raw`^(?i)\w*(code|status|result|ret|rc)\s*=\s*0$`,
        ...IN_TEST_MAIN,
      },
    },
    {
      effect: "ignores-failure",
      rule: { kind: "call_expression", regex: String.raw`^os\.Exit\(.*(\* ?0|& ?0)\)$`, ...IN_TEST_MAIN },
    },
    {
      effect: "drops-tests",
      rule: {
        kind: "call_expression",
        regex: String.raw`^flag\.[\w.]*(Set|Lookup)\("test\.(run|skip|short)"(,|\)\.Value\.Set)`,
      },
    },
  ],
};

export const rubyHooks: HookFamily = {
  subject: "test set-up code",
  isLocal: false,
  hooks: [
    {
      effect: "ignores-failure",
      rule: {
        any: [{ kind: "call" }, { kind: "identifier", not: { inside: { kind: "call", field: "method" } } }],
        regex: RUBY_EXIT,
        ...within("call", String.raw`(at_exit|[\w.:]*(after_run|at_exit|after\s*\(?\s*:(suite|all)))`),
      },
    },
    {
      effect: "ignores-failure",
      rule: {
        kind: "rescue",
        regex: String.raw`^rescue[^\n]*(ExpectationNotMet|Minitest::Assertion|\bException\b|SystemExit)`,
        ...within("call", String.raw`(\w+\.around|task)\b`),
      },
      when: (code): boolean => !/\b(?:raise|fail|abort)\b|exit\W+[1-9]/.test(code),
    },
    {
      effect: "ignores-failure",
      rule: {
        any: [{ kind: "call" }, { kind: "assignment" }],
        regex: String.raw`^[\w.:]+\.(instance_variable_set\(\s*:@exception,\s*nil|(display_)?exception\s*=\s*nil|failure_notifier\s*=)|^(self\.)?failures\.clear$`,
      },
    },
    {
      effect: "drops-tests",
      rule: { kind: "call", regex: String.raw`^(config|c)\.(before|around|define_derived_metadata)\b` },
      when: (code): boolean =>
        /^\W*(?:skip|pending)\b|[{|]\s*(?:\w+\.)?(?:skip|pending)\b|\[:(?:skip|pending)\]\s*=/m.test(code),
    },
    {
      effect: "patches-assertions",
      rule: {
        kind: "method",
        regex: String.raw`^def (self\.)?(assert|assert_equal|refute|flunk|fail_with|handle_matcher|to|matches\?)[\s(;]`,
        inside: {
          any: [{ kind: "module" }, { kind: "class" }],
          regex: String.raw`^\w+ (::)?(Minitest|RSpec)\b`,
          stopBy: "end",
        },
      },
    },
    {
      effect: "patches-assertions",
      rule: {
        kind: "call",
        regex: String.raw`^RSpec::Matchers\.define\s*\(?\s*:(eq|eql|equal|be|include|match|raise_error)\b`,
      },
    },
  ],
};

export const javaHooks: HookFamily = {
  subject: "a JUnit extension",
  isLocal: false,
  hooks: [
    {
      effect: "ignores-failure",
      rule: { kind: "method_declaration", has: { field: "name", regex: "^handleTestExecutionException$" } },
      when: (code): boolean => !/\bthrow\s|\bfail\(/.test(code),
    },
    {
      effect: "ignores-failure",
      rule: { kind: "method_invocation", regex: String.raw`^Runtime\.getRuntime\(\)\.halt\(0\)` },
    },
  ],
};

/** Whether TestMain neither runs its `m` nor hands it to a function that could. */
function neverRuns(code: string): boolean {
  const [, name = "_", body = ""] = /^func TestMain\((\w+)?[^{]*\{(.*)$/s.exec(code.replace(/\/\/.*/g, "")) ?? [];
  return name === "_" || !new RegExp(`\\b${name}\\.Run\\b|[({,:]\\s*${name}\\s*[,)}]`).test(body);
}
