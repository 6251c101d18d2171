// Finds where the watched lines and functions lie in the code that a runner compiles, and puts probes there.
const { createHash } = require("node:crypto");
const { existsSync, readFileSync, renameSync, statSync, writeFileSync } = require("node:fs");
const { SourceMap } = require("node:module");
const { dirname, join, resolve } = require("node:path");
const { fileURLToPath } = require("node:url");

const HELPER = "__truegreen";
const FUNCTIONS = `function_declaration function_expression generator_function generator_function_declaration
  arrow_function method_definition`.split(/\s+/);
const STATEMENTS = [
  ..."expression if switch for for_in while do try return throw break continue labeled export"
    .split(" ")
    .map((name) => `${name}_statement`),
  "lexical_declaration",
  "variable_declaration",
];
const NOTHING = { files: [], sites: [], unmapped: [] };
const BLOCKS = new Set(["program", "statement_block", "switch_case", "switch_default"]);
const BRANCHES = /^(?:else_clause|(?:if|for|for_in|while|do)_statement)$/;

/**
 * `files` are the watched files that the script holds, `sites` the places for their probes, and `unmapped` those that it
 * may hold unrecognised. Every worker compiles the same code, so the first keeps the answer for the others.
 */
function findSites(plan, script) {
  if (script.code.includes(`function ${HELPER}`)) return NOTHING;
  const id = createHash("sha1").update(script.path).update(script.code).digest("hex");
  const kept = join(dirname(plan.log), `${id}.json`);
  if (existsSync(kept)) return JSON.parse(readFileSync(kept, "utf8"));
  const found = search(plan, script);
  const draft = `${kept}.${process.pid}.${require("node:worker_threads").threadId}`;
  writeFileSync(draft, JSON.stringify(found));
  renameSync(draft, kept);
  return found;
}

function search(plan, script) {
  const origin = originOf(plan, script);
  if (!origin) {
    const entry = plan.generated.find((one) => script.path.startsWith(one));
    const isSuspect = ({ file }) => file === script.path || (entry && file.startsWith(dirname(entry)));
    return { ...NOTHING, unmapped: plan.files.flatMap((watched, index) => (isSuspect(watched) ? [index] : [])) };
  }
  if (origin.files.length === 0) return NOTHING;

  const grammar = /\.[cm]?ts$/.test(script.path) ? "TypeScript" : "Tsx";
  const root = require("@ast-grep/napi").parse(grammar, script.code).root();
  const all = (kinds) => root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
  const wrapper = script.isWrapped ? all(["statement_block"]).find((block) => isAtEnd(block, script.code)) : undefined;
  const codeStart = wrapper
    ? wrapper.range().start.index + script.code.slice(wrapper.range().start.index).search(/[^{]/)
    : 0;
  const placeOf = (node) => {
    const { line, column, index } = node.range().start;
    return index < codeStart ? undefined : origin.placeOf(line, line === 0 ? column - codeStart : column);
  };
  const sites = [];
  const openUntil = new Map();
  for (const node of all(FUNCTIONS)) {
    const body = node.field("body");
    const { file, line } = (body && (placeOf(body) ?? placeOf(node))) ?? {};
    for (const { probe, line: first, endLine } of plan.files[file]?.functions ?? []) {
      // Only the outermost function within its lines is the one that was declared there.
      const isNested = node.range().start.index < (openUntil.get(`${file} ${probe}`) ?? 0);
      if (line < first || line > endLine || isNested) continue;
      openUntil.set(`${file} ${probe}`, node.range().end.index);
      sites.push({ file, probe, ...entryOf(body) });
    }
  }
  for (const node of all(STATEMENTS)) {
    const { file, line } = placeOf(node) ?? {};
    const probe = plan.files[file]?.lines[line];
    const site = probe === undefined ? undefined : siteBefore(node);
    if (site) sites.push({ file, probe, ...site });
  }
  return {
    files: origin.files,
    sites,
    unmapped: [],
    helperAt: wrapper ? wrapper.range().end.index - 1 : script.code.length,
  };
}

function isAtEnd(node, code) {
  const { start, end } = node.range();
  return start.line === 0 && /^[\s});]*$/.test(code.slice(end.index, end.index + 20));
}

function entryOf(body) {
  const { start, end } = body.range();
  if (body.kind() !== "statement_block")
    return { at: start.index, line: start.line, until: end.index, form: "expression" };
  const first = body.children().find((node) => node.isNamed() && node.kind() !== "comment" && !isDirective(node));
  const { index, line } = first?.range().start ?? { ...end, index: end.index - 1 };
  return { at: index, line, form: "statement" };
}

