import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../../../src/core/find-program.ts";
import { CHECKOUT, createProject, type Files, type Project, scratchFolder, writeFiles } from "../../support/project.ts";

/** A project whose PATH holds only what the tests need, so neither client nor a global truegreen is found. */
export function isolatedProject(files: Files = {}, options: Parameters<typeof createProject>[1] = {}) {
  const project = createProject(files, options);
  const tools = join(project.home, "tools");
  mkdirSync(tools);
  for (const name of ["node", "npm", "git", "sh", "cat", "dirname", "ps"]) {
    const program = findProgram(name);
    if (program) symlinkSync(program, join(tools, name));
  }
  project.env.PATH = tools;
  return project;
}

/** Every file outside .git, with its bytes. */
export function snapshot({ root }: Project) {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) => !/^\.git\b(?!h)/.test(path));
  const contentOf = (file: string) => (statSync(file).isFile() ? readFileSync(file, "latin1") : "folder");
  return Object.fromEntries(paths.map((path) => [path, contentOf(join(root, path))]));
}

export const readJson = (path: string) => JSON.parse(readFileSync(join(CHECKOUT, path), "utf8"));

/** A copy of the plugin with no engine beside it, at an awkward path. */
export function barePlugin() {
  const folder = join(scratchFolder(), "my plugin é");
  cpSync(join(CHECKOUT, "hooks"), join(folder, "hooks"), { recursive: true });
  return folder;
}

/** A package in `folder` whose entry prints its name and arguments. */
export function markedEngine(folder: string, name: string) {
  writeFiles(folder, { "dist/truegreen.cjs": `console.log(JSON.stringify(["${name}", ...process.argv.slice(2)]));` });
  return join(folder, "dist", "truegreen.cjs");
}

/** Runs a handler of a hooks file as its client would. */
export function runHandler(project: Project, { command, args }, payload: object, { env = {}, cwd = "." } = {}) {
  const variables = { ...project.env, ...env };
  const fill = (word: string) => word.replace(/\$\{(\w+)\}/g, (whole, name) => variables[name] ?? whole);
  const { status, stdout, stderr } = spawnSync(fill(command), args?.map(fill) ?? [], {
    cwd: join(project.root, cwd),
    env: variables,
    shell: !args,
    input: JSON.stringify(payload),
    encoding: "utf8",
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

export const handlerOf = (settings, event = "PreToolUse") => settings.hooks[event].at(-1).hooks[0];
