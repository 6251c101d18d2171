import { posix } from "node:path";
import { pascal, type Stub, type StubSubject, snake, testFolder, todo } from "../stub.ts";

export function stub({ tree, path, stem, names }: StubSubject): Stub {
  const tests = names.map((name) => `    def test_${snake(name)}(self):\n        self.fail(${todo(name)})\n`);
  const folder = testFolder(tree, path, "pyproject.toml", ["tests", "test"]) ?? posix.dirname(path);
  return {
    path: posix.join(folder, `test_${snake(stem)}.py`),
    text: `import unittest\n\n\nclass Test${pascal(stem)}(unittest.TestCase):\n${tests.join("\n")}`,
  };
}
