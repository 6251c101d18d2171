// Builds the entry point and the bundles that it loads through the code cache.
import { createHash } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

const COMMON = {
  absWorkingDir: root,
  write: false,
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  external: ["@ast-grep/*"],
  // Prefer ES builds: they shake better, and jsonc-parser's UMD build cannot be bundled.
  mainFields: ["module", "main"],
  // A cached script has no `import()`.
  supported: { "dynamic-import": false },
  logLevel: "warning",
};

const SMALL = { minifyWhitespace: true, minifySyntax: true, lineLimit: 400, legalComments: "eof" };
const SMALLEST = { ...SMALL, minifyIdentifiers: true };
const AS_FUNCTION = { banner: { js: "(function (module, exports, require, __dirname) {" }, footer: { js: "})" } };

/** Leaves out what the manifests load on use, for a bundle that reads only their data. */
const MANIFESTS_ONLY = {
  name: "manifests-only",
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, ({ kind, importer }) =>
      kind === "dynamic-import" && importer.endsWith("manifest.ts") ? { external: true } : undefined,
    );
  },
};

mkdirSync(join(root, "dist"), { recursive: true });
await Promise.all([
  // Reads the payload. It answers alone after an edit that was judged, and for a command that cannot write.
  saveBundle("hook", "src/clients/answer.ts", { ...SMALLEST, plugins: [MANIFESTS_ONLY] }),
  saveBundle("before-tool", "src/hooks/before-tool-engine.ts", SMALLEST),
  saveBundle("engine", "src/hooks/engine.ts", SMALLEST),
  saveBundle("stop", "src/hooks/stop-worker.ts", SMALLEST),
  // A command prints the stack of an internal error, so it keeps its names.
  saveBundle("commands", "src/cli/program.ts", SMALL),
]);
save("truegreen", await bundle("src/cli/bin.ts"), 0o755);

async function bundle(entry, options) {
  return (await build({ ...COMMON, ...options, entryPoints: [entry] })).outputFiles[0].text;
}

/** V8 tells a stale code cache only by the source's length, so a bundle ends with its hash. */
async function saveBundle(name, entry, options) {
  const code = toAscii(await bundle(entry, { ...options, ...AS_FUNCTION }));
  save(name, `${code}// ${createHash("sha256").update(code).digest("hex").slice(0, 16)}\n`);
}

/** esbuild escapes what is not ASCII everywhere but in regular expressions, where an escape means the same. */
function toAscii(code) {
  if (/(?<!\\)\\[\u0080-\uffff]/.test(code)) throw new Error("Take out the backslash before a non-ASCII character.");
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A hook may start while the build runs, so no file is ever half written. */
function save(name, code, mode = 0o644) {
  const file = join(root, "dist", `${name}.cjs`);
  writeFileSync(`${file}.${process.pid}`, code, { mode });
  renameSync(`${file}.${process.pid}`, file);
}
