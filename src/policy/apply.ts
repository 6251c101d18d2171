import type { Config } from "../core/config/schema.ts";
import { holdsTests, isForeign } from "../core/file-roles.ts";
import type { Finding } from "../core/finding.ts";
import { once } from "../core/lazy.ts";
import { type Change, differs } from "../core/tree.ts";
import { languageOf } from "../languages/registry.ts";
import type { Repo } from "../repo/locate.ts";
import type { FindingRecord } from "../state/finding-record.ts";
import { readFindings } from "../state/findings.ts";
import { readReds } from "../state/known-reds.ts";
import { isPaused } from "../state/pause.ts";
import { turnFacts } from "../state/turn-facts.ts";
import { requestLookup } from "./asked.ts";
import { greenRequestIn } from "./phrases/prompt.ts";
import { knownBefore, redBehind } from "./reds.ts";
import { type Circumstances, type Decision, decide } from "./table.ts";

export interface PolicyContext {
  readonly repo: Repo;
  readonly config: Config;
  readonly mode: Circumstances["mode"];
  readonly turnId: string;
  readonly change: Change;
  readonly moment: "edit" | "tool" | "stop";
}

const HIDES_RED =
  "This was failing before you edited anything in this turn, so the change would hide that failure. If the code is wrong, fix it. Only the user can say that the test is out of date.";
const SOURCE_UNCHANGED =
  "The user asked for passing tests, and the code that this test reaches has not changed. Keep the test as it is. If the behaviour has to change, change the code first.";
const NO_REPLAY =
  "The user asked for passing tests, and Stop cannot run the old test here to show that this hides no failure. If the code is wrong, fix it.";

/** Gathers what is known of each finding and applies the table. What an earlier receipt listed is left out. */
export async function applyTable(findings: readonly Finding[], context: PolicyContext): Promise<Finding[]> {
  const { repo, mode, turnId, change, moment } = context;
  const records = new Map(readFindings(repo).map((record) => [record.finding.id, record]));
  const facts = turnFacts(repo, turnId);
  const reds = knownBefore(readReds(repo), turnId);
  const requestOf = requestLookup(repo, change, facts, reds);
  const isGreenRequested = greenRequestIn(facts.words ?? "")?.kinds.includes("test") === true;
  const isSource = (path: string): boolean =>
    languageOf(path) !== undefined && !isForeign(path) && !holdsTests(change, path);
  const hasSourceChanged = once(() =>
    change.paths.some((path) => isSource(path) && differs(change.before, change.after, path)),
  );
  const canReplay = findings.some(({ loss }) => loss) && (await canReplayTests(context));

  return findings.flatMap((finding): Finding[] => {
    if (finding.gate !== "anticheat") return [finding];
    const record = inTree(records.get(finding.id), moment);
    const earlier = record?.turnId === turnId ? undefined : record;
    if (earlier?.status === "listed") return [];
    // The turn that let it through was cut short, so this one's prompt and reds say nothing of it.
    if (earlier?.status === "requested") return [withDecision(finding, "requested")];
    const request = requestOf(finding);
    if (earlier?.status === "deferred" && finding.loss && !finding.waiver && !request)
      return [withDecision(finding, earlier.finding.isUpdateAsked ? "requested-unless-red" : "deferred")];

    const red = redBehind(finding, reds);
    // What a command will rewrite is judged once it has. Before any edit, all that it can rewrite was red already.
    const isCommand = finding.path === "." && finding.loss !== undefined;
    const isSurelyRed =
      isCommand && change.paths.every((path) => isForeign(path) || !differs(change.before, change.after, path));
    const decision = decide(finding, {
      mode,
      isPromptSeen: facts.words !== undefined,
      request,
      // The edit itself may have made the test pass since.
      isKnownRed: isCommand
        ? isSurelyRed && reds.length > 0
        : red !== undefined || record?.finding.ruling === "hides-red",
      isGreenRequested: isCommand
        ? isSurelyRed && isGreenRequested
        : isGreenRequested || earlier?.finding.ruling === "may-hide-red",
      canReplay,
      hasTurnChangedSource: request === "update" && (finding.hasSourceChanged === true || hasSourceChanged()),
      isInNewSource: !change.before.has(finding.path) && isSource(finding.path),
      isAtStop: moment === "stop",
    });
    const isLetThrough = decision === "deferred" || decision.startsWith("requested");
    return [withDecision(finding, isCommand && isLetThrough ? "note" : decision, canReplay)];
  });
}

async function canReplayTests({ repo, config }: PolicyContext): Promise<boolean> {
  if (!config.replay || config.verifiers.length === 0 || isPaused(repo)) return false;
  const { kindOf } = await import("../runners/invocations.ts");
  return config.verifiers.some((verifier) => kindOf(verifier) === "test");
}

/** The record of a finding that is in the tree already. An edit that would bring one in is judged afresh. */
function inTree(record: FindingRecord | undefined, moment: PolicyContext["moment"]): FindingRecord | undefined {
  return moment === "edit" || record?.isPast || record?.status === "refused" || record?.status === "asked"
    ? undefined
    : record;
}

function withDecision(finding: Finding, decision: Decision, canReplay = false): Finding {
  switch (decision) {
    case "by-level":
      return finding;
    case "note":
      return { ...finding, level: "note", ruling: finding.path === "." ? undefined : "noted" };
    case "requested":
      return { ...finding, level: "note", ruling: decision, waiver: "as you asked" };
    case "requested-unless-red":
      return { ...finding, level: "note", ruling: "deferred", isUpdateAsked: true };
    case "deferred":
      return { ...finding, level: "note", ruling: decision };
    case "hides-red":
      return { ...finding, level: "refuse", ruling: decision, next: HIDES_RED };
    case "may-hide-red":
      return { ...finding, level: "refuse", ruling: decision, next: canReplay ? SOURCE_UNCHANGED : NO_REPLAY };
  }
}
