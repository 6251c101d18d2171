import { spawn, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const GRACE_MS = 1000;
const POLL_MS = 25;

/** Ends the process group that `pid` leads, and the descendants that have left the group. */
export async function endProcessTree(pid: number): Promise<void> {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore", windowsHide: true });
    return;
  }
  const targets = [-pid, ...descendantsOf(pid)];
  for (const target of targets) signal(target, "SIGTERM");
  for (let waited = 0; waited < GRACE_MS && targets.some((target) => signal(target, 0)); waited += POLL_MS) {
    await sleep(POLL_MS);
  }
  for (const target of targets) signal(target, "SIGKILL");
}

/**
 * Sees to it that the group ends even if this process is killed outright: a watcher ends it when our pipe closes.
 * The function returned ends what is left of the group. Windows ends a process's children by itself.
 */
export function guardAgainstOrphans(pid: number): () => void {
  if (process.platform === "win32") return (): void => {};
  const watcher = spawn(`read line; kill -s KILL -- -${pid}`, {
    shell: true,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  watcher.on("error", (): void => {});
  return (): void => {
    signal(-pid, "SIGKILL");
    watcher.kill("SIGKILL");
    watcher.stdin?.destroy();
  };
}

function signal(target: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, name);
  } catch {
    return false;
  }
}

function descendantsOf(root: number): number[] {
  const processes = listProcesses();
  const found = new Set([root]);
  for (const parent of found) {
    for (const [pid, ppid, group] of processes) if (pid && (ppid === parent || group === root)) found.add(pid);
  }
  return [...found];
}

/** Rows of process id, parent and group. */
function listProcesses(): number[][] {
  if (process.platform !== "linux") {
    const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,pgid="], { stdio: ["ignore", "pipe", "ignore"] });
    return (stdout?.toString() ?? "").split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  }
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
        const [, ppid, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
        return [[pid, ppid, group].map(Number)];
      } catch {
        return [];
      }
    });
}
