import type { Change } from "../core/tree.ts";
import { isSecretLike } from "../repo/baseline/copies.ts";
import { appendRecords, readRecords, removeIfPresent } from "../repo/files.ts";
import type { Repo } from "../repo/locate.ts";
import { statePath } from "../repo/state.ts";

/** An edit that never landed, kept so that a wrong refusal can be reported. */
interface RefusedEdit {
  readonly version: 1;
  readonly ids: readonly string[];
  /** Each file as the edit would have left it; null for a deleted one. */
  readonly files: readonly (readonly [path: string, text: string | null])[];
}

const MAX_EDITS = 10;
const MAX_CHARACTERS = 200_000;

export function keepRefusedEdit(repo: Repo, ids: readonly string[], { after, paths }: Change): void {
  const files = paths.filter((path) => !isSecretLike(path)).map((path) => [path, after.read(path) ?? null] as const);
  if (files.some(([, text]) => (text?.length ?? 0) > MAX_CHARACTERS)) return;
  const earlier = readRecords<RefusedEdit>(fileOf(repo)).slice(1 - MAX_EDITS);
  removeIfPresent(fileOf(repo));
  appendRecords(fileOf(repo), [...earlier, { version: 1, ids, files }]);
}

/** The last refused edit with a finding whose id starts so. */
export function refusedEdit(repo: Repo, id: string): RefusedEdit | undefined {
  return readRecords<RefusedEdit>(fileOf(repo)).findLast(({ ids }) => ids.some((one) => one.startsWith(id)));
}

function fileOf(repo: Repo): string {
  return statePath(repo, "refused-edits.jsonl");
}
