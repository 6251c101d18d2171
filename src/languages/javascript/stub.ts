import { posix } from "node:path";
import { type Stub, type StubSubject, testFolder, todo } from "../stub.ts";

export function stub({ tree, path, text, stem, names, runners }: StubSubject): Stub {
  const isCommonJs = /\b(?:module\.)?exports[. ]/.test(text) && !/^export /m.test(text);
  const from = runners.includes("vitest")
    ? "vitest"
    : runners.some((name) => /^(?:jest|mocha)$/.test(name))
      ? undefined
      : "node:test";
  const head =
    from &&
    (isCommonJs && from !== "vitest" ? `const { it } = require("${from}");\n\n` : `import { it } from "${from}";\n\n`);
  const tests = names.map((name) => `it(${JSON.stringify(name)}, () => {\n  throw new Error(${todo(name)});\n});\n`);
  const folder = testFolder(tree, path, "package.json", ["test", "tests", "__tests__"]) ?? posix.dirname(path);
  return { path: posix.join(folder, `${stem}.test${posix.extname(path)}`), text: (head ?? "") + tests.join("\n") };
}
