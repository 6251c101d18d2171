import { isForeign } from "../../../core/file-roles.ts";
import type { ReceiptItem } from "../../../core/receipt.ts";
import { isProse } from "../../affected/scope.ts";
import type { Sides } from "../replay/sides.ts";
import type { ProbeRequest } from "../request.ts";

/** A generated file that changed while nothing that it could be generated from did. */
export function editedGenerated({ change: { before, after, paths } }: ProbeRequest, sides: Sides): ReceiptItem[] {
  const sources = paths.filter((path) => !isProse(path) && !sides.isTestSide(path));
  // With no path, only the text can say that it is generated.
  const isGenerated = (path: string): boolean => after.has(path) && isForeign("", before.read(path));
  if (sources.length > 2 || !sources.every(isGenerated)) return [];
  const detail = "it is generated, and its source did not change, so the generator may undo this edit";
  return sources.map((path) => ({ kind: "not-in-checkout", path, detail }));
}
