// Listens beside the project's own reporter, as Mocha takes only one, and writes a report in Jest's format.
const { writeFileSync } = require("node:fs");

const file = process.env.TRUEGREEN_MOCHA_REPORT;
delete process.env.TRUEGREEN_MOCHA_REPORT;
const STATUS = { pass: "passed", fail: "failed", pending: "pending" };

// Mocha calls a global fixture with its runner as `this`.
exports.mochaGlobalSetup = function () {
  if (!file || !this?.on) return;
  const testResults = [];
  const listen = (event, listener) =>
    this.on(event, (...args) => {
      try {
        listener(...args);
      } catch {
        // Without this report, the output is read instead.
      }
    });
  for (const [event, status] of Object.entries(STATUS)) {
    listen(event, (test, error) => {
      const titles = [...test.titlePath()];
      const failureMessages = error ? [String(error.stack ?? error.message ?? error)] : [];
      const result = { title: titles.pop(), ancestorTitles: titles, status, failureMessages };
      testResults.push({ name: test.file ?? test.parent?.file, assertionResults: [result] });
    });
  }
  listen("end", () => {
    const wasInterrupted = this.failures > 0 && testResults.length < this.total;
    writeFileSync(file, JSON.stringify({ testResults, wasInterrupted }));
  });
};
