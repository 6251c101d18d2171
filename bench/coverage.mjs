// What measuring the coverage of a change adds to a real suite. The change is the repository's last few commits.
// Usage: COVERAGE_SUITES='["FOLDER COMMAND", …]' npm run bench coverage
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

export const onRequest = true;

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const MIN_CHANGED_LINES = 40;

export default async () => {
  if (!process.env.COVERAGE_SUITES) throw new Error("Set COVERAGE_SUITES, as the top of bench/coverage.mjs shows.");
  const engine = loadEngine();
  const rows = [];
  for (const suite of JSON.parse(process.env.COVERAGE_SUITES)) {
    const [, folder, command] = /^(\S+) (.*)/.exec(suite);
    rows.push(...(await measure(engine, folder, command)));
  }
  return rows;
};

async function measure(engine, folder, command) {
  const repo = engine.requireRepo(folder);
  const config = engine.parseConfig("{}");
  const verifier = engine.verifierOf(command);
  const change = recentChange(engine, repo, config);
  const samples = { plain: [], measured: [] };
  let last;
  // The first round fills the runner's caches.
  for (let round = -1; round < ROUNDS; round++) {
    for (const [name, times] of Object.entries(samples)) {
      // A new object, so that reading the change is paid for each time.
      const coverage = name === "measured" ? { ...change } : undefined;
      const [wall, cpu] = [performance.now(), cpuTime()];
      last = await engine.runVerifier(verifier, { root: repo.root, config, coverage });
      if (round >= 0) times.push({ wall: performance.now() - wall, cpu: cpuTime() - cpu });
      if (!last.isGreen) throw new Error(`${command} is not green:\n${last.output.slice(-2000)}`);
    }
  }
  const { counts } = engine.coverageReceipt(change, config, [last]);
  if (!counts?.changedLinesRun) throw new Error(`Nothing was measured in ${folder}.`);
  const median = (name, clock) => samples[name].map((one) => one[clock]).sort((a, b) => a - b)[ROUNDS >> 1];
  const ratio = (clock) => median("measured", clock) / median("plain", clock);
  const label = `${basename(repo.root)}, ${counts.changedLinesRun} of ${counts.changedLines} changed lines ran`;
  return [
    { name: `${label}: time`, value: ratio("wall"), unit: "× a plain run", limit: 1.15 },
    { name: `${label}: CPU time`, value: ratio("cpu"), unit: `× ${(median("plain", "cpu") / 1000).toFixed(1)} s` },
  ];
}

function recentChange(engine, repo, config) {
  const commits = execFileSync("git", ["rev-list", "--first-parent", "-300", "HEAD"], { cwd: repo.root }).toString();
  for (const base of commits.trim().split("\n")) {
    const change = engine.workingChange(repo, base);
    if (engine.changedCode(change, config).flatMap(({ lines }) => lines).length >= MIN_CHANGED_LINES) return change;
  }
  throw new Error(`${repo.root} has changed too little source lately.`);
}

/** Of this process and the children that have ended, in milliseconds. Only Linux says. */
function cpuTime() {
  if (!existsSync("/proc/self/stat")) return Number.NaN;
  const ticks = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(11, 15);
  return 10 * ticks.reduce((sum, count) => sum + Number(count), 0);
}

/** The command line has no switch for coverage, so the two kinds of run are made directly. */
function loadEngine() {
  const modules = `core/config/load core/config/verifiers repo/locate repo/changes verify/run/run-verifier
    verify/coverage/changed-code verify/coverage/receipt-part`.split(/\s+/);
  const outfile = fileURLToPath(new URL(`../dist/bench-${process.pid}.cjs`, import.meta.url));
  buildSync({
    stdin: {
      contents: modules.map((path) => `export * from "./src/${path}.ts";`).join("\n"),
      resolveDir: fileURLToPath(new URL("..", import.meta.url)),
    },
    outfile,
    bundle: true,
    platform: "node",
    external: ["@ast-grep/*"],
    mainFields: ["module", "main"],
    logLevel: "error",
  });
  try {
    return createRequire(import.meta.url)(outfile);
  } finally {
    rmSync(outfile);
  }
}
