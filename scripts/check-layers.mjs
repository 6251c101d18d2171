// Fails on an import that points up the layers, on an import cycle, and on a runner's or client's name in a stage.
// Usage: node scripts/check-layers.mjs [SOURCE_FOLDER]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { transformSync } from "esbuild";

const LAYERS = `cli setup clients hooks report completion workflow verify policy gates spec
  runners languages test-model shell state repo core`.split(/\s+/);
/** Light data, which any layer may read. */
const MANIFEST = /^(?:runners|languages|clients)\/(?:.*\/)?(?:manifest|registry)\.ts$/;
/** Evaluating an expression calls a function, which evaluates expressions. */
const EVALUATOR = /^test-model\//;
/** Sample projects, and the list of lockfiles, are about particular tools. */
const NAMES_TOOLS = /^(?:report\/kinds\/|setup\/demo\/|setup\/sample-repo\.ts|core\/lockfiles\.ts)/;
/** Folder names that are also plain words, or the names of a language. */
const PLAIN_WORDS = new Set(
  "go make just node task test turbo hatch black standard typescript reports config".split(" "),
);
const IMPORT = /^(?:import|export)\b[^;]*?"(\.[^"]+\.ts)";|\b(?:import|require)\("(\.[^"]+\.ts)"\)/gm;

const root = process.argv[2] ?? "src";
const files = readdirSync(root, { recursive: true })
  .map((name) => name.split(sep).join("/"))
  .filter((name) => name.endsWith(".ts"));
const texts = new Map(files.map((file) => [file, readFileSync(`${root}/${file}`, "utf8")]));
const imports = new Map(files.map((file) => [file, importsOf(file)]));

const faults = [...files.flatMap(upwardImports), ...cycles(), ...namesInStages()];
if (faults.length > 0) {
  console.error(`${faults.join("\n")}\nImports point down this list: ${LAYERS.join(" > ")}`);
  process.exitCode = 1;
}

function importsOf(file) {
  return [...texts.get(file).matchAll(IMPORT)].map(([, declared, called]) => ({
    target: posix.join(posix.dirname(file), declared ?? called),
    isLazy: called !== undefined,
  }));
}

function upwardImports(file) {
  const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);
  if (layerOf(file) === -1) return [`${file} is in no layer`];
  return imports
    .get(file)
    .filter(({ target }) => texts.has(target) && layerOf(target) < layerOf(file) && !MANIFEST.test(target))
    .map(({ target }) => `${file} imports ${target}, which lies above it`);
}

/** Each largest set of files that all reach each other. A manifest only names the code that it loads on use. */
function cycles() {
  const reach = new Map(
    files.map((file) => {
      const seen = new Set();
      const follow = (from) => {
        for (const { target, isLazy } of imports.get(from) ?? []) {
          if (seen.has(target) || (isLazy && MANIFEST.test(from))) continue;
          seen.add(target);
          follow(target);
        }
      };
      follow(file);
      return [file, seen];
    }),
  );
  const sets = files
    .map((file) => [...reach.get(file)].filter((other) => reach.get(other)?.has(file)).sort())
    .filter((set) => !set.every((file) => EVALUATOR.test(file)));
  return [...new Set(sets.map((set) => `import cycle: ${set.join(", ")}`))];
}

function namesInStages() {
  const members = (layer) =>
    files
      .map((file) => file.split("/"))
      .filter(
        ([top, name, ...rest]) => top === layer && rest.length > 0 && existsSync(`${root}/${top}/${name}/manifest.ts`),
      )
      .map(([, name]) => name);
  const names = [...new Set([...members("runners"), ...members("clients")])].filter((name) => !PLAIN_WORDS.has(name));
  const stages = files.filter((file) => !/^(?:runners|clients|languages)\//.test(file) && !NAMES_TOOLS.test(file));
  return stages.flatMap((file) => {
    // Comments may cite a tool as an example.
    const { code } = transformSync(texts.get(file), { loader: "ts", minifyWhitespace: true, legalComments: "none" });
    const words = new Set(
      code
        .replace(/([a-z])([A-Z])/g, "$1 $2")
        .toLowerCase()
        .match(/[a-z\d]+/g),
    );
    const named = names.filter((name) => words.has(name));
    return named.length > 0 ? [`${file} names ${named.join(", ")}: that belongs in its folder`] : [];
  });
}
