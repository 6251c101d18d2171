import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Verifier } from "../core/config/verifiers.ts";
import type { Language } from "../languages/registry.ts";

/** How each runner shows in a command, and the language of its tests. */
export const RUNNERS: Readonly<Record<string, { readonly command: RegExp; readonly language: Language }>> = {
  vitest: { command: /\bvitest\b/, language: "javascript" },
  jest: { command: /\bjest\b|\breact-scripts test\b/, language: "javascript" },
  mocha: { command: /mocha\b/, language: "javascript" },
  "node:test": { command: /\b(?:node|tsx)\b[^\n;&|]{0,200} --test(?![\w-])/, language: "javascript" },
  pytest: { command: /\bpy\.?test\b/, language: "python" },
  unittest: { command: /-m unittest\b|\bmanage\.py test\b/, language: "python" },
  go: { command: /\bgo test\b/, language: "go" },
  cargo: { command: /\bcargo (?:\+\S+ )?test\b/, language: "rust" },
  rspec: { command: /\brspec\b/, language: "ruby" },
  minitest: { command: /\b(?:rails|rake) test\b|_test\.rb\b/, language: "ruby" },
  junit: { command: /\b(?:mvnw?|gradlew?)\b[^\n;&|]{0,200}\b(?:test|verify|check)\b/, language: "java" },
};

const PACKAGE_SCRIPT = /\b(?:npm|pnpm|yarn|bun)(?: +-\S+)* +(?:run(?:-script)? +(?:-\S+ +)*)?([\w:.-]+)/g;
const MAKE_TARGETS = /\bmake((?: +[\w./=-]+)*)/g;
const SHELL_FILE = /(?:^|[\s;&|])((?:[\w.-]+\/)*[\w.-]+\.(?:ba)?sh|\.?\/?(?:bin|scripts?)\/[\w-]+)(?=\s|$)/gm;
const MAX_SCRIPTS = 30;
const MAX_SCRIPT_BYTES = 2 ** 18;

/** The command with the package scripts, make recipes and shell files that it calls, to tell which tools it runs. */
export function scriptOf(verifier: Verifier, root: string): string {
  const folder = resolve(root, verifier.cwd);
  const scripts = packageScripts(folder);
  const parts = new Set([verifier.run]);
  for (const part of parts) {
    if (parts.size > MAX_SCRIPTS) break;
    const named = [...part.matchAll(PACKAGE_SCRIPT)].flatMap(([, name]) => [
      `pre${name}`,
      name === "t" ? "test" : `${name}`,
    ]);
    const called = [
      ...[...named, ...fannedOut(part, Object.keys(scripts))].map((name) => scripts[name]),
      ...[...part.matchAll(MAKE_TARGETS)].flatMap(([, targets = ""]) => recipesOf(folder, targets)),
      ...[...part.matchAll(SHELL_FILE)].map(([, file = ""]) => smallText(resolve(folder, file))),
    ];
    for (const text of called) if (typeof text === "string" && text) parts.add(text.replace(/^\s*#.*/gm, ""));
  }
  return [...parts].join("\n");
}

/** The package scripts that a command picks by pattern: `pnpm run "/^test:/"`, `run-s lint test:*`. */
export function fannedOut(command: string, names: readonly string[]): string[] {
  const patterns = [...command.matchAll(/\bpnpm run (?:-\S+ +)*["']?\/(\S+)\/["']?/g)].map(([, source = ""]) => source);
  const globs = [...command.matchAll(/\b(?:run-[sp]|npm-run-all2?) ([^\n;&|]*)/g)]
    .flatMap(([, words = ""]) => words.split(/[\s"']+/).filter((word) => /^\w[\w:.*-]*$/.test(word)))
    .map((glob) => `^${glob.replace(/\*\*|\*/g, (stars) => (stars === "*" ? "[^:]*" : ".*"))}$`);
  return [...patterns, ...globs].flatMap((source) => {
    try {
      return names.filter((name) => new RegExp(source).test(name));
    } catch {
      return [];
    }
  });
}

/** The runners that a script starts. */
export function runnersIn(script: string): string[] {
  return Object.keys(RUNNERS).filter((name) => RUNNERS[name]?.command.test(script));
}

export function packageScripts(folder: string): Readonly<Record<string, unknown>> {
  try {
    return { ...JSON.parse(smallText(join(folder, "package.json")).replace(/^\uFEFF/, "")).scripts };
  } catch {
    return {};
  }
}

/** The recipes of make targets, each with a call of its prerequisites. */
function recipesOf(folder: string, targets: string): string[] {
  const makefile = ["GNUmakefile", "makefile", "Makefile"].map((name) => smallText(join(folder, name))).find(Boolean);
  const rules = [...(makefile ?? "").replaceAll("\r", "").matchAll(/^(\w[\w./-]*) *:(?!=)(.*)((?:\n\t.*)*)/gm)];
  const names = targets.split(" ").filter((word) => /^\w[^=]*$/.test(word));
  const chosen = names.length === 0 ? rules.slice(0, 1) : rules.filter(([, name = ""]) => names.includes(name));
  return chosen.map(([, , needs = "", recipe]) => `${needs.trim() && `make ${needs.trim()}`}${recipe}`);
}

function smallText(file: string): string {
  try {
    return statSync(file).size > MAX_SCRIPT_BYTES ? "" : readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

export { kindOf } from "./invocations.ts";
