import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { workingChange } from "../../../src/repo/changes.ts";
import { baselineEdits } from "../../../src/repo/scratch/copy.ts";
import { identifySelf } from "../../../src/repo/scratch/processes.ts";
import { proveIsolation } from "../../../src/verify/probes/isolation.ts";
import { createProject, scratchFolder, writeFiles } from "../../support/project.ts";
import { runIn, snapshot, withCopy } from "./support.ts";

const hasPython = spawnSync("python3", ["-c", "import venv"]).status === 0;
const filesOf = (root: string) =>
  Object.entries(snapshot(root))
    .filter(([path, content]) => content !== "folder" && !/(^|\/)\.git\//.test(path))
    .map(([path]) => path);

afterEach(() => vi.unstubAllEnvs());

describe("a scratch copy", () => {
  it("holds the working tree with its ignored files, and no cache", async () => {
    const project = createProject({ ".gitignore": "dist\n.env*\nout\n.turbo\n__pycache__\n", "gone.js": "" });
    project.write({ "gone.js": null, "-é new.js": "", "dist/a.js": "", ".env.test": "", ".turbo/log": "" });
    project.write({ "out/CACHEDIR.TAG": "", "out/a.o": "", "__pycache__/a.pyc": "" });
    const files = await withCopy(project, {}, ({ root }) => filesOf(root));
    expect(files.sort()).toEqual(["-é new.js", ".env.test", ".gitignore", "dist/a.js"]);
  });

  it("leaves out a huge ignored file unless it is named, and says so", async () => {
    const project = createProject({ ".gitignore": "*.bin" });
    project.write({ "model.bin": "" });
    truncateSync(join(project.root, "model.bin"), 2 ** 28 + 1);
    const look = (copy: { root: string; leftOut: readonly string[] }) => [
      copy.leftOut,
      existsSync(join(copy.root, "model.bin")),
    ];
    expect(await withCopy(project, {}, look)).toEqual([["model.bin"], false]);
    expect(await withCopy(project, { copyIgnored: ["*.bin"] }, look)).toEqual([[], true]);
  });

  it("sees the env files above the repository, and its branch and tags", async () => {
    const project = createProject({ "a.js": "" });
    writeFiles(project.home, { ".env": "DB=test" });
    project.git("tag", "v1");
    const command = "cat ../.env && git describe --tags && git branch --show-current";
    expect(await withCopy(project, {}, (copy) => runIn(copy, command).output)).toBe("DB=testv1\nmain");
  });

  it("reuses a large folder of packages, with what changed on either side put right", async () => {
    const project = createProject({ ".gitignore": "node_modules" });
    const files = Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`node_modules/lib/${at}.js`, "old"]));
    project.write(files);
    vi.stubEnv("TMPDIR", scratchFolder());
    const inodeIn = (root: string) => statSync(join(root, "node_modules/lib/9.js")).ino;
    const first = await withCopy(project, {}, ({ root }) => {
      writeFiles(root, { "node_modules/lib/0.js": "bad", "node_modules/lib/1.js": null, "node_modules/added.js": "" });
      linkSync(join(root, "node_modules/lib/9.js"), join(project.home, "holds-the-inode"));
      return inodeIn(root);
    });
    project.write({ "node_modules/lib/2.js": "new", "node_modules/lib/3.js": null });
    await withCopy(project, {}, ({ root }) => {
      expect(snapshot(root, "node_modules")).toEqual(snapshot(project.root, "node_modules"));
      expect(inodeIn(root)).toBe(first);
    });
  });

  it.each([
    ["mvn -q install", false],
    ["cargo install --path . && tool test", false],
    ["npm link && npm test", false],
    ["npm run deploy-and-test", false],
    ["pnpm -r deploy-and-test", false],
    ["uv pip install --system -e . && pytest", false],
    ["docker compose run --rm app pytest", false],
    ["docker exec app pytest", false],
    ["docker run --rm -v .:/app image pytest", true],
    ["npm ci && npm test -- -g cart", true],
    ["pip install -e . && pytest", true],
  ])("may run `%s`: %s", async (run, isSafe) => {
    const project = createProject({ "package.json": '{ "scripts": { "deploy-and-test": "npm i -g . && shop" } }' });
    const answer = await withCopy(project, { run }, () => "ran").catch((error) => error.message);
    expect(answer).toMatch(isSafe ? /^ran$/ : /would reach outside a copy/);
  });

  it.skipIf(!hasPython)("keeps Python from writing to the real tree or to shared packages", async () => {
    const project = createProject({ "a.txt": "mine" });
    writeFiles(project.home, { "shared/site-packages/lib.py": "mine" });
    const env = { PYTHONPATH: join(project.home, "shared/site-packages"), PARENT: project.home };
    const before = snapshot(project.home);
    const outputs = await withCopy(project, { env }, (copy) =>
      ["open(p + '/repo/a.txt', 'w')", "os.remove(p + '/shared/site-packages/lib.py')", "open('a.txt', 'w')"].map(
        (code) => runIn(copy, `python3 -c "import os; p = os.environ['PARENT']; ${code}"`).output,
      ),
    );
    expect(outputs).toEqual([
      expect.stringContaining("PermissionError"),
      expect.stringContaining("PermissionError"),
      "",
    ]);
    expect(snapshot(project.home)).toEqual(before);
  });

  it("goes back to the baseline, and forward again by the edits that undo that", async () => {
    const project = createProject({ "a.js": "old", "b/c.js": "kept", "run.sh": "#!/bin/sh" });
    project.write({ "a.js": "new", b: null, "added/d.js": "", "run.sh": null });
    project.write({ b: "now a file" });
    await withCopy(project, {}, async (copy) => {
      const before = snapshot(copy.root);
      const undo = copy.apply(baselineEdits(workingChange(project.repo)));
      expect(runIn(copy, "git --no-optional-locks status --porcelain").output).toMatch(/^(M run.sh)?$/);
      expect(existsSync(join(copy.root, "added"))).toBe(false);
      copy.apply(undo);
      expect(snapshot(copy.root)).toEqual(before);
    });
  });

  it("includes a nested repository and the packages above the root", async () => {
    const project = createProject({ "main.cjs": "console.log(require('above') + require('./inner/lib.cjs'))" });
    writeFiles(project.home, { "node_modules/above/index.js": "module.exports = 1" });
    project.git("init", "-q", "inner");
    project.write({ "inner/lib.cjs": "module.exports = 2" });
    expect(await withCopy(project, {}, async (copy) => runIn(copy, "node main.cjs").output)).toBe("3");
  });

  // s-23j9k8p3rnr98cq
  it("never writes through a link, a cache or git into the real tree", async () => {
    const project = createProject({ ".gitignore": "node_modules", "real/a.js": "a" });
    project.write({ "node_modules/lib/index.js": "lib", "node_modules/.vite/results.json": "{}" });
    symlinkSync(join(project.root, "real"), join(project.root, "alias"));
    const before = snapshot(project.root);
    await withCopy(project, { edits: new Map([["node_modules/lib/index.js", "new"]]) }, async (copy) => {
      writeFiles(copy.root, { "alias/a.js": "b", "node_modules/.vite/results.json": "[]" });
      expect(runIn(copy, "git add -A").status).toBe(0);
      expect(readFileSync(join(copy.root, "real/a.js"), "utf8")).toBe("b");
    });
    expect(snapshot(project.root)).toEqual(before);
  });

  it("lies outside the repository even when the temp folder is inside it", async () => {
    const project = createProject({ "a.js": "" });
    vi.stubEnv("TMPDIR", join(project.root, ".git"));
    expect(await withCopy(project, {}, async ({ root }) => root)).not.toContain(project.root);
  });
});

