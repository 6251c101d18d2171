import { createInterface } from "node:readline";
import { version } from "../../../package.json";
import { UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";

export interface CodexServer {
  call<T>(method: string, params: object): Promise<T>;
  close(): Promise<void>;
}

interface Message {
  readonly id?: number;
  readonly method?: string;
  readonly params?: unknown;
  readonly result?: unknown;
  readonly error?: { readonly message: string };
}

interface ServerOptions {
  readonly cwd: string;
  /** Replaces the whole environment. */
  readonly env?: NodeJS.ProcessEnv;
  readonly args?: readonly string[];
  readonly timeoutMs?: number;
  onNotice?(method: string, params: unknown): void;
}

/** Starts `codex app-server`, the only place where Codex tells which hooks it would run. */
export async function startCodexServer(options: ServerOptions): Promise<CodexServer> {
  const { execa } = await import("execa");
  const { cwd, env, args = [], timeoutMs = 60_000 } = options;
  const settings = { cwd, env, extendEnv: !env, timeout: timeoutMs, reject: false };
  const child = execa("codex", [...args, "app-server"], settings);
  const waiting = new Map<number, (answer: Message) => void>();
  const ended = child.then(({ stderr, shortMessage }): Message => {
    return { error: { message: shortMessage ?? (stderr || "it ended") } };
  });
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!line.startsWith("{")) return;
    const message = JSON.parse(line) as Message;
    if (message.method) options.onNotice?.(message.method, message.params);
    else waiting.get(message.id ?? -1)?.(message);
  });

  const send = (message: Message): boolean => child.stdin.write(`${JSON.stringify(message)}\n`);
  const call = async <T>(method: string, params: object): Promise<T> => {
    const id = waiting.size;
    const answered = new Promise<Message>((resolve) => waiting.set(id, resolve));
    send({ id, method, params });
    const { result, error } = await Promise.race([answered, ended]);
    if (!error) return result as T;
    child.stdin.end();
    throw new UserError(`Codex did not answer ${method}: ${oneLine(error.message, 400)}`);
  };
  const close = async (): Promise<void> => {
    child.stdin.end();
    await ended;
  };

  await call("initialize", { clientInfo: { name: "truegreen", version } });
  send({ method: "initialized" });
  return { call, close };
}
