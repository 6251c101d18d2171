import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseSource, type SyntaxNode } from "../../languages/parse.ts";
import type { Collector, WatchedFile } from "../collector.ts";
import { savedGoFlags } from "./reporting.ts";

const BLOCKS = ["block", "statement_list", "expression_case", "type_case", "communication_case", "default_case"];
const STATEMENT = /_statement$|^(?:short_)?var_declaration$/;
/** Another overlay would be replaced, `-cover` reads past one, and a binary that is kept must hold no probes. */
const CONFLICT = /(?:^|\s)--?(?:overlay|cover\w*)\b|^go (?:build|install|generate)\b/;

/**
 * Gives the compiler instrumented copies of the changed files, as an overlay. Unlike `-coverpkg`, this leaves the
 * cached results of the packages that do not import them.
 */
export const collector: Collector = {
  observesOnlyUsers: true,
  prepare({ plan, folder, env, commands }): Record<string, string> | undefined {
    const flags = env.GOFLAGS || savedGoFlags(env) || "";
    // GOFLAGS has no quoting before Go 1.18.
    if (/\s/.test(folder) || [flags, ...commands].some((line) => CONFLICT.test(line))) return undefined;
    const copies = plan.files.map((watched, index) => {
      const copy = join(folder, `${index}.go`);
      writeFileSync(copy, instrumented(watched, index, plan.log));
      return [watched.file, copy];
    });
    const overlay = join(folder, "overlay.json");
    writeFileSync(overlay, JSON.stringify({ Replace: Object.fromEntries(copies) }));
    return { GOFLAGS: `${flags} -overlay=${overlay}`.trim() };
  },
};

/** The file with its probes. Every line keeps its number. */
function instrumented({ path, file, lines, functions }: WatchedFile, index: number, log: string): string {
  const text = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  const root = parseSource(path, text);
  const all = (...kinds: string[]): SyntaxNode[] =>
    root?.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } }) ?? [];
  const lineOf = (node: SyntaxNode): number => node.range().start.line + 1;
  const entries = all("function_declaration", "method_declaration").flatMap((node) => {
    const [body, probe] = [node.field("body"), functions.find(({ line }) => line === lineOf(node))?.probe];
    return body && probe !== undefined ? [{ at: body.range().start.index + 1, probe }] : [];
  });
  const statements = all(...BLOCKS)
    .flatMap((block) => block.children().filter((node) => isStatementIn(node, block)))
    .flatMap((node) => {
      const probe = lines[lineOf(node)];
      return probe === undefined ? [] : [{ at: node.range().start.index, probe }];
    });
  const probes = [...entries, ...statements];
  const name = `truegreen${index}`;
  const insertions = [
    {
      at: all("package_clause")[0]?.range().end.index ?? 0,
      text: `; import ${name}OS "os"; import ${name}Text "strconv"`,
    },
    ...probes.map(({ at, probe }) => ({ at, text: `${name}Hit(${probe});` })),
  ].sort((one, other) => one.at - other.at);
  const parts = insertions.map(({ at, text: added }, nth) => text.slice(insertions[nth - 1]?.at ?? 0, at) + added);
  const placed = probes.map(({ probe }) => probe);
  return parts.join("") + text.slice(insertions.at(-1)?.at) + recorder(name, index, placed, log);
}

/** What a `select` waits for is a statement too, but nothing may come before it. */
function isStatementIn(node: SyntaxNode, block: SyntaxNode): boolean {
  return STATEMENT.test(String(node.kind())) && node.id() !== block.field("communication")?.id();
}

/** It uses no lock or atomic, which would order the goroutines and hide a race from the detector. */
function recorder(name: string, index: number, placed: readonly number[], log: string): string {
  return `

var ${name}Fired [${placed.reduce((most, probe) => Math.max(most, probe), 0) + 1}]bool
var ${name}Folder, _ = ${name}OS.Getwd()

func init() { ${name}Record("test\\t" + ${name}Folder + "\\nload\\t${index}\\t${placed.join()}\\n") }

//go:norace
func ${name}Hit(probe int) {
	if !${name}Fired[probe] {
		${name}Fired[probe] = true
		${name}Record("hit\\t${index}\\t" + ${name}Text.Itoa(probe) + "\\t" + ${name}Folder + "\\n")
	}
}

func ${name}Record(text string) {
	log, _ := ${name}OS.OpenFile(${JSON.stringify(log)}, ${name}OS.O_WRONLY|${name}OS.O_APPEND, 0)
	_, _ = log.WriteString(text)
	_ = log.Close()
}
`;
}
