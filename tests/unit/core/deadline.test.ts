import { expect, it } from "vitest";
import { Deadline, TooCostly } from "../../../src/core/deadline.ts";

it.each([
  ["time", new Deadline(Date.now() - 1)],
  ["CPU time", new Deadline(Date.now() + 1e9, { cpuLimitMs: 0 })],
])("leaves the files that come after its %s is used up", (_, deadline) => {
  expect(deadline.guard("a.test.js", () => "read")).toBeUndefined();
  expect([...deadline.left]).toEqual(["a.test.js"]);
});

it("interrupts an endless loop, and goes on with the next file", () => {
  const deadline = new Deadline(Infinity, { fileLimitMs: 50 });
  const spin = () => {
    for (;;);
  };
  expect(() => deadline.guard("a.test.js", spin)).toThrow(TooCostly);
  expect(new Deadline().guard("b.test.js", () => "read")).toBe("read");
  expect(deadline.left.size).toBe(0);
});

it("passes on a file's own error", () => {
  expect(() => new Deadline().guard("a.test.js", () => JSON.parse("{"))).toThrow(SyntaxError);
});
