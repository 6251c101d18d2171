export interface HunkLine {
  readonly sign: " " | "-" | "+";
  readonly text: string;
}

export interface Hunk {
  readonly anchor?: string;
  readonly lines: HunkLine[];
  isAtEnd: boolean;
}

export type Section =
  | { readonly action: "Add"; readonly path: string; readonly lines: string[] }
  | { readonly action: "Delete"; readonly path: string }
  | { readonly action: "Update"; readonly path: string; moveTo?: string; readonly hunks: Hunk[] };

const HEADER = /^\*\*\* (Add|Delete|Update) File: (.+)$/;

/** The sections of an apply_patch text. Undefined for one that Codex would reject. */
export function parsePatch(patch: string): Section[] | undefined {
  const lines = bodyOf(patch);
  const sections: Section[] = [];
  for (const line of lines ?? []) {
    const section = sections.at(-1);
    // Inside an update, an indented header is a line of context.
    const [, action, path = ""] = HEADER.exec(section?.action === "Update" ? line.trimEnd() : line.trim()) ?? [];
    if (action === "Add") sections.push({ action, path, lines: [] });
    else if (action === "Delete") sections.push({ action, path });
    else if (action === "Update") sections.push({ action, path, hunks: [] });
    else if (section?.action === "Add" && line.startsWith("+")) section.lines.push(line.slice(1));
    else if (section?.action !== "Update" || !addToUpdate(section, line)) return undefined;
  }
  const isWhole = (section: Section): boolean =>
    section.action !== "Update" || (section.hunks.length > 0 && section.hunks.every((hunk) => hunk.lines.length > 0));
  return sections.length > 0 && sections.every(isWhole) ? sections : undefined;
}

function bodyOf(patch: string): string[] | undefined {
  let lines = patch.trim().split(/\r?\n/);
  if (/^<<(?:EOF|'EOF'|"EOF")$/.test(lines[0] ?? "") && lines.at(-1)?.endsWith("EOF")) lines = lines.slice(1, -1);
  if (lines[0]?.trim() !== "*** Begin Patch" || lines.at(-1)?.trim() !== "*** End Patch") return undefined;
  return lines.slice(lines[1]?.trim().startsWith("*** Environment ID: ") ? 2 : 1, -1);
}

function addToUpdate(section: Extract<Section, { action: "Update" }>, line: string): boolean {
  const marker = line.trimEnd();
  const hunk = section.hunks.at(-1);
  const sign = line.charAt(0) || " ";
  if (!hunk && section.moveTo === undefined && marker.startsWith("*** Move to: "))
    section.moveTo = marker.slice("*** Move to: ".length);
  else if (marker === "@@" || marker.startsWith("@@ "))
    section.hunks.push({ anchor: marker.slice(3) || undefined, lines: [], isAtEnd: false });
  else if (hunk && marker === "*** End of File") hunk.isAtEnd = true;
  else if (hunk?.isAtEnd) return marker === "";
  else if (sign !== " " && sign !== "-" && sign !== "+") return false;
  else if (hunk) hunk.lines.push({ sign, text: line.slice(1) });
  else section.hunks.push({ lines: [{ sign, text: line.slice(1) }], isAtEnd: false });
  return true;
}
