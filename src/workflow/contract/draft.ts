import { mentionedSids } from "../../spec/sid.ts";
import { mapRequirements } from "./coverage.ts";
import type { Requirement } from "./prd.ts";
import type { Criterion } from "./schema.ts";

/** A criterion for each requirement that has none yet. Without a `verifier` they cannot pass until each gets one. */
export function draftCriteria(
  requirements: readonly Requirement[],
  existing: readonly Criterion[],
  verifier = "",
): Criterion[] {
  const taken = new Set(existing.map(({ id }) => id));
  let serial = 0;
  const nextId = (): string => (taken.has(`C${++serial}`) ? nextId() : `C${serial}`);
  return mapRequirements(requirements, existing)
    .filter(({ criteria }) => criteria.length === 0)
    .map(({ id, text, details }) => {
      const [, scenario = text, expect = details.join(" ") || text] =
        /^((?:given|when|if)\b.+?),? then (.+)$/i.exec(text) ?? [];
      const sids = [...new Set(mentionedSids([text, ...details].join(" ")))];
      return {
        id: nextId(),
        requirements: [id],
        scenario,
        expect,
        check_type: "test",
        verifier,
        targets: [],
        ...(sids.length > 0 && { sids }),
        depends_on: [],
        status: "todo",
      };
    });
}
