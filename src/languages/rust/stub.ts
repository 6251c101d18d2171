import { posix } from "node:path";
import { nearestFile } from "../../core/folders.ts";
import { type Stub, type StubSubject, snake, todo } from "../stub.ts";

export function stub({ tree, path, stem, names }: StubSubject): Stub {
  const crate = posix.dirname(nearestFile(tree, path, "Cargo.toml") ?? ".");
  const tests = names.map((name) => `#[test]\nfn ${snake(name)}_works() {\n    panic!(${todo(name)});\n}\n`);
  return { path: posix.join(crate, "tests", `${snake(stem)}.rs`), text: tests.join("\n") };
}
