import { messageOf, UserError } from "../core/errors.ts";
import type { Verdict } from "../core/verdict.ts";
import { dispatch } from "../hooks/dispatch.ts";
import type { Host } from "../hooks/events.ts";
import { reposFor } from "../hooks/places.ts";
import { isAnsweredByTwin } from "../repo/deliveries.ts";
import type { Client } from "./client.ts";
import { malformed, readPayload } from "./payload.ts";

export interface Delivery {
  readonly text: string;
  /** The text as JSON; undefined where it is none. */
  readonly value: unknown;
  readonly host?: string;
  /** Which registration sent it, where there may be two. */
  readonly via?: string;
}

/** The client's answer to one payload, or undefined for silence. A fault becomes a message, never a silent pass. */
export async function answerHook({ text, value, host, via }: Delivery): Promise<object | undefined> {
  const fields = (typeof value === "object" && value ? value : {}) as Record<string, unknown>;
  const client = await clientFor(host === "claude" || host === "codex" ? host : detectHost(fields));
  let verdict: Verdict;
  try {
    if (host !== undefined && host !== "claude" && host !== "codex")
      throw new UserError(`--host is "${host}". Write claude or codex.`);
    if (value === undefined) throw malformed(`it is ${text.trim() ? "not valid JSON" : "empty"}`);
    const event = client.toEvent(readPayload(value));
    const repos = event ? reposFor(event) : [];
    if (!event || !repos[0] || (via && isAnsweredByTwin(repos[0], via, text))) return undefined;
    verdict = await dispatch(event, repos);
  } catch (error) {
    const message = `truegreen: ${messageOf(error).replace(/\.?$/, ".")} This event went unchecked.`;
    console.error(message);
    verdict = { tellUser: message, tellAgent: message };
  }
  return client.toAnswer(String(fields.hook_event_name), verdict);
}

function detectHost({ turn_id, tool_name, transcript_path }: Record<string, unknown>): Host {
  const hasCodexFields =
    turn_id !== undefined || tool_name === "apply_patch" || /rollout-[^/\\]*\.jsonl$/.test(String(transcript_path));
  return hasCodexFields || (process.env.PLUGIN_ROOT && !process.env.CLAUDE_PROJECT_DIR) ? "codex" : "claude";
}

async function clientFor(host: Host): Promise<Client> {
  return host === "codex" ? (await import("./codex/client.ts")).codex : (await import("./claude/client.ts")).claude;
}
