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

mkdirSync(join(root, "dist"), { recursive: true });
await Promise.all([
  saveBundle("hook", "src/clients/answer.ts", { ...SMALL, minifyIdentifiers: true }),
  saveBundle("stop", "src/hooks/stop-worker.ts", SMALL),
  // A command prints the stack of an internal error, so it keeps its names.
  saveBundle("commands", "src/cli/program.ts", SMALL),
]);
save("truegreen", await bundle("src/cli/bin.ts"), 0o755);

async function bundle(entry, options) {
  return (await build({ ...COMMON, ...options, entryPoints: [entry] })).outputFiles[0].text;
}

/** V8 tells a stale code cache only by the source's length, so a bundle ends with its hash. */
async function saveBundle(name, entry, options) {
  const code = await bundle(entry, options);
  save(name, `${code}// ${createHash("sha256").update(code).digest("hex").slice(0, 16)}\n`);
}

/** A hook may start while the build runs, so no file is ever half written. */
function save(name, code, mode = 0o644) {
  const file = join(root, "dist", `${name}.cjs`);
  writeFileSync(`${file}.${process.pid}`, code, { mode });
  renameSync(`${file}.${process.pid}`, file);
}
