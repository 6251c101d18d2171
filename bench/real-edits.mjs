// Both hooks of real edits: the latest commits of this repository, or of the one that REPO names, made file by file.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ENV, emptyNode, hookIn } from "./support.mjs";

const EDITS = Number(process.env.EDITS ?? 100);
const MAX_FILES = 12;
/** These fill the code cache. */
const WARM_UP_EDITS = 10;

export default () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "truegreen-bench-")));
  const git = (...args) => execFileSync("git", args, { cwd: root, env: ENV, encoding: "utf8", maxBuffer: 2 ** 28 });
  const [edits, starts] = [[], []];
  try {
    git("clone", "-q", "--shared", process.env.REPO ?? fileURLToPath(new URL("..", import.meta.url)), ".");
    for (const commit of git("rev-list", "--min-parents=1", "--max-parents=1", "-1000", "HEAD").split("\n")) {
      if (!commit || edits.length >= EDITS + WARM_UP_EDITS) break;
      const paths = git("diff-tree", "-r", "-z", "--name-only", "--diff-filter=AM", `${commit}^`, commit).split("\0");
      if (paths.length > MAX_FILES) continue;
      git("checkout", "-qf", "--detach", `${commit}^`);
      git("clean", "-qfd");
      rmSync(join(root, ".git/truegreen"), { recursive: true, force: true });
      hookIn(root, "UserPromptSubmit", { prompt: "Carry on." });
      for (const path of paths.filter(Boolean)) {
        edits.push(timeOfEdit(root, path, git("show", `${commit}:${path}`)));
        starts.push(timed(emptyNode));
      }
    }
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
  const measured = edits.slice(WARM_UP_EDITS);
  if (measured.length === 0) throw new Error("This clone has too little history. Name another in REPO.");
  return [
    ["median", 0.5, 4.5],
    ["95th percentile", 0.95, 10],
    ["slowest", 1, 50],
  ].map(([name, share, limit]) => ({
    name: `both hooks of ${measured.length} real edits, ${name}`,
    value: percentile(measured, share) / percentile(starts, 0.5),
    unit: "× node -e 0",
    limit,
  }));
};

function timeOfEdit(root, path, content) {
  const file_path = join(root, path);
  const call = { tool_name: "Write", tool_input: { file_path, content }, tool_use_id: path };
  const before = timed(() => hookIn(root, "PreToolUse", call));
  mkdirSync(dirname(file_path), { recursive: true });
  writeFileSync(file_path, content);
  return before + timed(() => hookIn(root, "PostToolUse", call));
}

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function percentile(times, share) {
  return times.toSorted((one, other) => one - other)[Math.floor((times.length - 1) * share)];
}
