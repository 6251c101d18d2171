import { sha256 } from "../../core/hash.ts";
import { comparable, readableRequirements, wordingOf } from "./prd.ts";
import type { Attestation, Contract, Criterion } from "./schema.ts";
import { digestOfSealed, filesToSeal } from "./sealed-files.ts";
import { textIn, type Workspace } from "./workspace.ts";

type Digests = Readonly<Record<string, string>>;

/** Seals the criteria, their targets and commands, the files that define those, and the PRD's requirements. */
export function createAttestation(workspace: Workspace, contract: Contract): Attestation {
  const parts = digestParts(workspace, contract, filesToSeal(workspace, contract.items));
  return { hash: hashOf(parts), attested_at: new Date().toISOString(), scheme: "truegreen-1", ...parts };
}

/** What differs from an attestation, each as a clause. Empty when it holds. */
export function breachesOf(workspace: Workspace, contract: Contract, attestation: Attestation): string[] {
  if (!attestation.scheme) {
    const holds = redGreenModeHash(contract.items) === attestation.hash;
    return holds ? [] : ["a criterion's id, check_type, expect or verifier has changed"];
  }
  const now = digestParts(workspace, contract, Object.keys(attestation.files ?? {}));
  if (hashOf(now) === attestation.hash) return [];
  const breaches = [
    ...changesBetween(attestation.criteria ?? {}, now.criteria).map((change) => `criterion ${change}`),
    ...changesBetween(attestation.files ?? {}, now.files).map((change) => `${change}, and it defines a verifier`),
    ...(attestation.requirements === now.requirements ? [] : ["the PRD's requirements have changed"]),
  ];
  return breaches.length > 0 ? breaches : ["the attestation itself was edited"];
}

/** What differs between two versions of the criteria, with the old and new value where one key tells it. */
export function criteriaChanges(attested: Contract, current: Contract): string[] {
  const now = new Map(current.items.map((criterion) => [criterion.id, sealedPart(criterion)]));
  const changes = attested.items.flatMap((criterion) => {
    const after = now.get(criterion.id);
    now.delete(criterion.id);
    if (!after) return [`criterion ${criterion.id} was removed`];
    return Object.entries(sealedPart(criterion)).flatMap(([key, value]) => {
      const [was, is] = [JSON.stringify(value), JSON.stringify(after[key])];
      return was === is ? [] : [`the ${key} of criterion ${criterion.id} changed from ${was} to ${is}`];
    });
  });
  return [...changes, ...[...now.keys()].map((id) => `criterion ${id} was added`)];
}

function digestParts(
  workspace: Workspace,
  { items, prd }: Contract,
  files: readonly string[],
): { criteria: Digests; files: Digests; requirements?: string } {
  return {
    criteria: Object.fromEntries(items.map((item) => [item.id, sha256(JSON.stringify(sealedPart(item)))])),
    files: Object.fromEntries(files.map((key) => [key, digestOfSealed(workspace, key)])),
    ...(prd ? { requirements: digestOfPrd(workspace, prd) } : {}),
  };
}

/** All that says what a criterion means. Its status is left out, because that is measured. */
function sealedPart(criterion: Criterion): Record<string, unknown> {
  const { scenario, check_type, expect, verifier, gate } = criterion;
  const lists = (["targets", "depends_on", "requirements", "sids", "verifier_files"] as const).map((key) => [
    key,
    (criterion[key] ?? []).toSorted(),
  ]);
  return {
    scenario,
    check_type,
    expect,
    verifier: verifier ?? "",
    gate: gate ? [gate.kind, gate.question] : null,
    ...Object.fromEntries(lists),
  };
}

/** Only the requirements count, so that ticking a box or mending the prose breaks nothing. */
function digestOfPrd(workspace: Workspace, prd: string): string {
  const requirements = readableRequirements(textIn(workspace, prd) ?? "");
  return sha256(JSON.stringify(requirements.map((one) => [comparable(one.id), ...wordingOf(one)]).sort()));
}

function hashOf(parts: ReturnType<typeof digestParts>): string {
  const sorted = (digests: Digests): [string, string][] => Object.entries(digests).sort();
  return `sha256:${sha256(JSON.stringify([sorted(parts.criteria), sorted(parts.files), parts.requirements ?? null]))}`;
}

function changesBetween(before: Digests, after: Digests): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) => {
    if (before[key] === after[key]) return [];
    if (before[key] === undefined) return [`${key} was added`];
    return [`${key} ${after[key] === undefined || after[key] === "absent" ? "was removed" : "has changed"}`];
  });
}

/** red-green-mode hashes Python's JSON of four keys a criterion, sorted by code point. */
function redGreenModeHash(criteria: readonly Criterion[]): string {
  const rows = criteria
    .toSorted((one, other) => Buffer.compare(Buffer.from(one.id), Buffer.from(other.id)))
    .map(({ id, check_type, expect, verifier }) => [id, check_type, expect, verifier ?? ""])
    .map((row) => `[${row.map((cell) => JSON.stringify(cell)).join(", ")}]`);
  return `sha256:${sha256(`[${rows.join(", ")}]`)}`;
}
