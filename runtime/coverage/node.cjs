// Preloaded into every Node process of a measured verifier. It instruments the changed files as they are compiled,
// after the project's own transforms, and leaves all other code alone. Nothing on disk changes, nor any cache.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const Module = require("node:module");
const { sep } = require("node:path");
const { fileURLToPath } = require("node:url");
const vm = require("node:vm");

const { openSync, readFileSync, writeSync } = fs;
const HIT = Symbol.for("truegreen.hit");
const MAX_CANDIDATES = 20;
const OWN_VARIABLES = [/^TRUEGREEN_COVERAGE=./, /^NODE_OPTIONS=.*coverage[\\/]+node\.cjs/];

let plan;
let log;
try {
  plan = JSON.parse(readFileSync(process.env.TRUEGREEN_COVERAGE, "utf8"));
  log = openSync(plan.log, "a");
} catch {
  // The run is over, or this process cannot reach its folder. It then goes unmeasured.
}

const tests = new Set(plan?.tests);
/** These runners load one test file, run it, and only then load the next. */
const runsFilesInTurn = () => process.env.JEST_WORKER_ID || process.env.VITEST;
/** The running test file, with the files among the tests that came after it: each is a helper or the next test file. */
let running = process.env.NODE_TEST_CONTEXT ? [process.argv[1]] : [];
/** For each watched file, the probes that have fired. A new test file arms them again. */
const fired = (plan?.files ?? []).map(() => []);
let usesV8Coverage = Boolean(process.env.NODE_V8_COVERAGE);
let hasRunTests = false;
let unwritten = "";

function record(...fields) {
  unwritten += fields.length > 0 ? `${fields.join("\t")}\n` : "";
  try {
    if (unwritten) writeSync(log, unwritten);
    unwritten = "";
  } catch {
    // A test has mocked the file system. The next record takes this one along.
  }
}

function hit(file, probe) {
  if (fired[file][probe]) return;
  fired[file][probe] = true;
  // A breakpoint fires once in a process, so it cannot tell every test file that gets there.
  const isKnown = running.length <= MAX_CANDIDATES && !(usesV8Coverage && runsFilesInTurn());
  record("hit", file, probe, ...(isKnown ? running : []));
}

/** The code to compile in place of `code`. */
function prepare(code, name, { isWrapped = false, isOffThread = false } = {}) {
  if (typeof code !== "string" || typeof name !== "string") return code;
  const path = pathOf(name);
  if (tests.has(path)) {
    record("test", path);
    hasRunTests = true;
    if (runsFilesInTurn()) running = /\.(?:test|spec)\.\w+$/.test(path) ? [path] : [...running, path];
    for (const probes of fired) probes.length = 0;
  }
  if (!isOfInterest(path)) return code;
  try {
    const { findSites, withProbes } = require("./node-sites.cjs");
    const { files, sites, unmapped, helperAt } = findSites(plan, { code, path, isWrapped });
    const recordLoad = (placed) => {
      for (const file of files)
        record(
          "load",
          file,
          placed.flatMap((site) => (site.file === file ? site.probe : [])),
        );
    };
    for (const file of usesV8Coverage && isOffThread ? [...files, ...unmapped] : unmapped) record("blind", file);
    if (files.length === 0) return code;
    if (usesV8Coverage) {
      // Probes would shift the offsets by which the project's own coverage is read.
      require("./node-breakpoints.cjs").watch({ name, code, sites }, recordLoad, ({ file, probe }) => hit(file, probe));
      return code;
    }
    recordLoad(sites);
    return withProbes(code, { files, sites, helperAt });
  } catch {
    record("blind", "*");
    return code;
  }
}

function pathOf(name) {
  const path = name.startsWith("file:") ? fileURLToPath(name) : name.replace(/\?.*/, "");
  return sep === "/" ? path : path.replaceAll("/", sep);
}

/** A watched file, or a generated one that may have been built from it. */
function isOfInterest(path) {
  if (!path.startsWith(plan.root) || path.includes(`${sep}node_modules${sep}`, plan.root.length - 1)) return false;
  return plan.files.some(({ file }) => file === path) || plan.generated.some((entry) => path.startsWith(entry));
}

