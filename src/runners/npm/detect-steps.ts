import type { VerifierKind } from "../../core/config/verifiers.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import { commandsIn } from "../../shell/commands.ts";
import { isInert } from "../../shell/inert.ts";
import { type ShellCommand, textsOf } from "../../shell/model.ts";
import { packageScripts, scriptCallOf } from "../../shell/package-scripts.ts";
import { callsOf } from "../../shell/scripts/calls.ts";
import type { Folder } from "../detector.ts";
import { type Invocation, invocationsIn, kindsRunBy } from "../invocations.ts";
import { roleNamedBy } from "../names.ts";

export interface Package {
  readonly folder: Folder;
  readonly scripts: ReadonlyMap<string, string>;
  readonly manager: string;
}

/** A package script, or one command of it, in a form that runs on its own. */
export interface Step {
  /** Of the script that it is or that holds it. */
  readonly name: string;
  readonly run: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly isScript: boolean;
  /** Undefined for a step that is no check, and so may prepare for the next. */
  readonly kind?: VerifierKind;
  readonly rewrites: boolean;
  /** It would watch for changes, but for the flags that `run` adds. */
  readonly watches: boolean;
  /** It only runs a script of the packages below, which get verifiers of their own for it. */
  readonly isLeftToMembers: boolean;
}

const REWRITES = /^--(?:fix|write|apply)(?:-unsafe)?$/;
const WATCHES = /--watch(?:All)?(?![\w=-])|^(?:vitest|tsc|mocha) (?:.* )?(?:-w|watch|dev)(?: |$)|^nodemon\b/;
const STOP_WATCHING: Readonly<Record<string, string>> = {
  vitest: "--run",
  jest: "--watch=false --watchAll=false",
  "react-scripts": "--watch=false --watchAll=false",
  mocha: "--no-watch",
  tsc: "--watch false",
};
/** Runs an installed program, and never downloads one. */
const EXEC: Readonly<Record<string, string>> = { npm: "npx --no --", pnpm: "pnpm exec", yarn: "yarn", bun: "bun run" };
const TASK_RUNNERS = /^(?:turbo|lerna|nx)$/;
/** The scripts for which every package gets a verifier. */
const DETECTED = ["test", "lint", "typecheck", "build"];

/** Undefined for a script that never ends. */
export function stepOf(home: Package, script: string): Step | undefined {
  // "bun test" is Bun's own runner, not the script.
  const run = script === "test" && home.manager !== "bun" ? `${home.manager} test` : `${home.manager} run ${script}`;
  return describe(home, { name: script, run, isScript: true });
}

/** The steps of a script, with those before and after it. Undefined unless they are plain commands joined by `&&`. */
export function stepsOf(home: Package, { name }: Step): Step[] | undefined {
  const text = home.scripts.get(name) ?? "";
  const hook = (script: string): (Step | undefined)[] => (home.scripts.has(script) ? [stepOf(home, script)] : []);
  const parts = text.split("&&").map((part) => part.trim());
  const commands = commandsIn(text);
  const isPlain = (command: ShellCommand): boolean =>
    command.runs === "always" && !command.isFailureIgnored && !/^(?:cd|export|set|source|\.|)$/.test(command.program);
  if (commands.length !== parts.length || !commands.every(isPlain)) return undefined;
  const own = commands.flatMap((command, at) => stepsOfCommand(home, name, command, parts[at] ?? ""));
  const steps = [...hook(`pre${name}`), ...own, ...hook(`post${name}`)];
  if (!steps.every((step) => step !== undefined)) return undefined;
  // A script that both tests and rewrites is taken apart in turn.
  const isMixed = (step: Step): boolean => step.isScript && step.rewrites && step.kind === "test" && step.name !== name;
  return steps.flatMap((step) => (isMixed(step) && stepsOf(home, step)) || [step]);
}

