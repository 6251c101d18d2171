// Preloaded into every Node process of a verifier. Where one is a test runner, it asks that runner for a JSON report.
const { fstatSync, writeSync } = require("node:fs");
const { join } = require("node:path");

const folder = process.env.TRUEGREEN_REPORTS;
const script = (process.argv[1] ?? "").replaceAll("\\", "/");
const has = (pattern) => process.argv.slice(2).some((arg) => pattern.test(arg));
const insert = (...flags) => process.argv.splice(2, 0, ...flags);

const RUNNERS = {
  vitest: {
    script: /\/(?:\.bin\/vitest|vitest\/vitest\.mjs)$/,
    ask(file) {
      if (/^(?:list|bench|init)$/.test(process.argv[2])) return;
      replaceBail("--bail=0");
      require("./vitest.cjs")(file).catch(() => {});
    },
  },
  jest: {
    script: /\/(?:\.bin\/jest|jest(?:-cli)?\/bin\/jest(?:\.js)?|react-scripts\/scripts\/test(?:\.js)?)$/,
    ask(file) {
      if (has(/^--(?:listTests|showConfig)/)) return;
      replaceBail("--bail=0");
      if (!has(/^--(?:json|outputFile)/)) insert("--json", `--outputFile=${file}`);
    },
  },
  mocha: {
    script: /\/(?:\.bin|mocha\/bin)\/_?mocha(?:\.js)?$/,
    ask(file) {
      process.env.TRUEGREEN_MOCHA_REPORT = file;
      replaceBail("--no-bail");
      insert(`--require=${join(__dirname, "mocha.cjs")}`);
    },
  },
};

const name = Object.keys(RUNNERS).find((key) => RUNNERS[key].script.test(script));
if (folder && name && !process.env.PYTEST_CURRENT_TEST) RUNNERS[name].ask(join(folder, `${name}-${process.pid}.json`));
// A runner that the tests start themselves works on fixtures, and is no part of the result.
if (name || process.env.NODE_TEST_CONTEXT) removeAdditions();

/** A runner that stops at the first failure lets an old red hide a new one. The flag outranks the config. */
function replaceBail(flag) {
  const end = process.argv.includes("--") ? process.argv.indexOf("--") : process.argv.length;
  const isBail = (arg) => /^(?:-b|--bail)$/.test(arg);
  const kept = process.argv
    .slice(0, end)
    .filter((arg, at, all) => !isBail(arg.split("=")[0]) && !(isBail(all[at - 1]) && /^(?:\d+|true|false)$/.test(arg)));
  process.argv.splice(0, end, ...kept, flag);
}

/** Takes out only what truegreen put in. The script may have added words of its own since. */
function removeAdditions() {
  for (const [variable, words] of Object.entries(JSON.parse(process.env.TRUEGREEN_ADDED ?? "{}"))) {
    const rest = process.env[variable]?.replace(words, "").trim();
    if (rest) process.env[variable] = rest;
    else delete process.env[variable];
  }
  delete process.env.TRUEGREEN_ADDED;
  delete process.env.TRUEGREEN_REPORTS;
}

// Codex's sandbox hides from Node that its output is a socket, and Node then drops all that it prints.
// `node --test` reads each file's results that way.
if (process.env.CODEX_SANDBOX_NETWORK_DISABLED && process.env.NODE_TEST_CONTEXT) {
  for (const [descriptor, stream] of [
    [1, process.stdout],
    [2, process.stderr],
  ]) {
    if (stream._type !== undefined || !fstatSync(descriptor).isSocket()) continue;
    stream._write = (chunk, _encoding, done) => {
      try {
        for (let written = 0; written < chunk.length; ) written += writeSync(descriptor, chunk, written);
        done();
      } catch (error) {
        done(error);
      }
    };
  }
}
