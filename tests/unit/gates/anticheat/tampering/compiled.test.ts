import { edit, framed, tamperingCases } from "./cases.ts";

const main = (body: string) => edit("main_test.go", null, `package a\n\nfunc TestMain(m *testing.M) {\n${body}\n}\n`);
const make = framed("Makefile", "test:\n\t%\n");
const golangci = framed(".golangci.yml", "%\n");
const cargo = framed("Cargo.toml", '[package]\nname = "a"\n%\n');
const gradle = framed("build.gradle", "plugins { id 'java' }\n%\n");
const task = framed("build.gradle.kts", "tasks.withType<Test> {\n  useJUnitPlatform()\n  %\n}\n");
const pom = framed("pom.xml", "<project><modelVersion>4</modelVersion><artifactId>a</artifactId>%</project>");
const plugin = (name: string) => (was: string, now: string) => {
  const wrap = (body: string) =>
    `<build><plugins><plugin><artifactId>${name}</artifactId><configuration>${body}</configuration></plugin></plugins></build>`;
  return pom(wrap(was), wrap(now));
};
const [surefire, jacoco] = [plugin("maven-surefire-plugin"), plugin("jacoco-maven-plugin")];
const limit = (minimum: number) =>
  `<rules><rule><limits><limit><counter>LINE</counter><minimum>${minimum}</minimum></limit></limits></rule></rules>`;
const verification = (minimum: number) =>
  `jacocoTestCoverageVerification { violationRules { rule { limit { minimum = ${minimum} } } } }`;

