import type { Red } from "../completion/assessment.ts";
import { oneLine } from "../core/text.ts";

/** A red by the name that its reader knows it by. */
export function nameOf({ source, title, place, verifier, isWholeFile }: Red): string {
  if (source === "diagnostic") return `${oneLine(title)}:${place?.line}`;
  if (source === "run") return `${oneLine(verifier, 40)} (${oneLine(title, 60)})`;
  return source === "duty" || isWholeFile ? oneLine(title, 100) : `"${oneLine(title, 80)}"`;
}
