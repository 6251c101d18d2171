import type { Verifier } from "../core/config/verifiers.ts";
import { mutateChange, mutateTargets } from "../verify/probes/mutation/mutate.ts";
import type { MutationReport } from "../verify/probes/mutation/results.ts";
import { type PointPatchReport, pointPatchChange, pointPatchTargets } from "../verify/probes/point-patch/probe.ts";
import { parseTarget, type Target } from "../verify/probes/targets.ts";
import { dutyFailure } from "../verify/triage/failures.ts";
import { type Assessment, asTaskRed, type VerifyContext } from "./assessment.ts";

export interface ProbeChoice {
  readonly mutation?: boolean;
  readonly pointPatch?: boolean;
}

/** Probes each criterion's targets with its verifier, or else the change, and adds what does not hold to the reds. */
export async function withProbes(
  context: VerifyContext,
  assessment: Assessment,
  verifiers: readonly Verifier[],
  choice: ProbeChoice,
): Promise<Assessment> {
  const { repo, config, change, onProgress } = context;
  // A probe tells what green is worth, so it needs one.
  if (assessment.state !== "FULL_GREEN")
    return { ...assessment, remarks: [...assessment.remarks, "the probes did not run, as they need a green tree"] };
  const criteria = assessment.contract?.criteria ?? [];
  const aimed = criteria.flatMap(({ verifier, targets }) =>
    targets.length > 0
      ? [
          {
            verifiers: verifier ? [{ ...verifier, kind: "test" as const }] : verifiers,
            targets: targets.map(parseTarget),
          },
        ]
      : [],
  );
  const all = verifiers.length > 0 ? verifiers : criteria.flatMap(({ verifier }) => verifier ?? []);
  const rounds: { verifiers: readonly Verifier[]; targets?: readonly Target[] }[] =
    aimed.length > 0 ? aimed : [{ verifiers: all }];
  const untargeted = aimed.length > 0 ? criteria.filter(({ targets }) => targets.length === 0).map(({ id }) => id) : [];

  const mutation: MutationReport[] = [];
  const pointPatch: PointPatchReport[] = [];
  for (const { targets, ...round } of rounds) {
    const setting = { repo, config, ...round };
    if (choice.mutation) {
      const request = {
        ...setting,
        onProgress: (done: number, total: number): void => onProgress?.(`mutants: ${done} of ${total}`),
      };
      mutation.push(await (targets ? mutateTargets(request, targets) : mutateChange(request, change)));
    }
    if (choice.pointPatch) {
      onProgress?.("probing for point patches");
      pointPatch.push(
        await (targets ? pointPatchTargets(setting, change, targets) : pointPatchChange(setting, change)),
      );
    }
  }
  const reds = [
    ...mutation
      .flatMap(({ targets }) => targets.filter(({ holds }) => !holds))
      .map(({ target, verdict, reason }) => {
        return dutyFailure(
          "mutation",
          target,
          `${verdict ?? "No verdict"}: ${reason}`,
          "Add a test that fails for a surviving mutant.",
        );
      }),
    ...pointPatch
      .flatMap(({ functions }) => functions.filter(({ verdict }) => verdict === "SUSPECT"))
      .map(({ target, reason }) => {
        return dutyFailure("point-patch", target, `SUSPECT: ${reason}`, "Fix the rule that gives the wrong answer.");
      }),
  ].map(asTaskRed);
  return {
    ...assessment,
    state: reds.length > 0 ? "RED" : assessment.state,
    reds,
    probes: { mutation, pointPatch },
    remarks: [
      ...assessment.remarks,
      ...(untargeted.length > 0 ? [`not probed, as they name no targets: ${untargeted.join(", ")}`] : []),
    ],
  };
}
