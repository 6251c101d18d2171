import { readFileSync } from "node:fs";

type Texts = Record<string, string | null>;

/**
 * Reads a file of cases. It starts with a small project, each file under `-- path`. A case follows under
 * `== KIND: title` or `== passes: title`, with a piece of each file that it edits: «this» is added and ‹this› is
 * removed. A piece with no old text is appended, and an empty piece deletes its file.
 */
export function readProjectCases(file: string) {
  const [head = "", ...sections] = readFileSync(file, "utf8").split(/^== /m);
  const project: Texts = Object.fromEntries(piecesOf(head).map(([path, text]) => [path, `${text}\n`]));
  return sections.map((section) => {
    const [, verdict = "", title = ""] = /^([\w-]+): (.*)/.exec(section) ?? [];
    const edits: Texts = {};
    for (const [path, piece] of piecesOf(section)) {
      edits[path] = withPiece(edits[path] ?? project[path] ?? "", piece, `${title}, ${path}`);
    }
    return { verdict, title, project, edits };
  });
}

function piecesOf(section: string) {
  return section
    .split(/^-- /m)
    .slice(1)
    .map((part) => [part.slice(0, part.indexOf("\n")), part.slice(part.indexOf("\n") + 1).trimEnd()] as const);
}

function withPiece(text: string, piece: string, place: string) {
  if (piece === "") return null;
  const [old, next] = [piece.replace(/«[^»]*»|[‹›]/g, ""), piece.replace(/‹[^›]*›|[«»]/g, "")];
  if (old === "") return `${text}${next}\n`;
  const parts = text.split(old);
  if (parts.length !== 2) throw new Error(`${place}: the old text occurs ${parts.length - 1} times`);
  return parts.join(next);
}
