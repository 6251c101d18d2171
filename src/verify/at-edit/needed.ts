import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { isForeign, isTestData, isTestPath } from "../../core/file-roles.ts";
import { matchesAny } from "../../core/globs.ts";
import { lineAt } from "../../core/text.ts";
import type { Change } from "../../core/tree.ts";
import { languageOf } from "../../languages/registry.ts";

/** Whether `checkAtEdit` could say anything of an edit. With no `atEdit` verifier, it only parses the edited files. */
export async function needsAtEdit(config: Config, edit: Change): Promise<boolean> {
  const isLinted = config.verifiers.some((verifier) => filesFor(verifier, config, edit).length > 0);
  return isLinted || (await newSyntaxErrors(config, edit)).length > 0;
}

/** The written files that a verifier is to check at the edit. */
export function filesFor(verifier: Verifier, config: Config, edit: Change): string[] {
  if (!verifier.atEdit) return [];
  return writtenFiles(config, edit).filter((path) => matchesAny(path, verifier.paths ?? [verifier.cwd]));
}

/** The first error of each file that parsed before the edit and does not now. */
export async function newSyntaxErrors(config: Config, edit: Change): Promise<{ file: string; line: number }[]> {
  const found: { file: string; line: number }[] = [];
  // A fixture may be broken on purpose.
  for (const file of writtenFiles(config, edit).filter((path) => !/fixture|testdata/.test(path) || !isTestData(path))) {
    if (await parsesAbridged(file, edit)) continue;
    const now = await errorLines(file, edit.after.read(file) ?? "");
    const before = now.length > 0 ? await errorLines(file, edit.before.read(file) ?? "") : [];
    // The grammars have gaps, so a file that had errors is judged only by their number.
    if (now.length > before.length) found.push({ file, line: now.find((line) => !before.includes(line)) ?? 1 });
  }
  return found;
}

/** The tests that an edit leaves alone gain no error, and parsing them is most of the cost. */
async function parsesAbridged(path: string, { before, after }: Change): Promise<boolean> {
  if (!isTestPath(path)) return false;
  const short = (await import("../../languages/abridge.ts")).abridge(path, before.read(path), after.read(path));
  return short !== undefined && (await errorLines(path, short.after)).length === 0;
}

function writtenFiles({ ignore }: Config, { paths, after }: Change): string[] {
  return paths.filter((path) => after.has(path) && !isForeign(path) && !matchesAny(path, ignore));
}

async function errorLines(path: string, text: string): Promise<number[]> {
  if (languageOf(path)) return (await import("../../languages/syntax-errors.ts")).syntaxErrorsIn(path, text);
  if (!path.endsWith(".json")) return [];
  const errors: import("jsonc-parser").ParseError[] = [];
  (await import("jsonc-parser")).parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  return errors.map(({ offset }) => lineAt(text, offset));
}
