import { oneLine, plural } from "../core/text.ts";
import type { MutationReport, TargetResult } from "../verify/probes/mutation/results.ts";
import type { PointPatchReport } from "../verify/probes/point-patch/probe.ts";

const SURVIVORS_SHOWN = 20;
const INPUTS_SHOWN = 5;

export function mutationText({ targets }: MutationReport): string {
  return targets.map(targetText).join("\n\n") || "No changed line of source has anything to mutate.";
}

export function pointPatchText(report: PointPatchReport): string {
  const parts = report.functions.map(({ verdict, target, symbol, reason, inputs }) => {
    const shown = inputs.slice(0, INPUTS_SHOWN).map(({ was, now, neighbours, differing, ...input }) => {
      const [call, near] = [`${symbol}(${oneLine(input.arguments, 80)})`, plural(neighbours, "neighbour")];
      return `  ${call}: ${oneLine(was, 60)} → ${oneLine(now, 60)}; ${differing} of ${near} changed too`;
    });
    const next = "  Remove the special cases, and fix the rule that gives the wrong answer.";
    return [`${verdict} ${target}: ${reason}`, ...(verdict === "SUSPECT" ? [...shown, next] : [])].join("\n");
  });
  return parts.join("\n") || `${report.verdict}: ${report.reason}`;
}

function targetText({ target, verdict, reason, counts, survivors }: TargetResult): string {
  const unscored = [
    counts.invalid && `${counts.invalid} did not compile`,
    counts.timeout && `${counts.timeout} timed out`,
    counts.notRun && `${counts.notRun} did not fit in the budget`,
  ].filter(Boolean);
  const hidden = survivors.length - SURVIVORS_SHOWN;
  return [
    `${verdict ?? "NO VERDICT"} ${target}: ${reason}`,
    ...(unscored.length > 0 ? [`  Not scored: ${unscored.join(", ")}.`] : []),
    ...survivors
      .slice(0, SURVIVORS_SHOWN)
      .flatMap(({ path, line, kind, diff }) => [`  survived ${path}:${line} (${kind})`, diff.replace(/^/gm, "    ")]),
    ...(hidden > 0 ? [`  ${plural(hidden, "more survivor")}; --json lists them all.`] : []),
  ].join("\n");
}
