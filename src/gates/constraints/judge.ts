import type { Constraint } from "../../core/config/constraints.ts";
import { CONFIG_FILE } from "../../core/config/file.ts";
import { isForeign } from "../../core/file-roles.ts";
import { createFinding, type Finding } from "../../core/finding.ts";
import type { GateContext } from "../../core/gate.ts";
import { matchesAny } from "../../core/globs.ts";
import type { Change } from "../../core/tree.ts";
import { addedMatches, patternMatches } from "../added-matches.ts";
import { changedStretch } from "../changed-lines.ts";
import { requireValidRule, ruleMatches } from "./syntax-rules.ts";

type Breach = Pick<Finding, "kind" | "path" | "line" | "message" | "was" | "now">;

export function judgeConstraints(change: Change, { config, moment }: GateContext): Finding[] {
  return config.constraints.flatMap((constraint, index) => {
    const place = `${CONFIG_FILE}: constraints[${index}]`;
    // An edit pays only for the rules of its own language; the other moments report any broken rule.
    if (constraint.rule && moment !== "edit" && moment !== "tool") requireValidRule(constraint, place);
    const isOwnWork = (path: string): boolean =>
      path !== CONFIG_FILE && !matchesAny(path, config.ignore) && !isForeign(path, change.before.read(path));
    const paths = change.paths.filter((path) => covers(constraint, path) && (constraint.frozen || isOwnWork(path)));
    const { name, level, reason = "Make the change another way." } = constraint;
    const next = `${reason.replace(/[^.!?]$/, "$&.")} This is the project's own rule in ${CONFIG_FILE}.`;
    const cause =
      name ?? JSON.stringify(constraint.frozen ?? constraint.forbid ?? constraint.require ?? constraint.rule);
    return breachesOf(constraint, { ...change, paths }, place).map((breach) =>
      createFinding({ gate: "constraints", level, test: name, next, cause, ...breach }),
    );
  });
}

function covers({ frozen, paths, except }: Constraint, path: string): boolean {
  return [frozen, paths].every((patterns) => !patterns || matchesAny(path, patterns)) && !matchesAny(path, except);
}

function breachesOf(constraint: Constraint, change: Change, place: string): Breach[] {
  const { frozen, forbid, require: required } = constraint;
  if (frozen) {
    return change.paths.map((path) => {
      const { verb, ...evidence } = changedStretch(change, path);
      return { kind: "frozen-path", path, message: `${verb} a file that must not change`, ...evidence };
    });
  }
  if (required) {
    const lacks = (text: string | undefined): boolean => text !== undefined && !new RegExp(required, "m").test(text);
    return change.paths
      .filter((path) => lacks(change.after.read(path)) && !lacks(change.before.read(origin(change, path))))
      .map((path) => ({ kind: "required-pattern", path, line: 1, message: `leaves a file without /${required}/` }));
  }
  const kind = forbid ? "forbidden-pattern" : "forbidden-syntax";
  const message = forbid ? `adds text that matches the forbidden /${forbid}/` : "adds code that a project rule forbids";
  return addedMatches(change, (path, text) =>
    forbid ? patternMatches(forbid, text) : ruleMatches(constraint, place, path, text),
  ).map(({ path, line, excerpt }) => ({ kind, path, line, message, now: excerpt }));
}

/** Where a file was at the baseline: a file that was only moved brings its old faults along. */
function origin({ before, after, paths }: Change, path: string): string {
  if (before.has(path)) return path;
  return paths.find((other) => !after.has(other) && before.read(other) === after.read(path)) ?? path;
}
