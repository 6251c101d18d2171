// What `check` of one real commit costs at worst. HISTORY names a folder of full clones, each under its own name.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { BIN, ENV, emptyNode, medians, megabytesIn, REPORT_MEMORY } from "./support.mjs";

export const onRequest = true;

const COMMITS = 200;
const RETIMED = 5;
const HEADS = { "entireio/cli": "f446dcfc", "stleary/JSON-java": "1795e8cf" };

export default function check() {
  const folder = process.env.HISTORY;
  const missing = Object.keys(HEADS).filter((name) => !folder || !existsSync(join(folder, basename(name))));
  if (missing.length > 0) throw new Error(`Set HISTORY to a folder that holds clones of ${missing.join(", ")}.`);
  const clones = [
    ["truegreen", fileURLToPath(new URL("..", import.meta.url)), "HEAD"],
    ...Object.entries(HEADS).map(([name, head]) => [name, join(folder, basename(name)), head]),
  ];
  return clones.flatMap(([name, clone, head]) => {
    const runs = lastCommits(clone, head).map((commit) => measure(clone, commit));
    const worstFirst = (all, key) => all.toSorted((one, other) => other[key] - one[key]);
    const [largest] = worstFirst(runs, "megabytes");
    // The worst of 200 single runs shows the machine's load as much as the commit.
    const retimed = worstFirst(runs, "ms")
      .slice(0, RETIMED)
      .map(({ commit }) => {
        const times = medians({ node: emptyNode, check: () => measure(clone, commit) }, 5);
        return { commit, ratio: times.check / times.node };
      });
    const [slowest] = worstFirst(retimed, "ratio");
    return [
      { name: `${name}, slowest commit (${slowest.commit})`, value: slowest.ratio, unit: "× node -e 0", limit: 150 },
      { name: `${name}, most memory (${largest.commit})`, value: largest.megabytes, unit: "MB", limit: 400 },
    ];
  });
}

function measure(clone, commit) {
  const args = [...REPORT_MEMORY, BIN, "check", "--json", "--base", `${commit}^`, "--head", commit];
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: clone,
    env: ENV,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 && status !== 1) throw new Error(`check of ${commit} failed: ${stderr}`);
  return { commit, ms: performance.now() - start, megabytes: megabytesIn(stderr) };
}

function lastCommits(clone, head) {
  const args = ["log", `-${COMMITS}`, "--min-parents=1", "--no-merges", "--format=%h", head];
  return execFileSync("git", args, { cwd: clone, env: ENV, encoding: "utf8" }).trim().split("\n");
}
