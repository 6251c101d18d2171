import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Machine } from "./machine.ts";
import type { Script } from "./script.ts";

/** What a driver shares with the session. The session replaces `script` and empties the lists at each prompt. */
export interface Stage {
  root: string;
  /** Where the client starts. */
  cwd: string;
  machine: Machine;
  args: string[];
  script: Script;
  toldUser: string[];
  dialogs: string[];
  answer: "yes" | "no";
  /** In a terminal, the text that shows when the turn is over. */
  until: string;
  /** An error in a step, or in the driver. */
  fail(error: unknown): void;
}

export interface Driver {
  /** Types a prompt and waits until the turn is over. */
  prompt(text: string): Promise<void>;
  close(): Promise<void>;
}

/** A model API on loopback. `reply` turns a request's body into server-sent events. */
export async function serveModel(stage: Stage, path: string, reply: (body) => object[]) {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.method !== "POST" || !request.url?.split("?")[0].endsWith(path))
      return response.writeHead(404).end("{}");
    if (process.env.TRUEGREEN_TEST_DUMP) appendFileSync(process.env.TRUEGREEN_TEST_DUMP, `${body}\n`);
    try {
      const events = reply(JSON.parse(body)).map(
        (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
      );
      response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
    } catch (error) {
      stage.fail(error);
      response.writeHead(400).end("{}");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

/** The text of a message's content, in any of the APIs. */
export function textOf(content): string {
  if (typeof content === "string") return `${content}\n`;
  return (content ?? []).map((part) => textOf(part.text ?? part.content)).join("");
}
