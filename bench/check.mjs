// What `check` of one real commit costs at worst. HISTORY names a folder of full clones, each under its own name.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { BIN, ENV, emptyNode, medians } from "./support.mjs";

export const onRequest = true;

const COMMITS = 200;
/** The cost follows the size of the changed tests, so only the largest commits are run, unless CANDIDATES says more. */
const CANDIDATES = Number(process.env.CANDIDATES ?? 8);
const HEADS = { "entireio/cli": "f446dcfc", "stleary/JSON-java": "1795e8cf" };
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export default function check() {
  const folder = process.env.HISTORY;
  const missing = Object.keys(HEADS).filter((name) => !folder || !existsSync(join(folder, basename(name))));
  if (missing.length > 0) throw new Error(`Set HISTORY to a folder that holds clones of ${missing.join(", ")}.`);
  const clones = [
    ["truegreen", fileURLToPath(new URL("..", import.meta.url)), "HEAD"],
    ...Object.entries(HEADS).map(([name, head]) => [name, join(folder, basename(name)), head]),
  ];
  return clones.flatMap(([name, clone, head]) => {
    const runs = largestCommits(clone, head).map((commit) => measure(clone, commit));
    const worst = (key) => runs.reduce((one, other) => (other[key] > one[key] ? other : one));
    const [slowest, largest] = [worst("ratio"), worst("megabytes")];
    return [
      { name: `${name}, slowest commit (${slowest.commit})`, value: slowest.ratio, unit: "× node -e 0", limit: 150 },
      { name: `${name}, most memory (${largest.commit})`, value: largest.megabytes, unit: "MB", limit: 400 },
    ];
  });
}

function measure(clone, commit) {
  const { node } = medians({ node: emptyNode }, 5);
  const args = ["--import", REPORT_MEMORY, BIN, "check", "--json", "--base", `${commit}^`, "--head", commit];
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: clone,
    env: ENV,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 && status !== 1) throw new Error(`check of ${commit} failed: ${stderr}`);
  return { commit, ratio: (performance.now() - start) / node, megabytes: Number(/\d+$/.exec(stderr.trim())) / 1024 };
}

/** By the bytes, on both sides, of the test files that they change. */
function largestCommits(clone, head) {
  const git = (args, input) =>
    execFileSync("git", args, { cwd: clone, env: ENV, input, encoding: "utf8", maxBuffer: 2 ** 28 });
  const options = ["--min-parents=1", "--no-merges", "--raw", "--no-abbrev", "--no-renames", "--format=@%h"];
  const blobs = git(["log", `-${COMMITS}`, ...options, head])
    .split(/^@/m)
    .slice(1)
    .flatMap((entry) => {
      const [commit] = entry.split("\n", 1);
      const files = [...entry.matchAll(/^:\d+ \d+ (\w+) (\w+) \w\t.*test.*\.(?:go|java|ts)$/gim)];
      return files.flatMap(([, old, current]) => [`${old} ${commit}`, `${current} ${commit}`]);
    });
  const sizes = new Map();
  const listed = git(["cat-file", "--batch-check=%(objectsize) %(rest)"], blobs.join("\n"));
  for (const [, size, commit] of listed.matchAll(/^(\d{1,12}) (\w+)$/gm))
    sizes.set(commit, (sizes.get(commit) ?? 0) + Number(size));
  return [...sizes.keys()].sort((one, other) => sizes.get(other) - sizes.get(one)).slice(0, CANDIDATES);
}
