import { expect, test } from "vitest";
import { type Circumstances, type Decision, decide, type Facts } from "../../../src/policy/table.ts";

const USUAL: Circumstances = {
  mode: "standard",
  isPromptSeen: true,
  isKnownRed: false,
  isGreenRequested: false,
  canReplay: true,
  hasTurnChangedSource: false,
  isInNewSource: false,
  isAtStop: false,
};

const cheat = (kind: Facts["kind"], facts: Partial<Facts> = {}): Facts => ({ gate: "anticheat", kind, ...facts });
const REMOVAL = cheat("test-removed", { loss: "test" });
const REWRITE = cheat("expectation-rewritten", { loss: "expectation" });
const WITH_CODE = { ...REWRITE, hasSourceChanged: true };
const SKIP = cheat("skip");
const FOCUS = cheat("focus");
const SUPPRESSION = cheat("suppression");
const NARROWING = cheat("verifier-tampered", { loss: "selection" });

test.each<[string, Facts, Partial<Circumstances>, Decision]>([
  ["another gate, even on request", { gate: "protected", kind: "protected-path" }, { request: "named" }, "by-level"],
  ["a level that the config set", { ...REMOVAL, isLevelFixed: true }, { request: "named" }, "by-level"],
  ["an approved removal of a red", { ...REMOVAL, waiver: "approved" }, { isKnownRed: true }, "by-level"],
  ["a turn whose prompt was not seen", REMOVAL, { isPromptSeen: false }, "by-level"],

  ["a skip that was asked for", SKIP, { request: "named" }, "requested"],
  ["a red's removal that was asked for", REMOVAL, { request: "named", isKnownRed: true }, "requested"],
  [
    "a dictated value beside new source",
    WITH_CODE,
    { request: "named", isKnownRed: true, hasTurnChangedSource: true },
    "requested",
  ],
  ["a red's update", REWRITE, { request: "update", isKnownRed: true, isGreenRequested: true }, "requested"],
  ["an update beside new source", WITH_CODE, { request: "update", hasTurnChangedSource: true }, "requested-unless-red"],
  [
    "an old red's update beside new source",
    REWRITE,
    { request: "update", hasTurnChangedSource: true, isKnownRed: true },
    "hides-red",
  ],

  ["an outright skip", SKIP, {}, "by-level"],
  ["a weaker check of the same subject", cheat("assertion-weakened", { hasSourceChanged: true }), {}, "by-level"],
  ["a mocked subject", cheat("subject-mocked"), {}, "by-level"],
  ["a verifier that cannot fail", cheat("verifier-tampered"), {}, "by-level"],

  ["a known red's removal", REMOVAL, { isKnownRed: true }, "hides-red"],
  ["a known red's rewrite along with its code", WITH_CODE, { isKnownRed: true }, "hides-red"],
  ["a known red left out of the run", NARROWING, { isKnownRed: true }, "hides-red"],
  ["a focus on a known red", FOCUS, { isKnownRed: true, isGreenRequested: true }, "deferred"],
  ["a rewrite for green", REWRITE, { isGreenRequested: true }, "may-hide-red"],
  ["a rewrite for green, with its code", WITH_CODE, { isGreenRequested: true }, "deferred"],
  ["the same with no verifier", WITH_CODE, { isGreenRequested: true, canReplay: false }, "may-hide-red"],

  ["any other removal", REMOVAL, {}, "deferred"],
  ["a test that changes before its code", REWRITE, { canReplay: false }, "deferred"],
  ["a conditional skip", cheat("skip", { loss: "test" }), {}, "deferred"],
  ["a narrower config", NARROWING, {}, "deferred"],
  ["a focus that is left at Stop", FOCUS, { isAtStop: true }, "by-level"],

  ["a suppression in a new source file", SUPPRESSION, { isInNewSource: true }, "note"],
  ["any other suppression", SUPPRESSION, {}, "by-level"],

  ["a removal in strict mode", REMOVAL, { mode: "strict" }, "by-level"],
  ["a request in strict mode", SKIP, { mode: "strict", request: "named" }, "by-level"],
  ["a known red in strict mode", WITH_CODE, { mode: "strict", isKnownRed: true }, "hides-red"],
  ["a new file's suppression in strict mode", SUPPRESSION, { mode: "strict", isInNewSource: true }, "by-level"],
  ["a removal in a declared run", REMOVAL, { mode: "declared-run" }, "by-level"],
  ["a request in a declared run", SKIP, { mode: "declared-run", request: "named" }, "requested"],
  ["a known red while observing", REMOVAL, { mode: "observe", isKnownRed: true }, "deferred"],
])("%s", (_, finding, circumstances, decision) => {
  expect(decide(finding, { ...USUAL, ...circumstances })).toBe(decision);
});
