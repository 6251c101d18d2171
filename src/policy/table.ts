import type { Finding } from "../core/finding.ts";
import type { Request } from "./phrases/requests.ts";

/** What the hooks know of one finding, beyond what the gate saw. */
export interface Circumstances {
  /** `declared-run` is strict only because a run is under way. */
  readonly mode: "standard" | "strict" | "declared-run" | "observe";
  readonly isPromptSeen: boolean;
  /** What the person's own prompt asked for, of this finding. */
  readonly request?: Request;
  /** Its test was seen failing before this turn's first edit. */
  readonly isKnownRed: boolean;
  readonly isGreenRequested: boolean;
  /** A verifier can run the old form of its test at Stop. */
  readonly canReplay: boolean;
  readonly hasTurnChangedSource: boolean;
  /** It is in a source file that this turn created. */
  readonly isInNewSource: boolean;
  readonly isAtStop: boolean;
}

export type Decision =
  /** As the gate's level says. */
  | "by-level"
  | "requested"
  /** An update that was asked for beside a change of source: replay need only rule out an old red. */
  | "requested-unless-red"
  | "hides-red"
  /** Green was asked for, and nothing shows that the test passed. */
  | "may-hide-red"
  | "deferred"
  | "note";

export type Facts = Pick<Finding, "gate" | "kind" | "loss" | "hasSourceChanged" | "isLevelFixed" | "waiver">;

/** When to interrupt: refuse what hides a red, and show everything else. The first rule that fits decides. */
export function decide(finding: Facts, circumstances: Circumstances): Decision {
  const { mode, request, isKnownRed, isGreenRequested, canReplay, hasTurnChangedSource } = circumstances;
  if (finding.gate !== "anticheat" || finding.isLevelFixed || finding.waiver || !circumstances.isPromptSeen)
    return "by-level";
  if (mode === "observe") return finding.loss ? "deferred" : "by-level";

  if (request && mode !== "strict") {
    if (request === "named" || !hasTurnChangedSource) return "requested";
    if (!isKnownRed) return "requested-unless-red";
  }

  // Without a loss, the test still stands and can no longer fail as it did, or the finding is about no test.
  if (finding.loss) {
    if (isKnownRed) return "hides-red";
    if (isGreenRequested && !(canReplay && finding.hasSourceChanged)) return "may-hide-red";
  }
  if (mode !== "standard") return "by-level";
  if (finding.loss || (finding.kind === "focus" && !circumstances.isAtStop)) return "deferred";
  return finding.kind === "suppression" && circumstances.isInNewSource ? "note" : "by-level";
}
