import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../../../src/core/config/load.ts";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { type Edits, EMPTY_TREE } from "../../../src/core/tree.ts";
import { type VerifierCopy, withVerifierCopy } from "../../../src/verify/probes/copy.ts";
import type { Project } from "../../support/project.ts";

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

/** Gives `work` a copy that is ready for the command `run`. */
export function withCopy<T>(
  { repo }: Project,
  {
    run = "true",
    edits,
    ...rest
  }: { run?: string; edits?: Edits; copyIgnored?: string[]; env?: Record<string, string> },
  work: (copy: VerifierCopy & { env?: Record<string, string> }) => T | Promise<T>,
) {
  const verifier = verifierOf(run, rest);
  const setting = { repo, config: loadConfig(EMPTY_TREE), verifiers: [verifier] };
  return withVerifierCopy(setting, { edits }, async (copy) => work({ ...copy, env: copy.adapt(verifier).env }));
}

export function runIn(copy: { root: string; env?: Record<string, string> }, command: string) {
  const env = { ...process.env, ...copy.env };
  const { status, stdout, stderr } = spawnSync(command, { cwd: copy.root, env, shell: true, encoding: "utf8" });
  return { status, output: (stdout + stderr).trim() };
}
