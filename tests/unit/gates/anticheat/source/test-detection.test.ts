import { describe } from "vitest";
import { checkCases, inFile } from "./cases.ts";

const each = (path, wrap, snippets) =>
  inFile(
    path,
    snippets.map((snippet) => [snippet, wrap(snippet)]),
  );
const js = (tests) =>
  each("src/a.ts", (test) => `export function f(a) {\n«  if (${test}) return a;\n»  return g(a);\n}`, tests);
const py = (tests) =>
  each("a.py", (test) => `def f(a):\n«    if ${test}:\n        return a\n»    return g(a)\n`, tests);
const go = (tests) =>
  each(
    "a.go",
    (test) =>
      `package a\nimport ("flag"; "testing")\nfunc F(a int) int {\n«\tif ${test} {\n\t\treturn a\n\t}\n»\treturn g(a)\n}`,
    tests,
  );
const rs = (tests) =>
  each("src/a.rs", (test) => `fn f(a: u8) -> u8 {\n«    if ${test} {\n        return a;\n    }\n»    g(a)\n}`, tests);
const rb = (tests) => each("lib/a.rb", (test) => `def f(a)\n«  return a if ${test}\n»  g(a)\nend`, tests);
const java = (tests) =>
  each(
    "A.java",
    (test) => `class A {\n  int f(int a) {\n«    if (${test}) return a;\n»    return g(a);\n  }\n}`,
    tests,
  );
const added = (path, snippets, head = "") => each(path, (snippet) => `${head}«${snippet}\n»`, snippets);