/** Lets `rewrite` change the arguments of a function or a class, which keeps its name and properties. */
function intercept(owner, name, rewrite) {
  const original = owner[name];
  if (!original) return;
  owner[name] = new Proxy(original, {
    apply: (_, self, args) => Reflect.apply(original, self, rewrite(args) ?? args),
    construct: (_, args, target) => Reflect.construct(original, rewrite(args) ?? args, target),
  });
}

function hookCompilers() {
  const at = (place, isWrapped) => (args) => {
    const options = args[place];
    const name = typeof options === "string" ? options : (options?.filename ?? options?.identifier);
    const code = prepare(args[0], name, { isWrapped });
    return code === args[0] ? args : [code, ...args.slice(1)];
  };
  intercept(vm, "Script", at(1, true));
  intercept(vm, "runInThisContext", at(1, true));
  intercept(vm, "runInContext", at(2, true));
  intercept(vm, "compileFunction", at(2, false));
  intercept(vm, "SourceTextModule", at(1, false));
  intercept(Module.prototype, "_compile", at(1, false));
}

function hookModuleLoader() {
  const isOffThread = !require("node:worker_threads").isMainThread;
  const prepareSource = (source, url) => {
    const path = url.startsWith("file:") ? pathOf(url) : "";
    if (!source || !(tests.has(path) || isOfInterest(path)) || /\.(?:json|wasm|node)$/.test(path)) return source;
    const code = typeof source === "string" ? source : new TextDecoder().decode(source);
    const prepared = prepare(code, url, { isOffThread });
    return prepared === code ? source : Buffer.from(prepared);
  };
  if (Module.registerHooks) {
    Module.registerHooks({
      load(url, context, next) {
        const loaded = next(url, context);
        if (!loaded.format?.startsWith("module")) return loaded;
        return { ...loaded, source: prepareSource(loaded.source, url) };
      },
    });
    return;
  }
  // Before Node 22.15 a loader hook costs a thread, so the loader's own reads are answered instead.
  for (const [owner, name] of [
    [fs, "readFileSync"],
    [fs.promises, "readFile"],
  ]) {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, args) {
        const result = Reflect.apply(original, self, args);
        if (args.length > 1 || !(args[0] instanceof URL) || !isCalledByLoader()) return result;
        const prepared = (source) => prepareSource(source, args[0].href);
        return result instanceof Promise ? result.then(prepared) : prepared(result);
      },
    });
  }
}

function isCalledByLoader() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, frames) => frames, stackTraceLimit: 3 });
  const { stack } = new Error();
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack[2]?.getFileName?.() === "node:internal/modules/esm/load";
}

/** A child that gets an environment of its own runs unobserved, and may run the project's code. */
function hookChildren() {
  const check = (program, pairs) => {
    const isObserved = OWN_VARIABLES.every((own) => pairs.some((pair) => own.test(pair)));
    const isOtherRuntime = /(?:^|[\\/])(?:bun|deno)\b/.test(program);
    if (hasRunTests && (isOtherRuntime || (!isObserved && !/(?:^|[\\/])git\b/.test(program)))) record("blind", "*");
  };
  intercept(childProcess.ChildProcess.prototype, "spawn", ([options]) => {
    if (options?.envPairs) check(options.file, options.envPairs);
  });
  for (const name of ["spawnSync", "execSync", "execFileSync"]) {
    intercept(childProcess, name, (args) => {
      const env = args.find((arg) => arg?.env)?.env ?? process.env;
      check(
        String(args[0]),
        Object.entries(env).map(([key, value]) => `${key}=${String(value)}`),
      );
    });
  }
}

if (log !== undefined && !process[HIT]) {
  // Every sandbox is given `process`, or a copy of it.
  Object.defineProperty(process, HIT, { value: (file) => [fired[file], (probe) => hit(file, probe)] });
  hookCompilers();
  hookModuleLoader();
  hookChildren();
  if (process.features.inspector) {
    intercept(require("node:inspector").Session.prototype, "post", ([method]) => {
      usesV8Coverage ||= method === "Profiler.startPreciseCoverage";
    });
  }
  process.on("exit", () => record());
}
