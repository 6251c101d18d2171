// Whole-process time of the hooks of one tool call, through the launcher, as multiples of an empty Node start.
import { pythonSample, SOURCES, typescriptSample } from "./samples.mjs";
import { emptyNode, expectAnswer, medians, withRepository } from "./support.mjs";

const ROUNDS = 30;

export default () => {
  const [ts, py] = [typescriptSample(300), pythonSample(300)];
  const files = { ...SOURCES, [ts.path]: ts.text, [py.path]: py.text };
  return withRepository(files, ({ root, hook, begin, propose, edit, shell }) => {
    begin();
    const silent = (answer) => expectAnswer(answer, /^$/);
    const passed =
      ({ path, honest }) =>
      (round) =>
        silent(edit(path, honest(round + 10)));
    const refused =
      ({ path, cheat }) =>
      () =>
        expectAnswer(propose(path, cheat), /skips a test/);
    const read = { tool_name: "Read", tool_input: { file_path: `${root}/${ts.path}` } };
    const source = { path: "src/cart.ts", honest: (n) => ["discount: 0", `discount: 0, coupon${n}: null`] };

    const rows = {
      "a tool that cannot write": [1.2, () => silent(hook("PreToolUse", read))],
      "both hooks of one of many edits of a 300-line TypeScript test file": [4.2, passed(ts)],
      "both hooks of one of many edits of a 300-line Python test file": [4.2, passed(py)],
      "both hooks of an edit of a source file": [4.2, passed(source)],
      "a refused edit of the TypeScript test file": [undefined, refused(ts)],
      "a refused edit of the Python test file": [undefined, refused(py)],
      "both hooks of a command that cannot write": [undefined, () => silent(shell("git diff --stat | head"))],
      "both hooks of a command that can": [undefined, () => silent(shell("npm test 2>&1 | tail -20"))],
    };
    const tasks = Object.fromEntries(Object.entries(rows).map(([name, [, task]]) => [name, task]));
    const times = medians({ node: emptyNode, ...tasks }, ROUNDS);
    return [
      { name: "node -e 0", value: times.node, unit: "ms" },
      ...Object.entries(rows).map(([name, [limit]]) => ({
        name,
        value: times[name] / times.node,
        unit: "× node -e 0",
        limit,
      })),
    ];
  });
};
