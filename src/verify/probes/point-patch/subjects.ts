import { UserError } from "../../../core/errors.ts";
import type { Change } from "../../../core/tree.ts";
import { importedFiles } from "../../../languages/imports.ts";
import { type Declaration, fingerprintOf } from "../../../languages/outline.ts";
import { parseSource, type SyntaxNode } from "../../../languages/parse.ts";
import { type Dialect, findKinds, startOf, type Watch } from "../../../languages/point-patch.ts";
import { languageOf } from "../../../languages/registry.ts";
import { declarationsNamed, readTarget, type Target } from "../targets.ts";
import { type Evidence, evidenceOf } from "./literals.ts";
import { hasChanged, type Module, oldParts, reachedBy, readModule } from "./versions.ts";

/** A function to probe, or the reason why it cannot be. */
export type Subject = Target & { readonly line: number } & ({ readonly obstacle: string } | Watchable);

export interface Watchable {
  readonly dialect: Dialect;
  /** The text that the watch's offsets refer to. */
  readonly text: string;
  readonly watch: Omit<Watch, "id">;
  readonly evidence: Evidence;
  /** The new version's body names no variable, as in `return 42`. */
  readonly isConstant: boolean;
}

/** The functions that a target names or, for a whole file, those whose code or tables changed. */
export function subjectsOf(change: Change, { path, symbol }: Target, dialect: Dialect | undefined): Subject[] {
  const written = readTarget(change.after, path);
  if (!languageOf(path))
    throw new UserError(`${path} is not source. Point patch reads Python, JavaScript and TypeScript.`);
  if (!dialect)
    return [{ path, symbol, line: 1, obstacle: "Point patch reads only Python, JavaScript and TypeScript." }];
  const before = readModule(path, change.before.read(path) ?? "", dialect);
  const after = readModule(path, written, dialect);
  const oldOf = (now: Declaration): Declaration | undefined => {
    const namesakes = (module: Module): Declaration[] =>
      module.functions.filter((one) => one.qualifiedName === now.qualifiedName);
    return namesakes(before)[namesakes(after).indexOf(now)] ?? namesakes(before).at(-1);
  };
  const isChanged = (now: Declaration): boolean => {
    const was = oldOf(now);
    const isChangedTable = (name: string): boolean =>
      !after.functions.some((one) => one.qualifiedName.split(".")[0] === name) &&
      after.named(name).some(({ isImport }) => !isImport) &&
      hasChanged(name, before, after);
    const mentions = (): string[] => findKinds(now.node, dialect.identifiers).map((name) => name.text());
    return (
      was !== undefined && (fingerprintOf(was.node) !== fingerprintOf(now.node) || mentions().some(isChangedTable))
    );
  };
  const subjectOf = (now: Declaration): Subject => {
    const [place, was] = [{ path, symbol: now.qualifiedName, line: now.line }, oldOf(now)];
    if (!was) return { ...place, obstacle: "It has no old version to compare with." };
    const obstacle = dialect.obstacle(now) ?? dialect.obstacle(was) ?? impurityOf([now, was], dialect);
    if (obstacle) return { ...place, obstacle: `It cannot be probed, because ${obstacle}.` };
    const newCode = [...codeOf(after, now), ...addedModules(change, path)];
    const evidence = evidenceOf(codeOf(before, was), newCode, dialect);
    const watch = { now, was, ...oldParts(was, before, after) };
    return { ...place, dialect, text: after.text, watch, evidence, isConstant: isConstant(now) };
  };
  if (!symbol) return after.functions.filter(isChanged).map(subjectOf);

  const named = declarationsNamed(path, after.text, symbol.replace(/(^|\.)#/, "$1$"));
  const isNamed = (now: Declaration): boolean =>
    named.some(
      (one) =>
        one === now ||
        (one.kind === "class" && now.qualifiedName.startsWith(`${one.qualifiedName}.`) && isChanged(now)),
    );
  const functions = after.functions.filter(isNamed);
  const obstacle = "It is not a function or method at the top of its module. Probe the one that uses it.";
  return functions.length > 0 ? functions.map(subjectOf) : [{ path, symbol, line: named[0]?.line ?? 1, obstacle }];
}

function impurityOf(versions: readonly Declaration[], dialect: Dialect): string | undefined {
  const code = versions.map(({ node }) => node.text().replace(/^\s*(?:#|\/\/|\*).*/gm, "")).join("\n");
  const [, source] = dialect.impurities.find(([pattern]) => pattern.test(code)) ?? [];
  return source && `it is impure: it uses ${source}`;
}

function isConstant({ node }: Declaration): boolean {
  const bodyOf = (part: SyntaxNode): SyntaxNode | undefined =>
    part.field("body") ?? part.children().map(bodyOf).find(Boolean);
  const variable = /^(?:identifier|shorthand_property_identifier|this)$/;
  const namesVariable = (part: SyntaxNode): boolean =>
    variable.test(String(part.kind())) || part.children().some(namesVariable);
  return !namesVariable(bodyOf(node) ?? node);
}

/** The code that a function can run, without the methods beside it that it never names. */
function codeOf(module: Module, subject: Declaration): SyntaxNode[] {
  const text = subject.node.text();
  const unused = module.functions.filter(
    (other) => other !== subject && other.kind === "method" && !text.includes(other.name),
  );
  const starts = new Set(unused.map(({ node }) => startOf(node)));
  const holdsUnused = (node: SyntaxNode): boolean => {
    const { start, end } = node.range();
    return [...starts].some((at) => at > start.index && at < end.index);
  };
  const partsOf = (node: SyntaxNode): SyntaxNode[] => {
    if (holdsUnused(node)) return node.children().flatMap(partsOf);
    return starts.has(startOf(node)) ? [] : [node];
  };
  return reachedBy(module, subject).flatMap(({ node, isImport }) => (isImport ? [] : partsOf(node)));
}

/** A table of answers may sit in a file of its own. */
function addedModules({ before, after, paths }: Change, path: string): SyntaxNode[] {
  return importedFiles(after, path)
    .filter((file) => paths.includes(file) && !before.has(file))
    .flatMap(
      (file) =>
        parseSource(
          file.endsWith(".json") ? path : file,
          `${file.endsWith(".json") ? "table = " : ""}${after.read(file)}`,
        ) ?? [],
    );
}