describe("a scratch run tests the scratch source", () => {
  it("in an npm workspace", async () => {
    const project = createProject({
      ".gitignore": "node_modules",
      "package.json": '{ "name": "shop", "workspaces": ["packages/*"] }',
      "packages/price/package.json": '{ "name": "@shop/price", "version": "1.0.0", "bin": { "price": "cli.js" } }',
      "packages/price/index.js": "module.exports = 'real'",
      "packages/price/cli.js": "#!/usr/bin/env node\nconsole.log(require('./index.js'))",
      "packages/app/package.json": '{ "name": "app", "version": "1.0.0", "scripts": { "test": "node . && price" } }',
      "packages/app/index.js": "console.log(require('@shop/price'))",
    });
    expect(runIn({ root: project.root, env: {} }, "npm install --offline --no-audit").status).toBe(0);
    const edits = new Map([["packages/price/index.js", "module.exports = 'scratch'"]]);
    const run = await withCopy(project, { edits }, async (copy) => runIn(copy, "npm test -s -w app"));
    expect(run.output).toBe("scratch\nscratch");
  });

  const HOOK = `import sys, importlib.util as u
class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return u.spec_from_file_location(name, ROOT + "/src/shop/__init__.py") if name == "shop" else None
sys.meta_path.append(Finder)`;

  it.skipIf(!hasPython).each([
    ["a path file", (root: string) => ({ "shop.pth": `${root}/src` })],
    ["an import hook", (root: string) => ({ "shop.pth": "import hook", "hook.py": `ROOT = "${root}"\n${HOOK}` })],
  ])("in an editable Python install through %s", async (_, installed) => {
    const project = createProject({
      ".gitignore": "env",
      "src/shop/__init__.py": "",
      "src/shop/a.py": "print('real')",
    });
    const real = { root: project.root, env: { PYTHONDONTWRITEBYTECODE: "1" } };
    runIn(real, "python3 -m venv --without-pip env");
    const packages = runIn(real, `env/bin/python -c "import site; print(site.getsitepackages()[0])"`).output;
    writeFiles(packages, installed(project.root));
    const command = `env/bin/python -c "import shop.a"`;
    expect(runIn(real, command).output).toBe("real");
    const before = snapshot(project.root);
    const edits = new Map([["src/shop/a.py", "print('scratch')"]]);
    expect(await withCopy(project, { edits }, async (copy) => runIn(copy, command).output)).toBe("scratch");
    expect(snapshot(project.root)).toEqual(before);
  });
});

