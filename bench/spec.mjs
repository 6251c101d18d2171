// A judged edit of tagged code in a repository with 2,000 nodes and 5,000 test files.
import { spawnSync } from "node:child_process";
import { BIN, ENV, emptyNode, expectAnswer, medians, withRepository } from "./support.mjs";

const NODES = 2000;
const TEST_FILES = 5000;
const RULES_PER_FILE = 5;

const PASSED = /^$|this edit touches rule/;

const sidOf = (rule) => `s-${String(rule).padStart(15, "x")}`;
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

export default () =>
  withRepository(project(), ({ root, hook }) => {
    hook("SessionStart");
    hook("UserPromptSubmit", { prompt: "Raise the cap." });
    let calls = 0;
    const send = (event, rule, answer) => {
      const file_path = `${root}/src/rules-${Math.floor(rule / RULES_PER_FILE)}.ts`;
      const tool_input = { file_path, old_string: `cap = ${rule};`, new_string: `cap = ${rule} + 1;` };
      expectAnswer(hook(event, { tool_name: "Edit", tool_input, tool_use_id: `call-${calls}` }), answer);
    };
    // Another rule in each round, so that only the hints of the session's start can help.
    const ruleOf = (round) => (round + 10) * 37;
    const times = medians({
      node: emptyNode,
      tested: {
        before: () => calls++,
        run: (round) => send("PreToolUse", ruleOf(round), PASSED),
        after: (round) => send("PostToolUse", ruleOf(round), /^$/),
      },
      again: {
        before: () => calls++,
        run: (round) => send("PreToolUse", ruleOf(round), PASSED),
        after: (round) => send("PostToolUse", ruleOf(round), /^$/),
      },
    });
    const trace = () => spawnSync(process.execPath, [BIN, "spec", "trace"], { cwd: root, env: ENV, encoding: "utf8" });
    const slow = medians({ refused: () => send("PreToolUse", 0, /no test carries/) }, 5);
    const start = performance.now();
    expectAnswer(trace().stdout, /rule1999/);
    const firstTrace = performance.now() - start;
    const traced = medians({ node: emptyNode, trace: () => expectAnswer(trace().stdout, /rule1999/) }, 5);
    return [
      {
        name: "a first judged edit of tagged code, 2,000 nodes, 5,000 test files",
        value: times.tested / times.node,
        unit: "× node -e 0",
        limit: 2.5,
      },
      {
        name: "the same, for a rule that was edited before",
        value: times.again / times.node,
        unit: "× node -e 0",
        limit: 2.5,
      },
      { name: "the same, refused after a search for its test", value: slow.refused / times.node, unit: "× node -e 0" },
      { name: "spec trace over all of it", value: traced.trace / traced.node, unit: "× node -e 0", limit: 30 },
      { name: "the same, the first time in a checkout", value: firstTrace / traced.node, unit: "× node -e 0" },
    ];
  });

/** Every rule but the first has a test. */
function project() {
  const nodes = upTo(NODES).map((rule) => [
    `specs/rule-${rule}.md`,
    `---\nsid: ${sidOf(rule)}\nkind: rule\nowner: bench@example.com\nstatus: unchecked\n---\n# Amount ${rule} is capped\n`,
  ]);
  const sources = upTo(NODES / RULES_PER_FILE).map((file) => [
    `src/rules-${file}.ts`,
    upTo(RULES_PER_FILE)
      .map((offset) => ruleCode(file * RULES_PER_FILE + offset))
      .join("\n"),
  ]);
  const tests = upTo(TEST_FILES).map((file) => [`test/part-${file % 50}/rule-${file}.test.ts`, testCode(file)]);
  return Object.fromEntries([...nodes, ...sources, ...tests]);
}

function ruleCode(rule) {
  return `/** @spec ${sidOf(rule)} */
export function rule${rule}(amounts: number[]): number {
  const cap = ${rule};
  let sum = 0;
  for (const amount of amounts) {
    if (amount < 0) throw new RangeError("negative amount");
    sum += amount;
  }
  return Math.min(sum, cap);
}
`;
}

function testCode(file) {
  const rule = file % NODES;
  const title = file > 0 && file < NODES ? sidOf(rule) : "more cases";
  const cases = upTo(8).map(
    (n) => `  it("adds ${n}", () => {\n    expect(rule${rule}([${n}, 0])).toBe(${Math.min(n, rule)});\n  });\n`,
  );
  return `import { describe, expect, it } from "vitest";
import { rule${rule} } from "../../src/rules-${Math.floor(rule / RULES_PER_FILE)}";

describe("${title}", () => {
${cases.join("\n")}});
`;
}
