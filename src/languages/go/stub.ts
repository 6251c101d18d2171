import { pascal, type Stub, type StubSubject, todo } from "../stub.ts";

export function stub({ path, text, names }: StubSubject): Stub {
  const tests = names.map((name) => `func Test${pascal(name)}(t *testing.T) {\n\tt.Fatal(${todo(name)})\n}\n`);
  const head = `${/^package \w+/m.exec(text)?.[0] ?? "package main"}\n\nimport "testing"\n\n`;
  return { path: path.replace(/\.go$/, "_test.go"), text: head + tests.join("\n") };
}