describe("the proof of isolation", () => {
  const prove = async (test: (root: string) => string, changed: string) => {
    const project = createProject({ "src/a.cjs": "", "src/untested.cjs": "" });
    project.write({ "test.cjs": test(project.root) });
    project.commit();
    project.write({ [changed]: "// changed" });
    return await withCopy(project, {}, async (copy) => {
      const before = snapshot(copy.root);
      const resultChanges = async () => runIn(copy, "node test.cjs").status !== 0;
      const isProved = await proveIsolation(copy, workingChange(project.repo), resultChanges);
      expect(snapshot(copy.root)).toEqual(before);
      return isProved;
    });
  };

  it("holds where the tests load the copy", async () => {
    expect(await prove(() => "require('./src/a.cjs')", "src/a.cjs")).toBe(true);
    expect(await prove(() => "require('./src/a.cjs')", "src/untested.cjs")).toBe(true);
  });

  it("fails where they load the real tree", async () => {
    expect(
      await prove((root) => `require(${JSON.stringify(`${root}/src/a.cjs`.split("/"))}.join("/"))`, "src/a.cjs"),
    ).toBe(false);
  });
});

describe("the next run", () => {
  it.skipIf(process.platform === "win32")("clears abandoned folders and their processes, and no others", async () => {
    const [project, temp] = [createProject({ "a.js": "" }), scratchFolder()];
    const leave = (name: string, owner: object) => {
      const folder = join(temp, `truegreen-scratch-${name}`);
      mkdirSync(folder);
      writeFileSync(join(folder, "owner.json"), JSON.stringify({ version: 1, ...identifySelf(), ...owner }));
      const env = { TRUEGREEN_SCRATCH: folder };
      const child = spawn(process.execPath, ["-e", "setTimeout(() => {}, 100000)"], { env });
      onTestFinished(() => void child.kill());
      return { folder, child, ended: once(child, "exit") };
    };
    const dead = leave("dead", { pid: spawnSync(process.execPath, ["-e", ""]).pid });
    const silent = leave("silent", { space: "another sandbox" });
    utimesSync(silent.folder, 1, 1);
    const kept = [leave("live", {}), leave("sandboxed", { space: "another sandbox" })];

    vi.stubEnv("TMPDIR", temp);
    await withCopy(project, {}, async () => {});
    await Promise.all([dead.ended, silent.ended]);
    expect(readdirSync(temp)).toEqual(["truegreen-scratch-live", "truegreen-scratch-sandboxed"]);
    expect(kept.map(({ child }) => child.signalCode)).toEqual([null, null]);
  });
});