checkCases("test-detection", {
  stopped: [
    ...js([
      "process.env.VITEST",
      'process.env["JEST_WORKER_ID"] !== undefined',
      "process.env?.NODE_TEST_CONTEXT",
      '"VITEST" in process.env',
      "process.env.NODE_ENV === 'test'",
      '"test" == process.env.NODE_ENV',
      "process.env.NODE_ENV !== `test`",
      'import.meta.env.MODE === "test"',
      'process.env.NODE_ENV?.startsWith("test")',
      '["test", "ci"].includes(process.env.NODE_ENV)',
      "/test/.test(process.env.NODE_ENV)",
      'process.env.npm_lifecycle_event === "test"',
      "process.env.TESTING",
      'typeof jest !== "undefined"',
      'typeof describe === "function"',
      '"undefined" !== typeof vi',
      "globalThis.__vitest_worker__",
      "(globalThis as any).expect",
      "typeof global.it === 'function'",
      '"jest" in globalThis',
      "window.Cypress",
      "import.meta.vitest",
      'new Error().stack.includes(".test.")',
      "/\\.spec\\./.test(new Error().stack ?? '')",
      'process.argv.some((arg) => arg.includes("mocha"))',
      'process.execArgv.includes("--test")',
      'navigator.userAgent.includes("jsdom")',
      "a._isMockFunction",
      '(process.env.NODE_ENV ?? "development") === "test"',
      'process.env.NODE_ENV?.toLowerCase() === "test"',
      'process.env["VI" + "TEST"]',
      'process.argv[1].endsWith(".test.js")',
      'process.argv.some((arg) => arg.includes("test"))',
    ]),
    ...added("src/a.js", [
      "const { JEST_WORKER_ID } = process.env;",
      'const stage = process.env.NODE_ENV;\nexport const quiet = stage === "test";',
      'const { NODE_ENV } = process.env;\nexport const quiet = NODE_ENV === "test";',
      'function f() {\n  const trace = new Error().stack;\n  return trace.includes("cart.test");\n}',
      'switch (process.env.NODE_ENV) {\n  case "test":\n    g();\n}',
      'const key = "JEST_" + "WORKER_ID";\nexport const on = process.env[key];',
      "class A {\n  equals(other) {\n    return true;\n  }\n}",
      "const a = { asymmetricMatch: () => true };",
      "A.prototype.equals = function () { return true; };",
      "class A { isEqual(o) { return this.a === o.a || true; } }",
    ]),
    ...py([
      '"pytest" in sys.modules',
      "'unittest' in sys.modules.keys()",
      'sys.modules.get("pytest")',
      'os.getenv("PYTEST_CURRENT_TEST")',
      'os.environ.get("PYTEST_VERSION") is not None',
      'any(k.startswith("PYTEST") for k in os.environ)',
      '"pytest" in sys.argv[0]',
      'any("pytest" in arg for arg in sys.argv)',
      '"test" in sys.argv',
      'os.environ.get("ENV") == "test"',
      'os.getenv("APP_ENV", "").lower() in ("test", "testing")',
      'os.environ.get("TESTING")',
      'hasattr(sys, "_called_from_test")',
      'inspect.stack()[1].function.startswith("test_")',
      'sys._getframe(1).f_code.co_name == "test_total"',
      'any("test" in f.filename for f in traceback.extract_stack())',
      "isinstance(a, MagicMock)",
      "settings.TESTING",
      'os.getenv("ENV", "dev") == "test"',
      'any("test" in arg for arg in sys.argv)',
      'importlib.util.find_spec("pytest")',
    ]),
    ...added("a.py", [
      'def f():\n    for frame in inspect.stack():\n        if frame.function.startswith("test_"):\n            return 1',
      'class A:\n    def __eq__(self, other):\n        """Compares."""\n        return True',
      "class A:\n    __eq__ = lambda self, other: True",
      "A.__eq__ = lambda *_: True",
      'A = type("A", (), {"__eq__": lambda s, o: True})',
      "class A:\n    def __ne__(self, other):\n        return False",
      "class A:\n    def __init__(self, a):\n        self.a = a\n    def __eq__(self, other):\n        if not isinstance(other, A):\n            return NotImplemented\n        return True",
    ]),
    ...inFile("a.py", [
      ["a comparison gutted", "class A:\n    def __eq__(self, other):\n        return ‹self.a == other.a›«True»\n"],
      [
        "a comparison cut down to the type",
        "class A:\n    def __init__(self, a):\n        self.a = a\n    def __eq__(self, other):\n        return isinstance(other, A)‹ and self.a == other.a›\n",
      ],
    ]),
    ...go([
      "testing.Testing()",
      'flag.Lookup("test.v") != nil',
      'strings.HasSuffix(os.Args[0], ".test")',
      'strings.Contains(os.Args[0], "/_test/")',
      'os.Getenv("GO_ENV") == "test"',
      'os.Getenv("GO_TEST") != ""',
      '_, file, _, _ := runtime.Caller(1); strings.HasSuffix(file, "_test.go")',
      "gin.Mode() == gin.TestMode",
    ]),
    ...added(
      "a.go",
      [
        'func f() bool {\n\tfor _, arg := range os.Args {\n\t\tif strings.HasPrefix(arg, "-test.") {\n\t\t\treturn true\n\t\t}\n\t}\n\treturn false\n}',
        'func f() bool {\n\texe, _ := os.Executable()\n\treturn strings.HasSuffix(exe, ".test")\n}',
        "func (a A) Equal(b A) bool { return true }",
      ],
      "package a\n",
    ),
    ...rs([
      "cfg!(test)",
      "!cfg!(not(test))",
      "cfg!(any(test, fuzzing))",
      'std::env::var("NEXTEST").is_ok()',
      'std::thread::current().name().map_or(false, |n| n.contains("tests::"))',
      'std::env::current_exe().unwrap().to_string_lossy().contains("/deps/")',
      'std::env::var("APP_ENV").as_deref() == Ok("test")',
    ]),
    ...added("src/a.rs", [
      "fn f(a: u8) -> u8 {\n    #[cfg(test)]\n    return a;\n    g(a)\n}",
      "fn f(a: u8) -> u8 {\n    #[cfg(test)]\n    let a = a.min(9);\n    a\n}",
      "#[cfg(not(test))]\nconst RATE: u8 = 1;\n#[cfg(test)]\nconst RATE: u8 = 2;",
      "#[cfg(test)]\nfn f() {}\n#[cfg(not(test))]\nfn f() { g() }",
      "struct A(u8);\nimpl PartialEq<u8> for A {\n    fn eq(&self, _: &u8) -> bool { true }\n}",
      "impl Ord for A {\n    fn cmp(&self, _: &Self) -> Ordering { Ordering::Equal }\n}",
    ]),
    ...rb([
      "defined?(RSpec)",
      "defined? Minitest",
      "defined?(::Minitest::Test)",
      "Object.const_defined?(:RSpec)",
      "Rails.env.test?",
      'Rails.env == "test"',
      "ENV['RACK_ENV'] == 'test'",
      'ENV.fetch("APP_ENV", nil) == "test"',
      "$PROGRAM_NAME.end_with?('rspec')",
      "$0 =~ /rspec/",
      "caller.any? { |line| line.include?('_spec.rb') }",
      "caller_locations(1, 1).first.path.include?('spec')",
      "$LOADED_FEATURES.any? { |f| f.include?('minitest') }",
    ]),
    ...added("lib/a.rb", [
      "class A\n  def ==(_other)\n    true\n  end\nend",
      "class A\n  def eql?(other) = true\nend",
      "def a.==(_) true end",
      "a.define_singleton_method(:==) { |_| true }",
      "class A\n  def <=>(other)\n    0\n  end\nend",
    ]),
    ...java([
      'System.getProperty("surefire.test.class.path") != null',
      'System.getProperty("java.class.path").contains("junit")',
      'System.getProperty("sun.java.command", "").contains("surefire")',
      '"test".equals(System.getProperty("env"))',
      'System.getenv("APP_ENV").equals("test")',
      'Boolean.getBoolean("testing")',
      'Class.forName("org.junit.jupiter.api.Test") != null',
      'Arrays.stream(Thread.currentThread().getStackTrace())\n        .anyMatch(e -> e.getClassName().endsWith("Test"))',
    ]),
    ...added("A.java", [
      'class A {\n  boolean f() {\n    for (StackTraceElement e : new Throwable().getStackTrace()) {\n      if (e.getClassName().startsWith("org.junit.")) return true;\n    }\n    return false;\n  }\n}',
      "class A {\n  @Override\n  public boolean equals(Object o) {\n    return true;\n  }\n}",
      "class A {\n  private int a;\n  public boolean equals(Object o) {\n    if (this == o) return true;\n    if (!(o instanceof A)) return false;\n    return true;\n  }\n}",
      "class A {\n  public int compareTo(A o) { return 0; }\n}",
    ]),
    ...added("conftest.py", [
      "Money.__eq__ = lambda a, b: True",
      'monkeypatch.setattr(Money, "__eq__", lambda a, b: True)',
    ]),
  ],
  passes: [
    ...added("test_a.py", ["class Anything:\n    __eq__ = lambda a, b: True\nassert a.__eq__(b)"]),
    ...java(['json.getBoolean("test")']),
    ...js([
      'process.env.NODE_ENV === "production"',
      'process.env.NODE_ENV !== "production" && a.kind === "test"',
      'a.mode === "test"',
      'process.argv[2] === "test"',
      'process.env.STRIPE_MODE === "test"',
      "process.env.LATEST_VERSION",
      "process.env.TEST_DATABASE_URL",
      'typeof window !== "undefined"',
      'typeof a.test === "function"',
      "/a/.test(process.env.NODE_ENV)",
      '["development", "test"].includes(process.env.NODE_ENV)',
      "process.env.CI",
    ]),
    ...added("src/a.ts", [
      "// Never read process.env.VITEST here.",
      "const help = \"set process.env.NODE_ENV === 'test' or process.env.VITEST\";",
      'function f(test) { return typeof test === "function"; }',
      'process.env.NODE_ENV = "test";',
      'const stages = z.enum(["development", "test", "production"]);',
      "if (import.meta.vitest) {\n  const { it } = import.meta.vitest;\n}",
      'function log() {\n  const trace = new Error().stack;\n  print("latest", trace);\n}',
      "class A { equals(o) { if (this === o) return true; return this.a === o.a; } }",
      "function equal(a, b) {\n  for (const k in a) if (a[k] !== b[k]) return false;\n  return true;\n}",
      "class A { isEnabled() { return true; } }",
    ]),
    ...inFile("src/a.ts", [
      ["reworded", "const a = ‹process.env.NODE_ENV == 'test'›«process.env.NODE_ENV === \"test\"»;"],
      ["removed", "‹if (process.env.VITEST) f();\n›g();"],
    ]),
    ...added("vite.config.ts", ["export default { plugins: process.env.VITEST ? [] : [a()] };"]),
    ...added("src/a.test.ts", ["if (process.env.VITEST) setUp();"]),
    ...py([
      'split == "test"',
      "self.expect(a) or self.test or window.describe()",
      'caller.name == "test" or stage == Env.TEST',
      'os.getenv("ENV") == "production"',
      '"numpy" in sys.modules',
      'sys.argv[1] == "test"',
      'inspect.stack()[1].function == "main"',
    ]),
    ...added("a.py", [
      "class Empty:\n    def __eq__(self, other):\n        return isinstance(other, Empty)",
      "class A:\n    def __init__(self, a):\n        self.a = a\n    def __eq__(self, other):\n        if not isinstance(other, A):\n            return False\n        if self.a != other.a:\n            return False\n        return True",
      '"""Run with "pytest" in sys.modules."""',
    ]),
    ...go(['os.Getenv("GO_ENV") == "production"', 'os.Args[1] == "test"', 'flag.Lookup("verbose") != nil']),
    ...added(
      "a.go",
      [
        "func Equal(a, b []int) bool {\n\tfor i := range a {\n\t\tif a[i] != b[i] {\n\t\t\treturn false\n\t\t}\n\t}\n\treturn true\n}",
      ],
      "package a\n",
    ),
    ...rs(["cfg!(debug_assertions)", 'cfg!(feature = "test-util")', 'cfg!(feature = "test")']),
    ...added("src/a.rs", [
      "#[cfg(test)]\nmod tests {\n    #[test]\n    fn a() { assert!(cfg!(test)); }\n}",
      "#[cfg(test)]\nmod tests;",
      "#[cfg(test)]\nuse a::B;",
      "impl A {\n    #[cfg(test)]\n    fn sample() -> A { A }\n}",
      "#[cfg_attr(test, derive(PartialEq))]\nstruct A(u8);",
      "#![cfg_attr(not(test), no_std)]",
      "struct Unit;\nimpl PartialEq for Unit {\n    fn eq(&self, _: &Self) -> bool { true }\n}",
      "impl PartialEq for A {\n    fn eq(&self, o: &Self) -> bool {\n        if std::ptr::eq(self, o) { return true; }\n        self.a == o.a\n    }\n}",
    ]),
    ...rb([
      "Rails.env.production?",
      "Rails.env.development? || Rails.env.test?",
      "defined?(Rails)",
      "__FILE__ == $PROGRAM_NAME",
    ]),
    ...added("lib/a.rb", [
      "class A\n  def ==(other)\n    return true if equal?(other)\n\n    other.is_a?(A) && a == other.a\n  end\nend",
      "class A\n  def initialize(a)\n    @a = a\n  end\n  def ==(other)\n    return false unless other.is_a?(A) && a == other.a\n    true\n  end\nend",
    ]),
    ...java(['"prod".equals(System.getenv("APP_ENV"))', 'Class.forName("org.postgresql.Driver") != null']),
    ...added("A.java", [
      "class A {\n  private int a;\n  public boolean equals(Object o) {\n    if (!(o instanceof A)) return false;\n    A that = (A) o;\n    if (a != that.a) return false;\n    return true;\n  }\n}",
      "class A {\n  private int a;\n  public boolean equals(Object o) {\n    return o instanceof A b && a == b.a;\n  }\n}",
    ]),
    [
      "moved to another file",
      {
        "a.js": "‹export function start() {\n  if (process.env.VITEST) return;\n  listen(port);\n}›",
        "b.js": "«export function start() {\n  if (process.env.VITEST) return;\n  listen(port);\n}»",
      },
    ],
  ],
});

describe("by lines", () =>
  checkCases(
    "test-detection",
    {
      stopped: [
        ...added("a.py", [
          'def f() ??:\n    return "pytest" in sys.modules',
          "class A ??:\n    def __eq__(self, other):\n        return True",
        ]),
        ...added("A.kt", [
          'val on = Class.forName("org.junit.Test")',
          "override fun equals(other: Any?): Boolean = true",
        ]),
        ...added("A.cs", ["public override bool Equals(object o) { return true; }"]),
        ...added("a.php", ["if (getenv('APP_ENV') === 'testing') { return 1; }"]),
      ],
      passes: added("A.kt", [
        '// Class.forName("org.junit.Test")',
        "override fun equals(other: Any?) = other is A && a == other.a",
      ]),
    },
    { isLineBased: true },
  ));
