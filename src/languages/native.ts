import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { once } from "../core/lazy.ts";
import { packageRoot } from "../core/package-root.ts";
import { LANGUAGES } from "./registry.ts";

type AstGrep = typeof import("@ast-grep/napi");
type Grammar = Parameters<AstGrep["registerDynamicLanguage"]>[0][string];

/** The suffix of ast-grep's binding, and the folder of a grammar's library, on the common platforms. */
const PLATFORMS: Record<string, readonly [binding: string, grammars: string]> = {
  "linux-x64": ["linux-x64-gnu", "Linux-X64"],
  "linux-arm64": ["linux-arm64-gnu", "Linux-ARM64"],
  "darwin-x64": ["darwin-x64", "macOS-X64"],
  "darwin-arm64": ["darwin-arm64", "macOS-ARM64"],
  "win32-x64": ["win32-x64-msvc", "Windows-X64"],
};
const GRAMMARS = Object.entries(LANGUAGES).flatMap(([name, { builtInGrammar }]) => (builtInGrammar ? [] : name));

const [binding, prebuild] = PLATFORMS[`${process.platform}-${process.arch}`] ?? [];

/**
 * The packages' own loaders cost more than a parse, so the libraries are opened directly where npm puts them.
 * Anywhere else, such as on musl or under pnpm, those loaders do it.
 */
export const astGrep = once((): AstGrep => {
  const file = installed("napi", `napi-${binding}/ast-grep-napi.${binding}.node`);
  const module = { exports: {} };
  try {
    if (file) process.dlopen(module, file);
  } catch {
    // Built for another C library.
  }
  return "parse" in module.exports ? (module.exports as AstGrep) : require("@ast-grep/napi");
});

/** Registration works once a process, so it takes all grammars together. */
export const registerGrammars = once((): void =>
  astGrep().registerDynamicLanguage(Object.fromEntries(GRAMMARS.map((name) => [name, grammarNamed(name)]))),
);

function grammarNamed(name: string): Grammar {
  const libraryPath = installed(`lang-${name}`, `lang-${name}/prebuilds/prebuild-${prebuild}/parser.so`);
  if (!libraryPath) return require(`@ast-grep/lang-${name}`);
  return {
    libraryPath,
    extensions: [],
    languageSymbol: `tree_sitter_${name}`,
    expandoChar: name === "java" ? "$" : "µ",
  };
}

/** A file beside the copy of `@ast-grep/<owner>` that Node would resolve: inside this package, or next to it. */
function installed(owner: string, path: string): string | undefined {
  const scope = scopes().find((folder) => existsSync(`${folder}/${owner}`));
  return scope && existsSync(`${scope}/${path}`) ? `${scope}/${path}` : undefined;
}

const scopes = once(() => [`${packageRoot()}/node_modules/@ast-grep`, `${dirname(packageRoot())}/@ast-grep`]);
