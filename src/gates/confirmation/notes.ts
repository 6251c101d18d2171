import type { Config } from "../../core/config/schema.ts";
import { createFinding, type Finding } from "../../core/finding.ts";
import type { Change } from "../../core/tree.ts";
import { confirmationOf, historyOf, standingConfirmations } from "../../spec/confirmations.ts";
import type { SpecNode } from "../../spec/node.ts";
import { nodesAt, nodesMentioning } from "../../spec/nodes.ts";
import { excerpts } from "../../spec/wording.ts";
import { sidsWithChangedRecords } from "./log.ts";

type Note = Pick<Finding, "kind" | "message" | "next" | "was" | "now">;

/** What a change does to nodes by the proper steps. Nothing stops it, so their owners hear of it here. */
export function nodeNotes(change: Change, config: Config): Finding[] {
  const edited = nodesAt(change.before, config, change.paths).nodes.map(({ sid }) => sid);
  const sids = [...new Set([...edited, ...sidsWithChangedRecords(change, config)])];
  const [before, after] = [change.before, change.after].map((tree) => nodesMentioning(tree, config, sids));
  return sids.flatMap((sid) => {
    const [old, next] = [before, after].map((side) => side?.nodes.find((node) => node.sid === sid));
    const node = next ?? old;
    if (!node || after?.broken.some((broken) => broken.sid === sid)) return [];
    const place = { path: node.path, line: node.lines.sid, test: (old ?? node).title };
    return notesOn(sid, old, next, change, config).map((note) =>
      createFinding({ gate: "confirmation", level: "note", ...place, ...note }),
    );
  });
}

function notesOn(
  sid: string,
  old: SpecNode | undefined,
  next: SpecNode | undefined,
  { before, after }: Change,
  config: Config,
): Note[] {
  const [earlier, history] = [historyOf(before, config, sid), historyOf(after, config, sid)];
  const added = history.filter(({ seal }) => !earlier.some((record) => record.seal === seal));
  const isConfirmed = standingConfirmations(history).length > 0;
  const tellOwner = `Tell ${(next ?? old)?.owner ?? "the team"}.`;
  // The gate refuses to delete a confirmed node, or to leave one checked over an unconfirmed wording.
  if (!next) return isConfirmed ? [] : [{ kind: "rule-deleted", message: `deletes rule ${sid}`, next: tellOwner }];
  const confirmation = confirmationOf(next, history);
  if (next.status === "checked" && !confirmation) return [];

  const notes: Note[] = [];
  const wordings = old && old.wording !== next.wording ? excerpts(old.wording, next.wording) : undefined;
  const askOwner = `Ask ${next.owner ?? "its owner"} to read it with "truegreen spec show ${sid}".`;
  const withdrawal = added.findLast(({ action }) => action === "withdraw");
  if (old && confirmationOf(old, earlier) && (withdrawal ? !confirmation : old.status !== next.status)) {
    const actor = withdrawal?.actor === "agent" ? ", by an agent's command" : "";
    const message = `withdraws rule ${sid}${actor}`;
    notes.push({ kind: "rule-withdrawn", was: "checked", now: "unchecked", message, next: askOwner });
  }
  if (confirmation?.actor === "agent" && added.includes(confirmation)) {
    const message = `has an agent confirm rule ${sid} in its owner's name`;
    notes.push({ kind: "rule-confirmed", ...wordings, message, next: askOwner });
  } else if (wordings) {
    const advice = confirmation ? "Its owner has confirmed the new wording." : askOwner;
    notes.push({ kind: "rule-reworded", ...wordings, message: `rewords rule ${sid}`, next: advice });
  }
  return notes;
}
