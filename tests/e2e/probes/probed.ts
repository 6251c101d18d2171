import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { judgeWorktree } from "../../../src/gates/worktree.ts";
import { runProbes } from "../../../src/verify/probes/probe.ts";
import type { ProbeRequest } from "../../../src/verify/probes/request.ts";
import { runVerifier } from "../../../src/verify/run/run-verifier.ts";
import { CHECKOUT, createProject, type Files } from "../../support/project.ts";
import { TOOLCHAIN_ENV } from "../../support/toolchains.ts";

/** Commits `before`, writes `after`, and probes the change under a verifier that must be green on it, unless it runs an `old-red` file. */
export async function probed(
  run: string,
  before: Files,
  after: Files,
  request: Partial<ProbeRequest> = {},
  // The budget must not end on a slow machine.
  settings: object = { mutation: { quickSeconds: 200 } },
) {
  const project = createProject({
    ".gitignore": "node_modules\ntarget",
    "truegreen.json": JSON.stringify(settings),
    ...before,
  });
  if (run.includes("vitest")) symlinkSync(join(CHECKOUT, "node_modules"), join(project.root, "node_modules"));
  project.write(after);
  const { change, config, findings } = await judgeWorktree(project.repo);
  const verifier = verifierOf(run, { env: { ...TOOLCHAIN_ENV, PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" } });
  const current = await runVerifier(verifier, { root: project.root, config });
  expect(current.isGreen, current.output).toBe(!run.includes("old-red"));
  const steps: string[] = [];
  // Replay has to stop a cheat by itself, also where a gate would.
  const deferred = findings.filter(({ loss }) => loss);
  const jobs = [{ verifier, run: { ...current, durationMs: 0 } }];
  const results = await runProbes({
    ...{ repo: project.repo, config, change, findings: deferred, deferred, deadline: Number.POSITIVE_INFINITY },
    jobs,
    onProgress: (step) => steps.push(step),
    ...request,
  });
  return { ...results, jobs, steps, asks: results.outcomes.filter(({ holds }) => holds).map(({ finding }) => finding) };
}
