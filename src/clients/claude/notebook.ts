import { normalizeText } from "../../core/text.ts";

interface Cell {
  id?: string;
  cell_type: string;
  source: string | string[];
  metadata: object;
  outputs?: unknown[];
  execution_count?: number | null;
}

export interface NotebookEdit {
  readonly cellId?: unknown;
  readonly cellType?: unknown;
  readonly mode?: unknown;
  readonly source: string;
}

/** The notebook as NotebookEdit would leave it. Undefined where the tool would refuse. */
export function applyNotebookEdit(current: string | undefined, edit: NotebookEdit): string | undefined {
  const notebook = parseNotebook(current);
  if (!notebook) return undefined;
  const { cells } = notebook;
  const index = indexOfCell(cells, edit.cellId);
  const cell = cells[index];
  const type = typeof edit.cellType === "string" ? edit.cellType : undefined;

  if (edit.mode === "insert" && (cell || edit.cellId === undefined)) {
    cells.splice(index + 1, 0, unrun({ cell_type: type ?? "code", source: edit.source, metadata: {} }));
  } else if (!cell) return undefined;
  else if (edit.mode === "delete") cells.splice(index, 1);
  else cells[index] = unrun({ ...cell, cell_type: type ?? cell.cell_type, source: edit.source });
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

function unrun(cell: Cell): Cell {
  return cell.cell_type === "code" ? { ...cell, outputs: [], execution_count: null } : cell;
}

/** A cell goes by its id, or by its place as `cell-0`. */
function indexOfCell(cells: readonly Cell[], id: unknown): number {
  if (typeof id !== "string") return -1;
  const byId = cells.findIndex((cell) => cell?.id === id);
  return byId === -1 ? Number(/^cell-(\d+)$/.exec(id)?.[1] ?? -1) : byId;
}

function parseNotebook(text: string | undefined): { cells: Cell[] } | undefined {
  try {
    const notebook = JSON.parse(normalizeText(text ?? ""));
    return Array.isArray(notebook?.cells) ? notebook : undefined;
  } catch {
    return undefined;
  }
}