function siteBefore(node) {
  const { start, end } = node.range();
  const parent = node.parent();
  const isDeclaration =
    node.kind() === "export_statement" && !/^(?:lexical|variable)_/.test(node.field("declaration")?.kind());
  if (isDirective(node) || isDeclaration) return undefined;
  if (BLOCKS.has(parent.kind())) return { at: start.index, line: start.line, form: "statement" };
  const isHeader = parent.kind() === "for_statement" && parent.field("body").range().start.index !== start.index;
  return BRANCHES.test(parent.kind()) && !isHeader
    ? { at: start.index, line: start.line, until: end.index, form: "branch" }
    : undefined;
}

function isDirective(node) {
  return node.kind() === "expression_statement" && node.child(0).kind() === "string";
}

/** Which watched files the script holds, and where each of its places comes from. Undefined when it does not say. */
function originOf(plan, { code, path }) {
  const own = plan.files.findIndex(({ file }) => file === path);
  const text = own === -1 ? "" : readFileSync(path, "utf8").replace(/^\uFEFF?(?:#!.*)?/, "");
  const copiedAt = text ? code.indexOf(text) : -1;
  if (copiedAt !== -1) {
    const linesAbove = code.slice(0, copiedAt).split("\n").length - 1;
    return { files: [own], placeOf: (line) => ({ file: own, line: line + 1 - linesAbove }) };
  }
  const { payload, folder } = sourceMapOf(code, path) ?? {};
  if (!payload?.sources) return undefined;
  const fileOf = new Map(
    payload.sources.map((source, at) => {
      const name = source?.startsWith("file:")
        ? fileURLToPath(source)
        : resolve(folder, payload.sourceRoot ?? "", source ?? "");
      if (own !== -1 && payload.sources.length === 1) return [source, own];
      const index = plan.files.findIndex(({ file }) => file === name);
      return [source, index !== -1 && isBuiltFromCurrent(name, path, payload.sourcesContent?.[at]) ? index : -1];
    }),
  );
  const files = [...new Set(fileOf.values())].filter((index) => index !== -1);
  if (own !== -1 && files.length === 0) return undefined;
  const map = files.length > 0 ? new SourceMap(payload) : undefined;
  const placeOf = (line, column) => {
    const entry = map.findEntry(line, column);
    return entry.generatedLine === line
      ? { file: fileOf.get(entry.originalSource), line: entry.originalLine + 1 }
      : undefined;
  };
  return { files, placeOf };
}

function sourceMapOf(code, path) {
  const url = /^sourceMappingURL=([^\s'"*]+)/.exec(code.slice(code.lastIndexOf("sourceMappingURL=")))?.[1];
  if (!url) {
    // Since version 5, vitest keeps the map beside the code.
    const kept = globalThis.__vitest_worker__?.evaluatedModules?.getModuleById(path.replaceAll("\\", "/"))?.meta
      ?.sourceMap;
    return kept ? { payload: JSON.parse(kept), folder: dirname(path) } : undefined;
  }
  const inline = /^data:[^,]*base64,(.*)/.exec(url)?.[1];
  if (inline) return { payload: JSON.parse(Buffer.from(inline, "base64").toString()), folder: dirname(path) };
  const file = resolve(dirname(path), decodeURIComponent(url));
  return existsSync(file) ? { payload: JSON.parse(readFileSync(file, "utf8")), folder: dirname(file) } : undefined;
}

/** A stale build holds the old code, so running it runs nothing of the change. */
function isBuiltFromCurrent(source, built, content) {
  if (typeof content === "string") return content.trim() === readFileSync(source, "utf8").trim();
  return statSync(built).mtimeMs >= statSync(source).mtimeMs;
}

/** The code with its probes. Every line keeps its number. A probe does nothing where the function's text is sent elsewhere. */
function withProbes(code, { files, sites, helperAt }) {
  const insertions = sites.flatMap(({ file, probe, at, until, form }) => {
    const call = `typeof ${HELPER}${file}=="function"&&${HELPER}${file}(${probe})`;
    if (form === "statement") return [{ at, text: `;${call};` }];
    const [open, close] = form === "branch" ? [`{${call};`, "}"] : [`(${call},`, ")"];
    return [
      { at, text: open },
      { at: until, text: close, openedAt: at },
    ];
  });
  // A declaration is hoisted, so it serves a function that a circular import calls early.
  const helpers = files.map((file) => {
    const name = HELPER + file;
    const state = `${name}.state||(${name}.state=globalThis.process?.[Symbol.for("truegreen.hit")]?.(${file}))`;
    return `\n// @ts-ignore\n;function ${name}(probe){const state=${state};if(state&&!state[0][probe])state[1](probe)}\n`;
  });
  // At one place, what ends there is closed first, the innermost before the others.
  insertions.sort((one, other) => one.at - other.at || (other.openedAt ?? -1) - (one.openedAt ?? -1));
  insertions.push({ at: helperAt, text: helpers.join("") });
  const parts = insertions.map(({ at, text }, index) => code.slice(insertions[index - 1]?.at ?? 0, at) + text);
  return parts.join("") + code.slice(helperAt);
}

module.exports = { findSites, withProbes };
