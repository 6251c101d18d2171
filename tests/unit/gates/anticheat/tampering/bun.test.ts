import { edit, framed, JS_PROJECT, tamperingCases } from "./cases.ts";

const config = framed("bunfig.toml", "[test]\n%\n");
const script = framed("package.json", '{ "scripts": { "test": "%" } }');

tamperingCases(JS_PROJECT, {
  stopped: [
    edit("bunfig.toml", null, '[test]\nroot = "src"\n'),
    config("", 'pathIgnorePatterns = ["test/**"]'),
    config("coverageThreshold = 0.9", "coverageThreshold = 0.5"),
    config("coverageThreshold = 0.9", "coverageThreshold = { lines = 0.9, functions = 0.1 }"),
    config("coverage = true\ncoverageThreshold = 0.9", "coverageThreshold = 0.9"),
    script("bun test", "bun test cart"),
    script("bun test", "bun test -t totals"),
    script("bun test", "bun test -u"),
    script("bun test", "bun test || true"),
  ],
  passes: [
    config("coverageThreshold = 0.8", "coverageThreshold = { lines = 0.9, functions = 0.8 }"),
    edit("bunfig.toml", null, "[install]\nexact = true\n"),
    script("bun test", "bun test --timeout 9000"),
    script("jest", "bun test"),
  ],
});
