import type { Finding } from "../core/finding.ts";

export type Status =
  /** The edit was kept from landing. The same call again goes to a person. */
  | "refused"
  /** The edit was kept from landing, and put to a person. */
  | "asked"
  /** It is in the tree, and the agent has not heard of it yet. */
  | "found"
  /** It is in the tree, the agent has been told, and it stands until it is mended or approved. */
  | "open"
  /** It was let through for Stop to judge. */
  | "deferred"
  /** It was let through because the person's prompt asked for it, and no receipt has shown it yet. */
  | "requested"
  /** A receipt has shown it. It holds no later turn, but is not approved. */
  | "listed"
  | "approved"
  /** It stems from the user's own edit. */
  | "users";

export interface StatusDetails {
  /** The turn in which it got this status. */
  readonly turnId?: string;
  /** Of `asked`: the tool call whose dialog asks. If that call then runs, the person said yes. */
  readonly toolId?: string;
  /** Of `approved`: how the person did so, such as "in a dialog". */
  readonly channel?: string;
  /** Of `open`: running the tests found it, so only running them again can clear it. */
  readonly isFromRun?: boolean;
  /** Of `open`: the last turn in which a Stop put it to the agent. */
  readonly heldTurn?: string;
  /** Of `listed`: it has left the change since, so it is news if it comes back. Only a commit still needs the record. */
  readonly isPast?: boolean;
}

export interface FindingRecord extends StatusDetails {
  readonly finding: Finding;
  readonly status: Status;
  /** In epoch milliseconds. */
  readonly time: number;
}

const MAX_EXCERPT = 400;

/** A finding as it is stored. */
export function abridged(finding: Finding): Finding {
  return { ...finding, was: finding.was?.slice(0, MAX_EXCERPT), now: finding.now?.slice(0, MAX_EXCERPT) };
}
