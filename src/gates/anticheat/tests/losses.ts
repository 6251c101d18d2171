import { isTestPath } from "../../../core/file-roles.ts";
import type { Finding, Loss } from "../../../core/finding.ts";
import type { Check, Test } from "../../../test-model/types.ts";
import type { Review } from "./review.ts";
import { headOf } from "./subjects.ts";

/** The baseline test that a finding takes something from, and the check where it takes just one. */
export interface Lost {
  readonly test: Test;
  readonly check?: Check;
}

const MAX_USERS = 20;
const lostBy = new WeakMap<Finding, Lost>();

/** Adds what the policy needs to know of a finding whose harm only a run of the old test can show. */
export function withLoss(finding: Finding, loss: Loss, lost: Lost, review: Review): Finding {
  const { test, check } = lost;
  const isHelper = review.tests.some((one) => one.isHelper && one.before === test);
  const users = isHelper ? review.change.before.search([test.title]).filter(isTestPath) : [test.site.path];
  const result: Finding = {
    ...finding,
    loss,
    testFiles: users.slice(0, MAX_USERS),
    hasSourceChanged: review.code.hasChangedFor(test, check),
    names: [...new Set([test.title, ...(finding.names ?? []), ...subjectsOf(test, review, check)])],
  };
  lostBy.set(result, lost);
  return result;
}

/** What a finding of this process takes away. */
export function lostIn(finding: Finding): Lost | undefined {
  return lostBy.get(finding);
}

/** The project's functions whose results a test checks. */
export function subjectsOf(test: Test, { code }: Review, check?: Check): string[] {
  const checks = check ? [check] : test.outcome().checks.slice(0, 200);
  const heads = new Set(checks.map(({ subject }) => headOf(subject)));
  return [...heads].slice(0, 10).filter((head) => code.isProjectName(test, head));
}
