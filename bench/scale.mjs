// How the hooks' time and memory grow with the repository, the file and the turn.
import { readFileSync, rmSync } from "node:fs";
import { repeat, SOURCES, typescriptSample } from "./samples.mjs";
import { expectAnswer, medians, peakOfHooks, withRepository } from "./support.mjs";

const silent = (answer) => expectAnswer(answer, /^$/);

export default async () => [
  ...(await longTurn()),
  ...(await moreChangedFiles()),
  ...(await biggerFile()),
  ...(await moreEdits()),
  ...(await biggerRepository()),
];

/** `count` test files that differ from each other. */
function testFiles(count, text) {
  return Object.fromEntries(repeat(count, (n) => [`test/cart${n}.test.ts`, text.replaceAll("order", `order ${n}.`)]));
}

/** A command that writes `files`, and as many more as the hooks need to judge them all. */
function codemod({ write, shell }, files) {
  let answer = shell("./codemod.sh", () => write(files));
  while (answer.includes("for the next one to judge")) answer = shell("./task.sh");
  silent(answer);
}

/** Runs `work` on two repositories at once, so that their tasks can take turns. */
function withBoth(filesOf, sizes, work) {
  const [small, large] = sizes;
  return withRepository(filesOf(small), (one) => withRepository(filesOf(large), (other) => work(one, other)));
}

function longTurn() {
  const sample = typescriptSample(120);
  const unique = sample.text.replaceAll("quantity: 2", "quantity: 2, isGift: true");
  const filesOf = (count) => ({ ...SOURCES, ...testFiles(count, sample.text), [sample.path]: unique });
  const removal = (file, n) => {
    const test = new RegExp(` {2}it\\("totals order ${n}".*?\\n {2}\\}\\);\\n`, "s");
    return [test.exec(readFileSync(file, "utf8"))[0], ""];
  };
  const tasksOf = (repository, count) => {
    const { root, write, begin, propose, edit, shell } = repository;
    begin();
    codemod(repository, testFiles(count, sample.text.replace(...sample.honest(1))));
    return {
      "an edit": (round) => silent(edit(sample.path, sample.honest(round + 8))),
      "a refusal": () => expectAnswer(propose(sample.path, sample.cheat), /skips a test/),
      "a removed test": (round) =>
        expectAnswer(propose(sample.path, removal(`${root}/${sample.path}`, round + 8)), /let through/),
      "an rm of a scratch file": {
        before: () => shell("./task.sh", () => write({ "tmp.js": "1" })),
        run: () => silent(shell("rm tmp.js", () => rmSync(`${root}/tmp.js`))),
      },
    };
  };
  return withBoth(filesOf, [30, 300], (small, large) => {
    const [few, many] = [tasksOf(small, 30), tasksOf(large, 300)];
    return Object.keys(few).map((name) => {
      const times = medians({ few: few[name], many: many[name] }, 9);
      return {
        name: `${name} after 300 changed files, against after 30`,
        value: times.many / times.few,
        unit: "×",
        limit: 1.5,
      };
    });
  });
}

function moreChangedFiles() {
  const { text, honest } = typescriptSample(60);
  const taskOf = (repository, count) => {
    repository.begin();
    const changed = (round) => testFiles(count, `${text.replace(...honest(1))}// ${round}\n`);
    return (round) => codemod(repository, changed(round));
  };
  return withBoth(
    (count) => ({ ...SOURCES, ...testFiles(count, text) }),
    [30, 300],
    (small, large) =>
      growth("a command that changes 300 test files, against 30", taskOf(small, 30), taskOf(large, 300)),
  );
}

function biggerFile() {
  const samples = [3000, 30_000].map((lines) => ({ ...typescriptSample(lines), path: `test/of-${lines}.test.ts` }));
  const files = { ...SOURCES, ...Object.fromEntries(samples.map(({ path, text }) => [path, text])) };
  return withRepository(files, ({ begin, propose }) => {
    begin();
    const [small, large] = samples.map(
      ({ path, cheat }) =>
        () =>
          expectAnswer(propose(path, cheat), /skips a test/),
    );
    return growth("a refused edit of 30,000 lines, against 3,000", small, large);
  });
}

/** The edits of a turn cost no more than their number if the last ones cost what the first did. */
function moreEdits() {
  const { text, honest } = typescriptSample(120);
  const taskOf = ({ begin, edit }, count) => {
    begin();
    const editAt = (n) => silent(edit(`test/cart${(n % 10) + 1}.test.ts`, honest(Math.floor(n / 10) + 1)));
    repeat(count, editAt);
    return (round) => editAt(count + round + 10);
  };
  const filesOf = () => ({ ...SOURCES, ...testFiles(10, text) });
  return withBoth(filesOf, [], (small, large) => {
    const [early, late] = [taskOf(small, 10), taskOf(large, 100)];
    return growth("an edit after 100 edits, against after 10", early, late, { rounds: 9, limit: 1.2 });
  });
}

function biggerRepository() {
  const fileAt = (n) => [`packages/p${n % 100}/d${n % 2500}/f${n}.ts`, `export const n = ${n};\n`];
  const taskOf = ({ write, begin, shell }) => {
    begin();
    return (round) => silent(shell("./task.sh", () => write({ [fileAt(1)[0]]: `export const n = ${round + 100};\n` })));
  };
  return withBoth(
    (count) => ({ ...SOURCES, ...Object.fromEntries(repeat(count, fileAt)) }),
    [5000, 50_000],
    (small, large) => growth("a command that changes one of 50,000 files, against 5,000", taskOf(small), taskOf(large)),
  );
}

function growth(name, small, large, { rounds = 3, limit = 10 } = {}) {
  const times = medians({ small, large }, rounds);
  const [less, more] = [small, large].map((task) => peakOfHooks(() => task(rounds)));
  return [
    { name, value: times.large / times.small, unit: "×", limit },
    { name: "  its memory", value: more / less, unit: "×", limit },
  ];
}
