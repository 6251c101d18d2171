import { expect, it } from "vitest";
import { applyEdit } from "../../../src/clients/claude/edit.ts";
import { applyNotebookEdit } from "../../../src/clients/claude/notebook.ts";

it.each([
  ["replaces one match", "a b\n", "a", "x", false, "x b\n"],
  ["replaces all matches", "a a\n", "a", "x", true, "x x\n"],
  ["takes dollar signs as typed", "a\n", "a", "$& $1 $$", false, "$& $1 $$\n"],
  ["counts matches that do not overlap", "aaa", "aa", "x", false, "xa"],
  ["creates a file from an empty old string", undefined, "", "new", false, "new"],
  ["replaces a blank file", " \n", "", "new", false, "new"],
  ["takes the line end with a deletion", "a b\nc\n", " b", "", false, "ac\n"],
  ["deletes only the matches that end a line", "b\nb c\nb\n", "b", "", true, "b c\n"],
  ["matches a CRLF file by its LF text", "\uFEFFa\r\nb\r\n", "a\nb", "c", false, "c\n"],
  ["matches curly quotes against straight ones", "it('a')", "it(‘a’", "it.skip('a'", false, "it.skip('a')"],
  ["curls the new quotes where the file's were", "say “hi” now", '"hi"', '"it is" ok', false, "say “it is” ok now"],
  ["refuses no match", "a", "b", "c", false, undefined],
  ["refuses several matches", "a a", "a", "b", false, undefined],
  ["refuses a missing file", undefined, "a", "b", false, undefined],
  ["refuses an empty old string in a file with text", "a", "", "b", false, undefined],
])("Edit %s", (_, current, oldString, newString, replacesAll, expected) => {
  expect(applyEdit(current, { oldString, newString, replacesAll })).toBe(expected);
});

const notebook = JSON.stringify({
  cells: ["a", "b"].map((id) => ({ id, cell_type: "code", source: id, metadata: {} })),
});

it.each([
  [{ cellId: "b" }, ["a", "new"]],
  [{ cellId: "cell-0" }, ["new", "b"]],
  [{ cellId: "a", mode: "insert", cellType: "code" }, ["a", "new", "b"]],
  [{ mode: "insert", cellType: "markdown" }, ["new", "a", "b"]],
  [{ cellId: "a", mode: "delete" }, ["b"]],
  [{ cellId: "missing" }, undefined],
])("NotebookEdit applies %j", (edit, sources) => {
  const text = applyNotebookEdit(notebook, { ...edit, source: "new" });
  expect(text && JSON.parse(text).cells.map(({ source }: { source: string }) => source)).toEqual(sources);
});
