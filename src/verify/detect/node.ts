import { type VerifierKind, verifierOf } from "../../core/config/verifiers.ts";
import { fannedOut, kindOf, runnersIn } from "../../runners/script.ts";
import type { Ecosystem, Folder, Found } from "./project.ts";

const SCRIPTS: readonly { name: string; kind: VerifierKind; scripts: readonly string[] }[] = [
  { name: "test", kind: "test", scripts: ["test", "test:unit", "test:run", "test:ci"] },
  { name: "lint", kind: "lint", scripts: ["lint:check", "lint", "lint:ci"] },
  {
    name: "typecheck",
    kind: "types",
    scripts: ["typecheck", "type-check", "check-types", "check:types", "types", "tsc"],
  },
  { name: "build", kind: "build", scripts: ["build"] },
];

const LOCKFILES: Readonly<Record<string, string>> = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
};

const PLACEHOLDER = /no test specified|^\s*(?:echo [^&|;]*(?:&& exit \d)?|true|exit \d|:)?\s*$/;
const WRITES_FILES = /--(?:fix|write|apply)\b/;
const WATCHES = /--watch(?:All)?(?![\w=-])|\b(?:vitest|tsc|mocha) (?:.* )?(?:-w|watch|dev)(?: |$)|\bnodemon\b/;
/** The flags that end watching, for a script that ends with that tool. */
const STOP_WATCHING: readonly (readonly [RegExp, string])[] = [
  [/\bvitest\b[^&|;]*$/, "--run"],
  [/\b(?:jest|react-scripts)\b[^&|;]*$/, "--watch=false --watchAll=false"],
  [/\bmocha\b[^&|;]*$/, "--no-watch"],
  [/\btsc\b[^&|;]*$/, "--watch false"],
];

export const node: Ecosystem = {
  manifests: /^package\.json$/,
  paths: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,json,snap,css,scss,html}"],
  find(folder: Folder): Found[] {
    const scripts = manifestOf(folder).scripts ?? {};
    const manager = managerOf(folder);
    const usable = (script: string): Step[] => {
      const text = scripts[script];
      if (typeof text !== "string" || PLACEHOLDER.test(text) || WRITES_FILES.test(text)) return [];
      const flags = WATCHES.test(text) ? STOP_WATCHING.find(([tool]) => tool.test(text))?.[1] : "";
      return flags === undefined ? [] : [{ script, text, flags }];
    };
    const found = SCRIPTS.flatMap(({ name, kind, scripts: candidates }): Found[] => {
      const all = candidates.flatMap(usable);
      const chosen = all.find(({ flags }) => !flags) ?? all[0];
      if (!chosen) return [];
      // Apart, one failing step hides no other, and the tests can be narrowed.
      const names = kind === "test" ? stepsOf(chosen, scripts) : [];
      const steps = names
        .flatMap(usable)
        .map((step) => ({ name: step.script, kind: kindOfStep(step), ...callOf(step, manager) }));
      const isSplit = steps.length > 1 && steps.length === names.length && steps.every((step) => step.kind !== "build");
      return isSplit ? steps : [{ name, kind, ...callOf(chosen, manager) }];
    });
    return found.filter(({ run }, at) => found.findIndex((other) => other.run === run) === at);
  },
};

interface Step {
  readonly script: string;
  readonly text: string;
  readonly flags: string;
}

function callOf({ script, text, flags }: Step, manager: string): Pick<Found, "run" | "env"> {
  // "bun test" is Bun's own runner, not the script.
  const call = script === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${script}`;
  const run = flags ? `${call}${manager === "npm" ? " --" : ""} ${flags}` : call;
  // With CI set, this build takes warnings for errors.
  return { run, ...(text.includes("react-scripts build") ? { env: { CI: "false" } } : {}) };
}

/** The scripts that a script consists of. None if it does anything of its own. */
function stepsOf({ script, text }: Step, scripts: Readonly<Record<string, unknown>>): string[] {
  if (`pre${script}` in scripts) return [];
  const steps = text.split("&&").map((command) => {
    const name = /^\s*(?:npm run|(?:pnpm|yarn)(?: run)?|bun run) ([\w:.-]+)\s*$/.exec(command)?.[1];
    return name ? [name] : /[;|]/.test(command) ? [] : fannedOut(command, Object.keys(scripts));
  });
  return steps.some((names) => names.length === 0) ? [] : [...new Set(steps.flat())];
}

/** A step that is no check prepares the next one, as a build does. */
function kindOfStep({ script, text }: Step): VerifierKind {
  const kind = kindOf(verifierOf(text, { name: script }));
  return kind === "test" && runnersIn(text).length === 0 && !/test|spec/.test(script) ? "build" : kind;
}

function managerOf(folder: Folder): string {
  for (const above of folder.upwards()) {
    const declared = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(String(manifestOf(above).packageManager))?.[0];
    const manager = declared ?? Object.entries(LOCKFILES).find(([file]) => above.has(file))?.[1];
    if (manager) return manager;
  }
  return "npm";
}

function manifestOf(folder: Folder): { scripts?: Record<string, unknown>; packageManager?: unknown } {
  try {
    return JSON.parse(folder.read("package.json")) ?? {};
  } catch {
    return {};
  }
}
