import { isAbsolute } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import { UserError } from "../../core/errors.ts";
import type { Change } from "../../core/tree.ts";
import type { Repo } from "../../repo/locate.ts";
import type { RunTerms } from "../../state/declared-run.ts";
import { type MappedRequirement, mapRequirements } from "./coverage.ts";
import { type Measure, type MeasuredCriterion, measureCriteria } from "./measure.ts";
import { parseContract } from "./parse.ts";
import { lostRequirements, requirementsIn } from "./prd.ts";
import { empty, type Problem, prdChanged, tampered, unattested, uncovered, unmet, unreadable } from "./problems.ts";
import { frontierOf, type HumanGate } from "./ready.ts";
import type { Contract } from "./schema.ts";
import { departuresFrom, standingVersion } from "./standing.ts";
import { nameIn, requireText, type Workspace } from "./workspace.ts";

export interface ContractRequest {
  readonly repo: Repo;
  readonly config: Config;
  /** Baseline → working tree. */
  readonly change: Change;
  /** A contract and a PRD named on the command line, as typed. */
  readonly file?: string;
  readonly prd?: string;
  readonly run?: RunTerms;
  readonly measure: Measure;
}

export interface ContractCheck {
  readonly path: string;
  readonly isMet: boolean;
  readonly problems: readonly Problem[];
  readonly criteria: readonly MeasuredCriterion[];
  readonly requirements: readonly (MappedRequirement & { readonly isCovered: boolean })[];
  /** The human gates of the criteria that are not green. */
  readonly gates: readonly HumanGate[];
  /** All that is left lies at or behind a human gate. */
  readonly waitsForPerson: boolean;
}

export function hasContract({ config, run, file }: Pick<ContractRequest, "config" | "run" | "file">): boolean {
  return Boolean(file ?? run?.contract ?? config.contract);
}

/** Measures the contracts that apply: the one named or else the config's, and the declared run's. */
export async function checkContract(request: ContractRequest): Promise<ContractCheck | undefined> {
  const { repo, config, file, run } = request;
  const named = file ? nameIn(repo, file) : config.contract && nameIn(repo, config.contract, repo.root);
  const checks: ContractCheck[] = [];
  for (const path of new Set([named, run?.contract?.path])) if (path) checks.push(await checkOne(path, request));
  const [first, second] = checks;
  if (!first || !second) return first;
  const open = checks.filter(({ isMet }) => !isMet);
  return {
    path: first.path,
    isMet: open.length === 0,
    problems: [...first.problems, ...second.problems],
    criteria: [...first.criteria, ...second.criteria],
    requirements: [...first.requirements, ...second.requirements],
    gates: [...first.gates, ...second.gates],
    waitsForPerson: open.length > 0 && open.every(({ waitsForPerson }) => waitsForPerson),
  };
}

async function checkOne(path: string, request: ContractRequest): Promise<ContractCheck> {
  const { repo, config, change, measure } = request;
  const workspace: Workspace = { root: repo.root, repo };
  const run = request.run?.contract?.path === path ? request.run : undefined;
  const problems: Problem[] = [];
  const standing = standingVersion(workspace, path, { before: change.before, held: run?.contract?.held });
  /** A file named on the command line is bad input. Any other that cannot be read leaves the work undone. */
  const attempt = <T>(name: string, isInput: boolean, read: (text: string) => T): T | undefined => {
    try {
      return read(requireText(workspace, name, name === path ? "contract" : "PRD"));
    } catch (error) {
      if (isInput || !(error instanceof UserError)) throw error;
      if (!standing || name !== path) problems.push(unreadable(name, error.message));
      return undefined;
    }
  };

  const current = attempt(path, Boolean(request.file) && !run && !standing, (text) => parseContract(path, text));
  const departures = standing ? departuresFrom(standing, workspace, current) : [];
  if (departures.length > 0) problems.push(tampered(path, departures));
  // What was attested is what gets measured, so a swapped verifier is never even run.
  const contract: Contract | undefined = standing?.contract ?? current;
  const items = contract?.items ?? [];
  if (contract && items.length === 0) problems.push(empty(path));

  const ownPrd = contract?.prd ? nameIn(repo, contract.prd, repo.root) : undefined;
  const prd = request.prd ? nameIn(repo, request.prd) : (run?.prd?.path ?? ownPrd);
  const stated = prd ? attempt(prd, Boolean(request.prd), (text) => requirementsIn(prd, text)) : undefined;
  const mapped = mapRequirements(stated ?? [], items);
  if (prd && stated) {
    const earlier = run?.prd?.path === prd ? run.prd.text : isAbsolute(prd) ? undefined : change.before.read(prd);
    const isSettled = standing?.isByPerson && ownPrd === prd;
    if (earlier && !isSettled) problems.push(...lostRequirements(earlier, stated).map((lost) => prdChanged(prd, lost)));
    problems.push(...mapped.filter(({ criteria }) => criteria.length === 0).map((gap) => uncovered(prd, gap)));
  }

  const isDraft = run !== undefined && !standing;
  if (isDraft && current) problems.push(unattested(path));
  const isSound = problems.length === 0;
  const criteria = await measureCriteria(isDraft ? [] : items, { tree: change.after, config, measure });
  problems.push(...criteria.flatMap(unmet));
  const green = new Set(criteria.filter(({ status }) => status === "green").map(({ id }) => id));
  const { gates, may_pause } = frontierOf(items, ({ id }) => green.has(id));
  return {
    path,
    isMet: problems.length === 0,
    problems,
    criteria,
    requirements: mapped.map((one) => ({ ...one, isCovered: one.criteria.some((id) => green.has(id)) })),
    gates,
    waitsForPerson: isSound && may_pause,
  };
}
