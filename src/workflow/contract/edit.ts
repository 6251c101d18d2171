import { resolve } from "node:path";
import { editableText, normalizeText } from "../../core/text.ts";
import { writeAtomic } from "../../repo/files.ts";
import { bytesIn, type Workspace } from "./workspace.ts";

/** Sets values in a contract's file, keeping its comments, layout and line ends. Gives the new text. */
export function editContract(
  workspace: Workspace,
  path: string,
  edits: readonly [(string | number)[], unknown][],
): string {
  const { applyEdits, modify } = require("jsonc-parser") as typeof import("jsonc-parser");
  const exact = editableText(path, bytesIn(workspace, path) ?? Buffer.from("{}\n"));
  let text = normalizeText(exact);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length, eol: "\n" };
  for (const [place, value] of edits) text = applyEdits(text, modify(text, place, value, { formattingOptions }));
  writeAtomic(resolve(workspace.root, path), exact.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
  return text;
}
