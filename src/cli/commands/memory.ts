import type { Command } from "commander";
import { UserError } from "../../core/errors.ts";
import { oneLine, plural } from "../../core/text.ts";
import { requireRepo } from "../../repo/locate.ts";
import { redactSecrets } from "../../verify/run/secrets.ts";
import { describeFix, readMemory, updateMemory } from "../../workflow/memory/memory.ts";
import { type Outcome, withAction } from "../outcome.ts";

const SESSIONS_SHOWN = 10;

export function addMemory(program: Command): void {
  const memory = program.command("memory").description("show what fixed earlier failures");
  const listing = memory
    .command("list", { isDefault: true })
    .description("list the learned fixes and the debug sessions")
    .argument("[text]", "only fixes that hold this text");
  withAction(listing, list);
  const noting = memory
    .command("note")
    .description("explain a fix, for the next time that its failure comes")
    .argument("<text>", "the cause and the cure, in a sentence")
    .option("--id <id>", "the fix to explain, instead of those learned last");
  withAction(noting, note);
  withAction(memory.command("clear").description("forget all fixes and sessions"), clear);
}

function list(_: object, text: string | undefined): Outcome {
  const memory = readMemory(requireRepo());
  const patterns = memory.patterns
    .filter((one) => `${one.test} ${one.message} ${describeFix(one)}`.toLowerCase().includes(text?.toLowerCase() ?? ""))
    .toReversed();
  const sessions = memory.sessions
    .toReversed()
    .map(({ verifier, startedAt, endedAt, redCounts }) => ({ verifier, startedAt, endedAt, redCounts }));
  const lines = [
    `${plural(patterns.length, "learned fix", "learned fixes")}, ${plural(sessions.length, "debug session")}.`,
    ...patterns.flatMap((one) => [
      oneLine(`${one.signature} "${one.test}": ${one.message}`, 200),
      `  ${oneLine(describeFix(one), 500)}`,
    ]),
    ...sessions.slice(0, text ? 0 : SESSIONS_SHOWN).map(({ verifier, startedAt, endedAt, redCounts }) => {
      return oneLine(`${startedAt} ${verifier}: ${redCounts.join(" → ")} red${endedAt ? "" : ", still open"}`, 200);
    }),
  ];
  return { exitCode: 0, text: lines.join("\n"), json: { patterns, sessions } };
}

function note({ id }: { id?: string }, text: string): Outcome {
  const repo = requireRepo();
  const { patterns } = readMemory(repo);
  const chosen = patterns
    .filter((one) => (id ? one.signature === id : one.fixedAt === patterns.at(-1)?.fixedAt))
    .map(({ signature }) => signature);
  if (chosen.length === 0) {
    throw new UserError(
      id
        ? `No fix has the id "${id}". "truegreen memory list" shows them.`
        : 'No fix has been learned yet. Run "truegreen verify" after the fix, then add the note.',
    );
  }
  const words = oneLine(redactSecrets(text), 300);
  updateMemory(repo, (memory) => ({
    ...memory,
    patterns: memory.patterns.map((one) => (chosen.includes(one.signature) ? { ...one, note: words } : one)),
  }));
  return { exitCode: 0, text: `Noted on ${chosen.join(", ")}.`, json: { noted: chosen } };
}

function clear(): Outcome {
  updateMemory(requireRepo(), () => ({ sessions: [], patterns: [] }));
  return { exitCode: 0, text: "The debug memory is empty.", json: { cleared: true } };
}
