import { objectOf } from "../core/data.ts";
import { messageOf } from "../core/errors.ts";
import type { Verdict } from "../core/verdict.ts";
import { dispatch } from "../hooks/dispatch.ts";
import { reposFor } from "../hooks/places.ts";
import { isAnsweredByTwin } from "../repo/deliveries.ts";
import { findRepo } from "../repo/locate.ts";
import type { ClientManifest } from "./manifest.ts";
import { isNewUnknownSession, takeNotes, withNotes } from "./notes.ts";
import { type Fields, malformed, readPayload } from "./payload.ts";
import type { Protocol } from "./protocol.ts";
import { CLIENTS, clientOf } from "./registry.ts";

/** The other clients read this line from their hooks files. */
const STOP_STATUS = "truegreen is verifying the change";
const STATUS_DELAY_MS = 2000;

/** One call of `truegreen hook`. */
export interface Delivery {
  readonly text: string;
  /** The text as JSON; undefined where it is none. */
  readonly value: unknown;
  readonly host?: string;
  /** Which registration sent it, where there may be several. */
  readonly via?: string;
  /** Writes a line to the client at once, ahead of the answer. */
  print(line: object): void;
}

/** The client's answer to one payload, or undefined for silence. A fault becomes a message, never a silent pass. */
export async function answerHook(delivery: Delivery): Promise<object | undefined> {
  const fields = objectOf(delivery.value);
  const client = senderOf(fields, delivery);
  if (!client) return answerUnknownClient(fields);
  // A client's folder is found by its id, so that the registry stays light enough for the entry point.
  const { protocol }: { protocol: Protocol } = await import(`./${client.id}/protocol.ts`);
  const verdict = await decide(client, protocol, delivery).catch((error: unknown): Verdict => {
    const message = `truegreen: ${messageOf(error).replace(/\.?$/, ".")} This event went unchecked.`;
    console.error(message);
    return { tellUser: message, tellAgent: message };
  });
  if (verdict.tellUser && protocol.toProgressLine) delivery.print(protocol.toProgressLine(verdict.tellUser, false));
  return protocol.toAnswer(String(fields.hook_event_name), verdict);
}

function senderOf(fields: Fields, { host, via }: Delivery): ClientManifest | undefined {
  const named = CLIENTS.find(({ id }) => id === host);
  if (named && !(via && named.isReadByOthers)) return named;
  return CLIENTS.findLast((client) => client.isSender(fields, process.env));
}

async function decide(client: ClientManifest, protocol: Protocol, delivery: Delivery): Promise<Verdict> {
  const { text, value, host, via } = delivery;
  if (host !== undefined) clientOf(host);
  if (value === undefined) throw malformed(`it is ${text.trim() ? "not valid JSON" : "empty"}`);
  const fields = objectOf(value);
  if (fields !== value) throw malformed("it is not a JSON object");
  const payload = readPayload(protocol.translate?.(fields) ?? fields);
  const reported = protocol.toEvent(payload);
  const repos = reported ? await reposFor(reported) : [];
  const [repo] = repos;
  if (!reported || !repo || (via && isAnsweredByTwin(repo, `${via} ${host}`, text))) return {};
  const exchange = { client, protocol, payload, repo };
  const event = withNotes(reported, exchange);
  const status = event.type === "stop" && protocol.toProgressLine?.(STOP_STATUS, true);
  const timer = status ? setTimeout(() => delivery.print(status), STATUS_DELAY_MS) : undefined;
  const verdict = await dispatch(event, repos).finally(() => clearTimeout(timer));
  return takeNotes(event, verdict, exchange);
}

/** Its tools and answers mean other things than a known client's, so anything but a pass could lock its user out. */
function answerUnknownClient({ cwd, session_id, sessionId, conversation_id }: Fields): object | undefined {
  const repo = findRepo(typeof cwd === "string" && cwd ? cwd : process.cwd());
  if (!repo || !isNewUnknownSession(repo, String(session_id ?? sessionId ?? conversation_id))) return undefined;
  const known = CLIENTS.map(({ title }) => title).join(", ");
  return {
    systemMessage: `truegreen does not know this client, so it checks nothing in this session. It knows ${known}. Run "truegreen check" and "truegreen gate" yourself.`,
  };
}