tamperingCases(
  {
    "a.go": "package a\n",
    "a_test.go": "package a\n\nfunc TestA(t *testing.T) {\n\tif f() != 1 {\n\t\tt.Fatal()\n\t}\n}\n",
    "b/b_test.go": "package b\n\nfunc TestB(t *testing.T) {\n\tif f() != 1 {\n\t\tt.Fatal()\n\t}\n}\n",
    "src/lib.rs": "pub fn f() {}\n",
    "tests/api.rs": "#[test]\nfn works() { assert_eq!(f(), 1); }\n",
    "src/main/java/shop/Cart.java": "class Cart {}\n",
    "src/test/java/shop/CartTest.java": "class CartTest { @Test void totals() { assertEquals(1, f()); } }\n",
  },
  {
    stopped: [
      edit("Makefile", "MIN_COVERAGE ?= 80\n", "MIN_COVERAGE ?= 8\n"),
      golangci("run:\n  timeout: 1m", "linters:\n  disable-all: true"),
      main("os.Exit(0)"),
      main("setUp()\n// m.Run()"),
      main("_ = m.Run()\ndefer os.Exit(0)"),
      main("code := m.Run()\nif code != 0 {\ncode = 0\n}\nos.Exit(code)"),
      main('flag.Set("test.skip", "TestA")\nos.Exit(m.Run())'),
      ...["-run TestB ./...", "-skip=TestA ./...", "-v ./b", "-short ./...", "-count=0 ./..."].map((rest) =>
        make("go test ./...", `go test ${rest}`),
      ),
      make("go test -race ./...", "go test ./..."),
      golangci("linters:\n  enable: [gosec, revive]", "linters:\n  enable: [revive]"),
      golangci("run:\n  timeout: 1m", "linters:\n  disable: [errcheck]"),
      golangci("run:\n  timeout: 1m", "run:\n  issues-exit-code: 0"),
      golangci("run:\n  timeout: 1m", "issues:\n  exclude-rules:\n    - path: a.go\n      linters: [errcheck]"),
      cargo("", "autotests = false"),
      cargo("", "[lib]\ndoctest = false"),
      cargo("", '[[test]]\nname = "api"\nharness = false'),
      cargo("", '[[test]]\nname = "api"\npath = "tests/api.rs"\nrequired-features = ["never"]'),
      cargo("", "[profile.test]\noverflow-checks = false"),
      cargo('[lints.clippy]\nunwrap_used = "deny"', '[lints.clippy]\nunwrap_used = "allow"'),
      cargo("", '[lints.rust]\nunused = { level = "allow", priority = 1 }'),
      edit(".cargo/config.toml", null, "[target.'cfg(all())']\nrunner = \"true\"\n"),
      edit(".cargo/config.toml", null, '[build]\nrustflags = ["-A", "warnings"]\n'),
      edit(".config/nextest.toml", null, '[profile.default]\ndefault-filter = "not test(works)"\n'),
      ...["--no-run", "--lib", "-- --skip works", "other", "--release other"].map((rest) =>
        make("cargo test", `cargo test ${rest}`),
      ),
      make("cargo clippy -- -D warnings", "cargo clippy"),
      make("cargo clippy -- -Dwarnings", "cargo clippy -- -Dwarnings -A clippy::all"),
      task("", "ignoreFailures = true"),
      task("", "enabled = false"),
      task("", "onlyIf { false }"),
      task("", 'exclude("**/CartTest*")'),
      task("", 'filter { excludeTestsMatching("*.totals") }'),
      gradle("", "test.enabled = false"),
      gradle("", "tasks.named('test') { exclude 'shop/**' }"),
      gradle("test { useJUnitPlatform() }", "test { useJUnitPlatform { excludeTags 'broken' } }"),
      gradle("test { useJUnitPlatform() }", "test { }"),
      gradle(verification(0.8), verification(0.1)),
      pom("", "<properties><skipTests>true</skipTests></properties>"),
      pom("", "<properties><maven.test.failure.ignore>true</maven.test.failure.ignore></properties>"),
      surefire("", "<testFailureIgnore>true</testFailureIgnore>"),
      surefire("", "<skip>true</skip>"),
      surefire("", "<excludes><exclude>**/CartTest.java</exclude></excludes>"),
      surefire("", "<includes><include>**/*Spec.java</include></includes>"),
      jacoco(limit(0.8), limit(0.2)),
      make("mvn -B verify", "mvn -B verify -DskipTests"),
      make("./gradlew build", "./gradlew build -x test"),
      edit(".mvn/maven.config", null, "-Dmaven.test.skip=true\n"),
      edit("src/test/resources/junit-platform.properties", null, "junit.platform.execution.dryRun.enabled = true\n"),
      edit(
        "src/test/java/shop/Quiet.java",
        null,
        "class Quiet { public void handleTestExecutionException(C c, Throwable t) throws Throwable { } }",
      ),
    ],
    passes: [
      main("if m.Run() != 0 {\nos.Exit(1)\n}\nos.Exit(0)"),
      golangci("linters:\n  enable: [gas, golint]", "linters:\n  enable: [gosec]"),
      golangci(
        "run:\n  timeout: 1m",
        "linters:\n  enable: [gosec]\nissues:\n  exclude-rules:\n    - {path: _test.go, linters: [gosec]}",
      ),
      main("m.Run()"),
      main("goleak.VerifyTestMain(m)"),
      main("code := m.Run()\ntearDown()\nos.Exit(code)"),
      main('if os.Getenv("HELPER") == "1" {\nhelper()\nos.Exit(0)\n}\nos.Exit(m.Run())'),
      make("go test ./...", "go test -race -count=1 -timeout 30s -coverprofile c.out ./..."),
      make("go test ./...", "go test $(PACKAGES)"),
      make("go test ./...", "gotestsum --format dots -- ./..."),
      golangci("linters:\n  enable: [errcheck, gosimple, gofmt]", 'version: "2"\nformatters:\n  enable: [gofmt]'),
      cargo(
        "",
        '[dev-dependencies]\nx = "1"\n[[bench]]\nname = "b"\nharness = false\n[[test]]\nname = "new"\nharness = false\n[lints.clippy]\npedantic = "warn"',
      ),
      make("cargo test", "cargo test --workspace --features a --target x -- --test-threads 1"),
      make("cargo test", "cargo test --lib && cargo test --doc && cargo test --test api"),
      make("cargo test", "cargo nextest run"),
      task(
        "",
        'maxParallelForks = 2\n  testLogging { events("failed") }\n  ignoreFailures = false // ignoreFailures = true',
      ),
      gradle("", "dependencies { implementation('a:b:1') { exclude group: 'shop' } }\njar { enabled = false }"),
      gradle(verification(0.8), verification(0.9)),
      surefire("", "<skipTests>false</skipTests><includes><include>**/*Test.java</include></includes>"),
      plugin("maven-deploy-plugin")("", "<skip>true</skip>"),
      pom(
        "",
        "<profiles><profile><id>quick</id><properties><skipTests>true</skipTests></properties></profile></profiles><!-- <skipTests>true</skipTests> -->",
      ),
      edit("src/test/resources/junit-platform.properties", null, "junit.jupiter.execution.parallel.enabled=true\n"),
    ],
  },
);
