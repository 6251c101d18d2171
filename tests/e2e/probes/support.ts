import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import type { ScratchCopy } from "../../../src/repo/scratch/copy.ts";

/** Every file, link and folder under `root` with its content, ignored ones and the git directory included. */
export function snapshot(root: string, folder = ""): Record<string, string> {
  const entries: Record<string, string> = {};
  for (const name of readdirSync(join(root, folder))) {
    const path = join(folder, name);
    const stats = lstatSync(join(root, path));
    if (stats.isDirectory()) Object.assign(entries, { [path]: "folder" }, snapshot(root, path));
    else entries[path] = (stats.isSymbolicLink() ? readlinkSync : readFileSync)(join(root, path), "base64");
  }
  return entries;
}

export function runIn(copy: Pick<ScratchCopy, "root" | "env">, command: string) {
  const env = { ...process.env, ...copy.env };
  const { status, stdout, stderr } = spawnSync(command, { cwd: copy.root, env, shell: true, encoding: "utf8" });
  return { status, output: (stdout + stderr).trim() };
}
