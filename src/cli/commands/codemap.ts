import type { Command } from "commander";
import { loadConfig } from "../../core/config/load.ts";
import { oneLine, plural } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import { requireRepo } from "../../repo/locate.ts";
import { WORK_FOLDER } from "../../repo/state.ts";
import { workingTree } from "../../repo/trees.ts";
import { columns } from "../../report/columns.ts";
import { buildCodemap, CODEMAP_FILE, type Codemap } from "../../workflow/context/codemap.ts";
import { selectFiles } from "../../workflow/context/codemap-select.ts";
import { count } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { nonBlank } from "../task-options.ts";

export function addCodemap(program: Command): void {
  const codemap = program
    .command("codemap")
    .description("map the project's symbols and imports, and find a task's files");
  withAction(codemap.command("build").description("bring the map up to date, parsing only what changed"), build);
  const selecting = codemap
    .command("select")
    .description("list the files that a task is most likely about, best first")
    .argument("<task>", "the task, or some names, quoted", nonBlank)
    .option("--limit <files>", "the most files to list", count, 12);
  withAction(selecting, select);
}

function build(): Outcome {
  const { files, parsedCount, skipped } = currentMap().map;
  const json = {
    file: `${WORK_FOLDER}/${CODEMAP_FILE}`,
    fileCount: files.length,
    parsedCount,
    symbolCount: files.reduce((sum, { symbols }) => sum + symbols.length, 0),
    importCount: files.reduce((sum, { imports }) => sum + imports.length, 0),
    skipped,
  };
  const summary = `${json.file}: ${plural(files.length, "file")} (${parsedCount} parsed), ${plural(json.symbolCount, "symbol")}, ${plural(json.importCount, "import")}.`;
  return {
    exitCode: 0,
    text: [summary, ...skipped.map((path) => `Too long to map: ${oneLine(path, 300)}`)].join("\n"),
    json,
  };
}

function select({ limit }: { limit: number }, task: string): Outcome {
  const { map, tree } = currentMap();
  const files = selectFiles(map, tree, task, limit);
  const text = columns(files.map(({ path, score, reasons }) => [String(score), path, reasons.join("; ")]));
  return {
    exitCode: files.length > 0 ? 0 : 1,
    text: text || "No file matches. Name a file or a symbol.",
    json: { files },
  };
}

function currentMap(): { map: Codemap; tree: Tree } {
  const repo = requireRepo();
  const tree = workingTree(repo);
  return { map: buildCodemap(repo, tree, loadConfig(tree).ignore), tree };
}
