import type { Config } from "../../core/config/schema.ts";
import { oneLine, plural } from "../../core/text.ts";
import type { Change } from "../../core/tree.ts";
import { without } from "../../gates/added-matches.ts";
import type { Repo } from "../../repo/locate.ts";
import { openStore, statePath } from "../../repo/state.ts";
import { isPaused } from "../../state/pause.ts";
import { filesFor, newSyntaxErrors } from "./needed.ts";
import type { Problem } from "./new-diagnostics.ts";

/** What the agent has been told, so that it hears each thing once. */
interface Told {
  readonly turnId: string;
  /** By verifier and file: the keys of the problems that still stand. The verifier "" is the parser. */
  readonly problems: Record<string, Record<string, readonly string[]>>;
  /** The verifiers that are left to Stop for the rest of the turn. */
  readonly dropped: readonly string[];
}

const TIME_LIMIT_MS = 5000;
const MAX_LINES = 6;

/**
 * What to tell the agent of the files that a tool has just written: what no longer parses, and what the `atEdit`
 * verifiers newly report. `change` goes from the baseline to the working tree, over those files.
 */
export async function checkAtEdit(
  repo: Repo,
  config: Config,
  change: Change,
  turnId = "",
  timeLimitMs = TIME_LIMIT_MS,
): Promise<string | undefined> {
  const broken = await newSyntaxErrors(config, change);
  // A linter would only say the same.
  const parsed = { ...change, paths: change.paths.filter((path) => !broken.some(({ file }) => file === path)) };
  const verifiers = config.verifiers.filter((verifier) => filesFor(verifier, config, parsed).length > 0);
  if (broken.length + verifiers.length === 0) return undefined;

  const store = openStore<Told>(statePath(repo, "at-edit.json"), 1);
  const stored = store.read();
  const { problems: told, dropped } = stored?.turnId === turnId ? stored : { problems: {}, dropped: [] };
  const next = { turnId, problems: { ...told } as Told["problems"], dropped: [...dropped] as string[] };
  const untold = <T extends { file: string }>(
    name: string,
    files: readonly string[],
    all: readonly T[],
    key: (one: T) => string,
  ): T[] => {
    const before = files.flatMap((file) => next.problems[name]?.[file] ?? []);
    const standing = files.map((file) => [file, all.filter((one) => one.file === file).map(key)]);
    next.problems[name] = { ...next.problems[name], ...Object.fromEntries(standing) };
    return without<T | string>(all, before, (one) => (typeof one === "string" ? one : key(one))) as T[];
  };

  const lines = untold("", change.paths, broken, ({ file, line }) => `${file}:${line}`).map(
    ({ file, line }) => `truegreen: ${oneLine(file)} no longer parses (line ${line}).`,
  );
  const deadline = Date.now() + timeLimitMs;
  for (const verifier of isPaused(repo) ? [] : verifiers.filter(({ name }) => !next.dropped.includes(name))) {
    const { keyOf, newProblems } = await import("./new-diagnostics.ts");
    const paths = filesFor(verifier, config, parsed);
    const result = await newProblems(verifier, { repo, config, change: { ...change, paths }, deadline });
    const name = oneLine(verifier.name, 60);
    if ("fault" in result) {
      next.dropped.push(verifier.name);
      lines.push(`truegreen: ${name} ${result.fault}, so it is left to Stop for this turn.`);
    } else lines.push(...problemLines(name, untold(verifier.name, paths, result.problems, keyOf)));
  }
  store.write(next);
  return lines.join("\n") || undefined;
}

function problemLines(name: string, problems: readonly Problem[]): string[] {
  if (problems.length === 0) return [];
  const shown = problems.slice(0, MAX_LINES).map(({ file, line, code, message }) => {
    const place = line > 0 ? `${oneLine(file)}:${line}  ` : "";
    return `  ${place}${oneLine(message, 160)}${code ? ` (${oneLine(code, 60)})` : ""}`;
  });
  const more = problems.length - shown.length;
  return [
    `truegreen: ${name} reports ${plural(problems.length, "new problem")}. Work in progress may wait until you stop.`,
    ...shown,
    ...(more > 0 ? [`  and ${more} more`] : []),
  ];
}
