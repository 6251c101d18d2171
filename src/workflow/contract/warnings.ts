import { UserError } from "../../core/errors.ts";
import { placesIn } from "../../core/json-file.ts";
import { closest } from "../../core/suggest.ts";
import { oneLine } from "../../core/text.ts";
import { commandsIn } from "../../shell/commands.ts";
import { mapRequirements, unknownRequirements } from "./coverage.ts";
import { requirementsIn } from "./prd.ts";
import { type Contract, type Criterion, commandOf, contractSchema, criterionSchema } from "./schema.ts";
import { requireText, type Workspace } from "./workspace.ts";

const PINNED_LINE = /\w\.[A-Za-z]\w*:\d+/;
const ALWAYS_PASSES = /^(?:true|:|echo|printf|exit)$/;

/** What is allowed in a contract, but is probably not what was meant. Each names its place and its cure. */
export function contractWarnings(workspace: Workspace, path: string, text: string, contract: Contract): string[] {
  const placeOf = placesIn(path, text);
  const warnings = misspeltKeys(contract, contractSchema.shape).map(([key, fault]) => `${placeOf([key])}: ${fault}`);
  if (contract.items.length === 0) warnings.push(`${placeOf(["items"])}: with no criterion, the gate will not pass.`);
  if (contract.scope?.startsWith("milestone") && !contract.next_milestone?.trim()) {
    warnings.push(`${placeOf(["scope"])}: the scope is a milestone. Say what follows it in "next_milestone".`);
  }
  for (const [index, criterion] of contract.items.entries()) {
    for (const [key, fault] of criterionWarnings(criterion))
      warnings.push(`${placeOf(["items", index, key])}: ${fault}`);
  }
  return [...warnings, ...prdGaps(workspace, contract)];
}

/** What keeps a contract from ever covering its PRD. */
export function prdGaps(workspace: Workspace, { prd, items }: Contract): string[] {
  if (!prd) return [];
  try {
    const requirements = requirementsIn(prd, requireText(workspace, prd, "PRD"));
    const verified = new Set(items.filter(commandOf).map(({ id }) => id));
    const unmapped = mapRequirements(requirements, items).filter(
      ({ criteria }) => !criteria.some((id) => verified.has(id)),
    );
    return [
      ...unmapped.map(({ id, text, line, criteria: [first] }) => {
        const cure = first ? `Give ${first} one.` : "Add one.";
        return `${prd}:${line}: requirement ${id} ("${oneLine(text, 80)}") has no criterion with a verifier. ${cure}`;
      }),
      ...items.flatMap((criterion) =>
        unknownRequirements(criterion, requirements).map(
          (name) =>
            `${prd}: it states no requirement "${oneLine(name, 80)}". Mend the "requirements" of ${criterion.id}.`,
        ),
      ),
    ];
  } catch (error) {
    if (error instanceof UserError) return [error.message];
    throw error;
  }
}

/** Unknown keys are allowed, so a misspelt optional one would be lost in silence. Gives each with its warning. */
export function misspeltKeys(value: object, shape: object): [string, string][] {
  const unused = Object.keys(shape).filter((key) => !(key in value));
  return Object.keys(value).flatMap((key): [string, string][] => {
    const guess = key in shape ? undefined : closest(key, unused);
    return guess ? [[key, `"${oneLine(key, 60)}" is not read. Did you mean "${guess}"?`]] : [];
  });
}

function criterionWarnings(criterion: Criterion): [string, string][] {
  const { id } = criterion;
  const command = commandOf(criterion);
  const warnings = misspeltKeys(criterion, criterionSchema.shape);
  if (!command) warnings.push(["verifier", `${id} has no verifier, so the gate will not pass. Give it a command.`]);
  else if (cannotFail(command)) warnings.push(["verifier", `the verifier of ${id} cannot fail. Give it one that can.`]);
  for (const key of ["scenario", "expect"] as const) {
    if (PINNED_LINE.test(criterion[key]))
      warnings.push([key, `${id} names a line, which will move. Describe the behaviour.`]);
  }
  return warnings;
}

function cannotFail(script: string): boolean {
  return commandsIn(script).every(
    ({ program, words, isFailureIgnored }) =>
      isFailureIgnored || (ALWAYS_PASSES.test(program) && !/^exit [1-9$]/.test(words.join(" "))),
  );
}