function stepsOfCommand(home: Package, script: string, command: ShellCommand, text: string): (Step | undefined)[] {
  const call = scriptCallOf(command);
  if (call && (call.isElsewhere || call.folder || home.scripts.has(call.name)))
    return [describe(home, { name: call.name, run: text, isScript: true })];
  const called = callsOf(command, "", treeOf(home.folder)).filter(({ path }) => path === "package.json");
  if (called.length > 0) return called.map(({ entryPoint }) => stepOf(home, entryPoint.name));
  const [first = ""] = command.words;
  const isOnPath = call !== undefined || isInert(command) || /^(?:node|npx|sh|bash|make)$|\//.test(first);
  const [, variables = "", rest] = /^((?:\w+=[^\s"']*\s+)*)(.*)/s.exec(text) ?? [];
  return [
    describe(home, {
      name: script,
      run: isOnPath ? text : `${variables}${EXEC[home.manager]} ${rest}`,
      isScript: false,
    }),
  ];
}

function describe(home: Package, step: Pick<Step, "name" | "run" | "isScript">): Step | undefined {
  const invocations = invocationsIn(step.run, "", treeOf(home.folder));
  const lineOf = ({ command }: Invocation): string => [command.program, ...textsOf(command.args)].join(" ");
  const watching = invocations.filter((invocation) => WATCHES.test(lineOf(invocation)));
  const last = invocations.at(-1);
  const flags = watching.length === 0 ? "" : STOP_WATCHING[last?.command.program ?? ""];
  if (flags === undefined || watching.some((invocation) => invocation !== last)) return undefined;
  const dashes = step.isScript && home.manager === "npm" && !step.run.includes(" -- ") ? " --" : "";
  return {
    ...step,
    run: flags ? `${step.run}${dashes} ${flags}` : step.run,
    // With CI set, this build takes warnings for errors.
    env: invocations.some((one) => lineOf(one).startsWith("react-scripts build")) ? { CI: "false" } : undefined,
    kind: kindOfStep(home, step, invocations),
    rewrites: invocations.some(rewritesFiles),
    watches: flags !== "",
    isLeftToMembers: invocations.length > 0 && invocations.every((one) => isRunByMembers(home.folder, one)),
  };
}

function kindOfStep(
  home: Package,
  step: Pick<Step, "name" | "run" | "isScript">,
  invocations: Invocation[],
): Step["kind"] {
  if (step.isScript && /^(?:build|compile)\b/.test(step.name)) return "build";
  const inMembers = invocations.flatMap((invocation) =>
    membersRunBy(home.folder, invocation).flatMap(({ member, script }) =>
      kindsRunBy(`npm run ${script}`, "", treeOf(member)),
    ),
  );
  const own = invocations.filter((invocation) => membersRunBy(home.folder, invocation).length === 0);
  const kinds = [...inMembers, ...(own.length > 0 ? kindsRunBy(step.run, "", treeOf(home.folder)) : [])];
  // A compiler that is not called a check may write the files that the tests run.
  const mayEmit =
    (!step.isScript || !roleNamedBy(step.name)) && !own.some(({ command }) => command.words.includes("--noEmit"));
  const kind = (["test", "types", "build", "lint"] as const).find((one) => kinds.includes(one));
  return kind === "types" && mayEmit ? "build" : kind;
}

function rewritesFiles({ command, matches }: Invocation): boolean {
  const flags = matches.flatMap(({ runner }) => runner.rewriteFlags?.split(" ") ?? []);
  return textsOf(command.args).some((word) => REWRITES.test(word) || flags.includes(word));
}

/** The packages below whose script a command may run. */
function membersRunBy(folder: Folder, { command }: Invocation): { member: Folder; script: string }[] {
  const call = scriptCallOf(command);
  const isHandedOn = call?.isElsewhere || TASK_RUNNERS.test(call?.name ?? command.program);
  const names = isHandedOn ? textsOf(command.args) : [];
  return folder.members().flatMap((member) => {
    const scripts = packageScripts(member.read("package.json") || undefined);
    return names.filter((name) => scripts.has(name)).map((script) => ({ member, script }));
  });
}

/** A package among the examples or the docs gets no verifier, and Nx knows of tasks that are no scripts. */
function isRunByMembers(folder: Folder, invocation: Invocation): boolean {
  const members = membersRunBy(folder, invocation);
  const homes = new Set([folder, ...folder.members()].map(({ path }) => path));
  const isLeftOut = (path: string): boolean =>
    /(?:^|\/)project\.json$/.test(path) ||
    (path.endsWith("/package.json") &&
      !/fixture|testdata|template/.test(path) &&
      !homes.has(`${folder.path}/${path}`.replace(/^\.\/|\/package\.json$/g, "")) &&
      members.some(({ script }) => packageScripts(folder.read(path)).has(script)));
  return (
    members.length > 0 && members.every(({ script }) => DETECTED.includes(script)) && !folder.files().some(isLeftOut)
  );
}

const treeOf = memoize((folder: Folder): Pick<Tree, "read"> => ({ read: (path) => folder.read(path) || undefined }));
