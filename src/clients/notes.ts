import { codeOf } from "../core/errors.ts";
import { joinTexts, type Verdict } from "../core/verdict.ts";
import type { HookEvent, Origin } from "../hooks/events.ts";
import { NO_ACTIVITY, peekActivity } from "../repo/baseline/activity.ts";
import type { Repo } from "../repo/locate.ts";
import { CorruptState, openStore, type Store, statePath } from "../repo/state.ts";
import { isRunning, otherLiveTurns } from "../state/turns.ts";
import type { ClientManifest } from "./manifest.ts";
import { inputField, type Payload } from "./payload.ts";
import type { Protocol } from "./protocol.ts";
import { CLIENTS } from "./registry.ts";

/** Something that a later event needs to know, because its own payload will not say it. */
interface Note {
  readonly kind:
    | "scheduled" // A prompt that the agent scheduled.
    | "nested" // A shell command with which the agent started a client.
    | "hold" // The reason of a held Stop, which comes back as a prompt.
    | "reply" // The reply that was held, which comes again ahead of the next one.
    | "context" // Text for the agent that waits for the end of its tool call.
    | "unknown-client"; // A session that has been told that its client is not supported.
  readonly key?: string;
  readonly text: string;
}

/** One event, and who sent it. */
export interface Exchange {
  readonly client: ClientManifest;
  readonly protocol: Protocol;
  readonly payload: Payload;
  readonly repo: Repo;
}

const MAX_NOTES = 200;
const MAX_LETTERS = 2000;
const STARTS_CLIENT = new RegExp(`(?:^|[\\s;&|(/])(?:${CLIENTS.flatMap(({ programs }) => programs).join("|")})\\s`);

/** Corrects an event by what earlier ones noted. */
export function withNotes(event: HookEvent, { protocol, payload, repo }: Exchange): HookEvent {
  if (event.type === "stop" && event.isRepeat && protocol.echoesHolds) {
    const held = take(repo, "reply", event.sessionId);
    const isCumulative = held && event.finalMessage.startsWith(`${held}\n`);
    return isCumulative ? { ...event, finalMessage: event.finalMessage.slice(held.length + 1) } : event;
  }
  if (event.type === "command" && isWrittenByAgent(payload.prompt ?? "", event, repo))
    return { ...event, isFromPerson: false };
  if (event.type !== "prompt" || event.isNotice) return event;
  const hold = protocol.echoesHolds && take(repo, "hold", event.sessionId);
  const isNotice = Boolean(hold && letters(event.prompt).startsWith(hold));
  return isNotice || isWrittenByAgent(event.prompt, event, repo)
    ? { ...event, isNotice, isFromPerson: false, canApprove: false }
    : event;
}

/** Notes what later events will need of this one, and gives the verdict to send. */
export function takeNotes(event: HookEvent, verdict: Verdict, exchange: Exchange): Verdict {
  const { client, protocol, payload, repo } = exchange;
  if (event.type === "stop" && verdict.block && protocol.echoesHolds) {
    const key = event.sessionId;
    const reply = payload.last_assistant_message ?? "";
    add(repo, { kind: "hold", key, text: letters(verdict.block).slice(0, 200) }, { kind: "reply", key, text: reply });
  }
  if (event.type === "after-tool" && protocol.dropsContextBeforeTool) {
    return { ...verdict, tellAgent: joinTexts([take(repo, "context", event.tool.id), verdict.tellAgent]) };
  }
  if (event.type !== "before-tool" || verdict.block) return verdict;
  const { tool } = event;
  if (client.schedulingTools.includes(payload.tool_name ?? ""))
    add(repo, { kind: "scheduled", text: letters(String(inputField(payload, "prompt") ?? "")) });
  if (tool.kind === "shell" && STARTS_CLIENT.test(tool.command))
    add(repo, { kind: "nested", key: tool.id, text: letters(tool.command) });
  if (verdict.tellAgent && protocol.dropsContextBeforeTool)
    add(repo, { kind: "context", key: tool.id, text: verdict.tellAgent });
  return verdict;
}

/** True the first time that it is asked of a session. */
export function isNewUnknownSession(repo: Repo, key: string): boolean {
  if (read(repo).some((note) => note.kind === "unknown-client" && note.key === key)) return false;
  add(repo, { kind: "unknown-client", key, text: "" });
  return true;
}

function isWrittenByAgent(prompt: string, { isHeadless, sessionId }: Origin, repo: Repo): boolean {
  const words = letters(prompt);
  return read(repo).some(({ kind, key, text }) =>
    // A client may wrap a scheduled prompt in words of its own.
    kind === "scheduled"
      ? words === text || (text.length > 20 && words.includes(text))
      : kind === "nested" && isHeadless && (text.includes(words.slice(0, 200)) || isToolRunning(repo, key, sessionId)),
  );
}

/** A prompt from a file or a pipe does not show in the command that started its client. */
function isToolRunning(repo: Repo, toolId: string | undefined, innerSessionId: string): boolean {
  const activity = peekActivity(repo) ?? NO_ACTIVITY;
  return otherLiveTurns(activity, innerSessionId).some(({ sessionId }) =>
    activity.runs.some((run) => run.id === toolId && run.sessionId === sessionId && isRunning(run)),
  );
}

/** A text without the quotes, spaces and marks that a shell or a client may change. */
function letters(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z0-9\u00c0-\uffff]/g, "")
    .slice(0, MAX_LETTERS);
}

function add(repo: Repo, ...added: Note[]): void {
  const isReplaced = (note: Note): boolean =>
    added.some(({ kind, key, text }) => kind === note.kind && (key ?? text) === (note.key ?? note.text));
  change(repo, (notes) => [...notes.filter((note) => !isReplaced(note)), ...added].slice(-MAX_NOTES));
}

function take(repo: Repo, kind: Note["kind"], key: string): string | undefined {
  const isWanted = (note: Note): boolean => note.kind === kind && note.key === key;
  const found = read(repo).find(isWanted);
  if (found) change(repo, (notes) => notes.filter((note) => !isWanted(note)));
  return found?.text;
}

function change(repo: Repo, edit: (notes: readonly Note[]) => Note[]): void {
  // Sets a corrupt file aside first.
  read(repo);
  try {
    store(repo).update((stored) => ({ notes: edit(stored?.notes ?? []) }));
  } catch (error) {
    // A disk that cannot be written is reported by the hooks, and must not cost their verdict.
    if (!codeOf(error)) throw error;
  }
}

function read(repo: Repo): readonly Note[] {
  try {
    return store(repo).read()?.notes ?? [];
  } catch (error) {
    if (error instanceof CorruptState) return [];
    throw error;
  }
}

function store(repo: Repo): Store<{ notes: Note[] }> {
  return openStore(statePath(repo, "client-notes.json"), 1, ({ notes }) => Array.isArray(notes));
}
