// Writes vitest's results in Jest's format. A `--reporter` flag would replace the reporters of the project's config,
// so this adds none: it takes vitest's instance from the first of its own classes to be given it.
const { readFileSync, realpathSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { pathToFileURL } = require("node:url");

const STATUS = { pass: "passed", fail: "failed" };

module.exports = async function listen(file) {
  let vitest;
  process.on("exit", () => {
    try {
      if (vitest) writeFileSync(file, JSON.stringify(reportOf(vitest.state.getFiles())));
    } catch {
      // Without this report, the output is read instead.
    }
  });
  for (const exported of Object.values(await import(apiOf(process.argv[1])))) {
    // A reporter gets the instance in `onInit`, and a sequencer holds it as `ctx`.
    for (const method of ["onInit", "sort"]) {
      const original = exported?.prototype?.[method];
      if (!original) continue;
      exported.prototype[method] = function (...args) {
        vitest ??= [args[0], this.ctx].find((value) => value?.state?.getFiles);
        return original.apply(this, args);
      };
    }
  }
};

function apiOf(script) {
  const manifest = createRequire(realpathSync(script)).resolve("vitest/package.json");
  const entry = JSON.parse(readFileSync(manifest, "utf8")).exports["./node"];
  return new URL(entry.import ?? entry.default, pathToFileURL(manifest)).href;
}

function reportOf(files) {
  const testResults = files.map((file) => ({
    name: file.filepath,
    status: STATUS[file.result?.state],
    message: errorsIn(file).join("\n"),
    assertionResults: testsIn(file, []),
  }));
  return { testResults };
}

function testsIn(suite, ancestorTitles) {
  return suite.tasks.flatMap((task) => {
    if (task.tasks) return testsIn(task, [...ancestorTitles, task.name]);
    const status = STATUS[task.result?.state] ?? "skipped";
    return { title: task.name, ancestorTitles, status, failureMessages: status === "failed" ? errorsIn(task) : [] };
  });
}

/** With those of the suites inside, whose hooks may have failed. */
function errorsIn(task) {
  const own = (task.result?.errors ?? []).map((error) => String(error.stack || error.message));
  return [...own, ...(task.tasks ?? []).filter((inner) => inner.tasks).flatMap(errorsIn)];
}
