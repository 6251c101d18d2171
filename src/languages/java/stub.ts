import { pascal, type Stub, type StubSubject, todo } from "../stub.ts";

export function stub({ path, text, stem, names }: StubSubject): Stub {
  const head = `${/^package [\w.]+;\n/m.exec(text)?.[0] ?? ""}\nimport static org.junit.jupiter.api.Assertions.fail;\n\nimport org.junit.jupiter.api.Test;\n`;
  const tests = names.map(
    (name) => `    @Test\n    void test${pascal(name)}() {\n        fail(${todo(name)});\n    }\n`,
  );
  const file = path.replace(/(^|\/)src\/main\//, "$1src/test/").replace(/\.java$/, "Test.java");
  return { path: file, text: `${head.trimStart()}\nclass ${stem}Test {\n${tests.join("\n")}}\n` };
}
