import { readSync, writeSync } from "node:fs";
import { isReadOnlyCall } from "../clients/read-only-tools.ts";
import { loadBundle } from "../core/code-cache.ts";
import { codeOf, messageOf } from "../core/errors.ts";

/** `truegreen hook`. It bypasses the command parser and Node's streams, because every tool call pays for its start. */
export async function runHook(args: readonly string[]): Promise<void> {
  try {
    const text = readInput();
    const value = parseOrUndefined(text);
    if (isReadOnlyCall(value)) return;
    const hook = loadBundle<typeof import("../clients/answer.ts")>("hook", profileOf(value));
    const answer = await hook.exports.answerHook({
      text,
      value,
      host: flagValue(args, "--host"),
      via: flagValue(args, "--via"),
      print,
    });
    if (answer) print(answer);
    hook.save(answer ? "answer" : "silence");
  } catch (error) {
    print({ systemMessage: `truegreen could not start, so this event went unchecked: ${messageOf(error)}` });
  }
}

/** Payloads of one profile run much the same code. A command, unlike an edit, needs the shell parser. */
function profileOf(value: unknown): string {
  const { hook_event_name: event, tool_name: tool } = (value ?? {}) as Record<string, unknown>;
  if (tool === undefined) return "turn";
  return `${/^(?:Pre|Before)/.test(String(event)) ? "before" : "after"}-${/bash|shell/i.test(String(tool)) ? "command" : "edit"}`;
}

function flagValue(args: readonly string[], flag: string): string | undefined {
  const at = args.indexOf(flag);
  return at === -1 ? args.find((arg) => arg.startsWith(`${flag}=`))?.slice(flag.length + 1) : (args[at + 1] ?? "");
}

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

function readInput(): string {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    const length = whenReady(() => readSync(0, chunk));
    if (length === 0) return Buffer.concat(chunks).toString();
    chunks.push(chunk.subarray(0, length));
  }
}

function print(answer: object): void {
  const bytes = Buffer.from(`${JSON.stringify(answer)}\n`);
  for (let written = 0; written < bytes.length; ) {
    const length = whenReady(() => writeSync(1, bytes, written));
    if (length === 0) return;
    written += length;
  }
}

/** Retries while a non-blocking pipe is not ready. Gives 0 once it is closed. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === "EOF" || codeOf(error) === "EPIPE") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
