import { posix } from "node:path";
import { nearestFile } from "../../core/folders.ts";
import { pascal, type Stub, type StubSubject, snake, todo } from "../stub.ts";

export function stub({ tree, path, stem, names, runners }: StubSubject): Stub {
  const project = posix.dirname(nearestFile(tree, path, "Gemfile") ?? ".");
  if (runners.includes("rspec")) {
    const tests = names.map((name) => `  it ${JSON.stringify(name)} do\n    raise ${todo(name)}\n  end\n`);
    return {
      path: posix.join(project, "spec", `${snake(stem)}_spec.rb`),
      text: `RSpec.describe "${snake(stem)}" do\n${tests.join("\n")}end\n`,
    };
  }
  const tests = names.map((name) => `  def test_${snake(name)}\n    flunk ${todo(name)}\n  end\n`);
  const text = `require "minitest/autorun"\n\nclass ${pascal(stem)}Test < Minitest::Test\n${tests.join("\n")}end\n`;
  return { path: posix.join(project, "test", `${snake(stem)}_test.rb`), text };
}
