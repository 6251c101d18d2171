import { readSync, writeSync } from "node:fs";
import { isReadOnlyCall } from "../clients/read-only-tools.ts";
import { codeOf, messageOf } from "../core/errors.ts";
import { loadBundle } from "./code-cache.ts";

const LANGUAGES = ["ts", "tsx", "js", "py", "go", "rs", "rb", "java"];

/** `truegreen hook`. It bypasses the command parser and Node's streams, because every tool call pays for its start. */
export async function runHook(args: readonly string[]): Promise<void> {
  try {
    const text = readInput();
    const value = parseOrUndefined(text);
    if (isReadOnlyCall(value)) return;
    const engine = loadBundle<typeof import("../clients/answer.ts")>("hook", profileOf(value));
    const answer = await engine.exports.answerHook({
      text,
      value,
      host: flagValue(args, "--host"),
      via: flagValue(args, "--via"),
      print,
    });
    if (answer) print(answer);
    engine.save(answer ? "answer" : "silence");
  } catch (error) {
    print({ systemMessage: `truegreen could not start, so this event went unchecked: ${messageOf(error)}` });
  }
}

/** Events of one profile run much the same code. */
function profileOf(value: unknown): string {
  const { hook_event_name: event, tool_input: input } = (value ?? {}) as Record<string, unknown>;
  const { file_path: file, path, command } = (input ?? {}) as Record<string, unknown>;
  const moment = /^(?:Pre|Before)Tool/.test(String(event))
    ? "before"
    : /^(?:Post|After)Tool/.test(String(event))
      ? "after"
      : "turn";
  const target = file ?? path ?? /^\*\*\* \w+ File: (.*)/m.exec(String(command ?? input))?.[1];
  if (typeof target !== "string") return moment;
  const language = LANGUAGES.find((extension) => target.trimEnd().endsWith(`.${extension}`)) ?? "other";
  const name = target.slice(target.lastIndexOf("/") + 1).toLowerCase();
  return `${moment}-${language}${name.includes("test") || name.includes("spec") ? "-test" : ""}`;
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
