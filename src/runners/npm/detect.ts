import type { VerifierKind } from "../../core/config/verifiers.ts";
import { LOCKFILES } from "../../core/lockfiles.ts";
import { packageScripts } from "../../shell/package-scripts.ts";
import type { DetectedCommand, Detector, Folder } from "../detector.ts";
import { runnerNamed } from "../registry.ts";
import { type Package, type Step, stepOf, stepsOf } from "./detect-steps.ts";

const SCRIPTS: readonly { name: string; kind: VerifierKind; scripts: readonly string[] }[] = [
  { name: "test", kind: "test", scripts: ["test", "test:unit", "test:run", "test:ci"] },
  { name: "lint", kind: "lint", scripts: ["lint:check", "lint", "lint:ci", "check:lint"] },
  {
    name: "typecheck",
    kind: "types",
    scripts: ["typecheck", "type-check", "check-types", "check:types", "types:check", "types", "tsc"],
  },
  { name: "build", kind: "build", scripts: ["build"] },
];
const PLACEHOLDER = /no test specified|^\s*(?:echo [^&|;]*(?:&& exit \d)?|true|exit \d|:)?\s*$/;

/** The scripts of a package.json, whichever package manager runs them. */
export const detector: Detector = {
  projectFiles: /^package\.json$/,
  paths: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,json,snap,css,scss,html}"],
  find(folder: Folder): DetectedCommand[] {
    const scripts = packageScripts(folder.read("package.json") || undefined);
    const home: Package = { folder, scripts, manager: managerOf(folder) };
    const found: DetectedCommand[] = [];
    for (const { name, kind, scripts: candidates } of SCRIPTS) {
      const usable = candidates
        .filter((script) => !PLACEHOLDER.test(scripts.get(script) ?? ""))
        .flatMap((script) => stepOf(home, script) ?? []);
      const chosen = usable.find((step) => !step.watches) ?? usable[0];
      if (!chosen || found.some(({ run }) => run.split(" && ").includes(chosen.run))) continue;
      const split = kind === "test" ? splitIntoChecks(home, chosen) : undefined;
      if (split) found.push(...split);
      else if (!chosen.rewrites && !chosen.isLeftToMembers)
        found.push({ name, kind: (kind === "test" && chosen.kind) || kind, run: chosen.run, env: chosen.env });
    }
    return found;
  },
};

/**
 * One command for each check in a test script, after the steps that prepare for it. Apart, one failing check hides no
 * other, and the tests can be narrowed. Undefined where the script is better run whole.
 */
function splitIntoChecks(home: Package, script: Step): DetectedCommand[] | undefined {
  const steps = stepsOf(home, script) ?? [];
  const checks = steps.filter(({ kind }) => kind && kind !== "build");
  const mustSplit = steps.some((step) => step.rewrites || step.isLeftToMembers);
  // A command that is copied into the config would not follow the script when that changes.
  if (!mustSplit && (checks.length < 2 || steps.some((step) => !step.isScript))) return undefined;

  const rewriting = steps.filter((step) => step.rewrites).map(({ run }) => `"${run}"`);
  const note = rewriting.length > 0 ? `without ${rewriting.join(" and ")}, which rewrites files` : undefined;
  const found: DetectedCommand[] = [];
  const preparation: Step[] = [];
  const add = (name: string, kind: VerifierKind, parts: readonly Step[]): void => {
    const env = parts.find((part) => part.env)?.env;
    found.push({ name, kind, run: parts.map(({ run }) => run).join(" && "), env, ...(kind === "test" && { note }) });
  };
  const kept = steps.filter((step) => !step.rewrites && !step.isLeftToMembers);
  for (const step of kept) {
    if (step.kind && checks.includes(step)) add(step.name, step.kind, [...preparation, step]);
    else preparation.push(step);
  }
  const last = kept.at(-1);
  if (last && preparation.includes(last)) {
    // A test script that ends with an unknown program, and has no other tests, ends with its tests.
    const isTest = !last.kind && !checks.some(({ kind }) => kind === "test");
    add(isTest ? "test" : "build", isTest ? "test" : "build", preparation);
  }
  return found;
}

function managerOf(folder: Folder): string {
  for (const above of folder.upwards()) {
    const declared = /"packageManager"\s*:\s*"(\w+)@/.exec(above.read("package.json"))?.[1];
    const locked = Object.entries(LOCKFILES).flatMap(([file, manager]) => (above.has(file) ? [manager] : []));
    const named = [declared ?? "", ...(above.has("pnpm-workspace.yaml") ? ["pnpm"] : []), ...locked];
    const manager = named.find((name) => runnerNamed(name)?.scripts);
    if (manager) return manager;
  }
  return "npm";
}
