import { type AndOr, type Command, forEachChild, type If, parse, type Statement, type SyntaxNode } from "unbash";
import { lineAt } from "../core/text.ts";
import { constantStatus, passesFailureOn } from "./exit-status.ts";
import { knownWord, type Reach, type ShellCommand, type ShellWord } from "./model.ts";
import { readRedirects, readSimpleCommand, scriptRunBy } from "./simple-command.ts";
import { applyBuiltin, applyOptions, copyState, type ShellState } from "./state.ts";
import { expandWord, type WordScope } from "./words.ts";

export interface ShellOptions {
  /** Variables whose values are known, such as HOME. PWD is where the script starts. */
  readonly variables?: Readonly<Record<string, string>>;
  /** The shell's own flags, such as `-e` for a CI step. */
  readonly flags?: readonly string[];
}

/** What the surrounding script means for the node being read. */
interface Place
  extends Pick<ShellCommand, "runs" | "isFailureIgnored" | "isBackground" | "pipedFrom" | "statement" | "line"> {
  readonly source: string;
  readonly state: ShellState;
  readonly found: ShellCommand[];
  readonly depth: number;
  /** In a substitution or `bash -c`, whose commands keep the statement and line of the one that holds them. */
  readonly isEmbedded?: boolean;
  /** In the condition of an `if`, where the branches decide what a failure means. */
  readonly isCondition?: boolean;
}

const WAITS_FOR_STATUS = /\bwait\s+["$]/;
const MAX_DEPTH = 60;
const MAX_COMMANDS = 5000;

/** The simple commands of a script, in order, with those of subshells, substitutions, `eval` and `bash -c`. */
export function commandsIn(script: string, options: ShellOptions = {}): ShellCommand[] {
  const state: ShellState = {
    cwd: options.variables?.PWD ?? ".",
    previousCwd: undefined,
    variables: new Map(Object.entries(options.variables ?? {}).map(([name, value]) => [name, knownWord(value)])),
    exported: {},
    unset: [],
    stopsOnError: false,
    pipefail: false,
    hasExited: false,
  };
  const root = parse(script);
  applyOptions([...(options.flags ?? []), ...(root.shebang?.split(/\s+/) ?? [])], state);
  const found: ShellCommand[] = [];
  const start = { runs: "always", isFailureIgnored: false, isBackground: false, statement: "", line: 0 } as const;
  walk(root, { ...start, source: script, state, found, depth: 0 });
  return found;
}

function walk(node: SyntaxNode, outer: Place): void {
  if (outer.depth > MAX_DEPTH || outer.found.length > MAX_COMMANDS) return;
  const place = { ...outer, depth: outer.depth + 1 };
  if (node.type === "Script" || node.type === "CompoundList") walkList(node.commands, place);
  else if (node.type === "Command") walkCommand(node, place);
  else if (node.type === "AndOr") walkAndOr(node, place);
  else if (node.type === "If") walkIf(node, place);
  else if (node.type === "Subshell") walk(node.body, inSubshell(place));
  else if (node.type === "Redirected") {
    noteRedirects(readRedirects(node.redirects, scopeOf(place)).redirects, place);
    walk(node.command, place);
  } else if (node.type === "Function")
    walk(node.body, { ...inSubshell(narrow(place, "maybe")), isFailureIgnored: false });
  else if (node.type === "Pipeline") {
    const isNegated = !place.isCondition && node.prefixes.some(({ type }) => type === "Negation");
    node.commands.forEach((command, at) => {
      const isHidden = at < node.commands.length - 1 && !place.state.pipefail && !place.source.includes("PIPESTATUS");
      const pipedFrom = at > 0 ? place.found.at(-1) : place.pipedFrom;
      walk(command, ignoring({ ...inSubshell(place), pipedFrom }, isNegated || isHidden));
    });
  } else if (node.type === "For") {
    const values = node.wordlist?.flatMap((word) => expandWord(word, scopeOf(place))) ?? [];
    for (const value of values.length > 0 ? values : [{ text: `$${node.name.value}`, isKnown: false }]) {
      place.state.variables.set(node.name.value, value);
      walk(node.body, place);
    }
  } else {
    const inner = node.type === "While" || node.type === "Case" ? narrow(place, "maybe") : place;
    forEachChild(node, (child) => walk(child, inner));
  }
}

function walkList(statements: readonly Statement[], place: Place): void {
  statements.slice(0, MAX_COMMANDS).forEach((statement, at) => {
    const next = statements[at + 1];
    const checksItself = statement.command.type !== "Command" && passesFailureOn(statement);
    const isKept =
      !next || checksItself || (/\$\?|PIPESTATUS|^exit$/.test(textOf(next, place)) && keepsStatus(statements, at + 1));
    const isLost = statement.background ? !WAITS_FOR_STATUS.test(place.source) : !isKept && !place.state.stopsOnError;
    walk(statement.command, {
      ...ignoring(narrow(place, place.state.hasExited ? "never" : "always"), isLost),
      isBackground: place.isBackground || Boolean(statement.background),
      statement: place.isEmbedded ? place.statement : textOf(statement, place),
      line: place.isEmbedded ? place.line : lineAt(place.source, statement.pos),
    });
  });
}

/** `status=$?` counts only where the script goes on to exit with something other than 0. */
function keepsStatus(statements: readonly Statement[], from: number): boolean {
  const [first, ...rest] = statements.slice(from, from + 200);
  const isAssignment = first?.command.type === "Command" && !first.command.name;
  return isAssignment ? rest.some(passesFailureOn) : first !== undefined && passesFailureOn(first);
}

function walkAndOr({ commands, operators }: AndOr, place: Place): void {
  let runs: Reach = "always";
  commands.forEach((command, at) => {
    const rescues = commands.filter((_, index) => index > at && operators[index - 1] === "||");
    const isRetried = rescues.every((rescue) => textOf(rescue, place) === textOf(command, place));
    walk(command, ignoring(narrow(place, runs), !isRetried && !rescues.some(passesFailureOn)));
    const status = at === 0 ? constantStatus(textOf(command, place)) : undefined;
    const isTest = /^(?:\[|test |command -v|which )/.test(textOf(command, place));
    if (place.state.hasExited || status === (operators[at] === "||" ? "success" : "failure")) runs = "never";
    else if (runs === "always" && !status && (operators[at] === "||" || isTest)) runs = "maybe";
  });
}

function walkIf(node: If, place: Place): void {
  walk(node.clause, ignoring({ ...place, isCondition: true }, !passesFailureOn(node)));
  const status = constantStatus(textOf(node.clause, place));
  const reach = (when: typeof status): Reach => (status === undefined ? "maybe" : status === when ? "always" : "never");
  walk(node.then, narrow(place, reach("success")));
  for (const branch of node.elif) walk(branch, narrow(place, "maybe"));
  if (node.else) walk(node.else, narrow(place, reach("failure")));
}

function walkCommand(node: Command, place: Place): void {
  const { runs, isBackground, pipedFrom, statement, line, state } = place;
  const isFailureIgnored = place.isFailureIgnored || Boolean(state.isFailureTrapped);
  const simple = readSimpleCommand(node, state, scopeOf(place));
  const command = { ...simple, runs, isFailureIgnored, isBackground, pipedFrom, statement, line };
  const script = scriptRunBy(command);
  if (script === undefined) {
    place.found.push(command);
    if (runs !== "never") applyBuiltin(command, state);
    return;
  }
  noteRedirects(command.redirects, place);
  const inner = { ...copyState(state), exported: { ...command.env }, unset: [...command.unset] };
  if (command.program !== "eval") Object.assign(inner, { stopsOnError: false, pipefail: false });
  applyOptions(command.words, inner);
  walk(parse(script), { ...place, source: script, state: inner, isEmbedded: true });
}

/** The redirects of a group or an inner shell belong to none of its commands, so a command named `{` carries them. */
function noteRedirects(redirects: ShellCommand["redirects"], place: Place): void {
  if (redirects.length === 0) return;
  const { runs, isBackground, statement, line, state } = place;
  const group = { program: "{", programPath: "{", words: [], args: [], wrappers: [], env: {}, unset: [] };
  place.found.push({
    ...group,
    redirects,
    cwd: state.cwd,
    runs,
    isFailureIgnored: true,
    isBackground,
    statement,
    line,
  });
}

function scopeOf(place: Place): WordScope {
  const { cwd, variables } = place.state;
  return {
    valueOf: (name: string): ShellWord | undefined =>
      name === "PWD" ? (cwd === undefined ? undefined : knownWord(cwd)) : variables.get(name),
    substitute: (script): ShellCommand | undefined => {
      if (!script) return undefined;
      walk(script, { ...inSubshell(place), source: script.source ?? place.source, isEmbedded: true });
      return place.found.at(-1);
    },
  };
}

function inSubshell(place: Place): Place {
  return { ...place, state: copyState(place.state) };
}

function narrow(place: Place, runs: Reach): Place {
  return runs === "always" || place.runs === "never" ? place : { ...place, runs };
}

function ignoring(place: Place, isIgnored: boolean): Place {
  return isIgnored ? { ...place, isFailureIgnored: true } : place;
}

function textOf(node: SyntaxNode, place: Place): string {
  return place.source.slice(node.pos, node.end);
}
