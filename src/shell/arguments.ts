import type { ShellWord } from "./model.ts";

export interface Arguments {
  /** Each flag by itself (`-rf` is `-r` and `-f`), with its value or "". */
  readonly flags: ReadonlyMap<string, string>;
  readonly operands: readonly ShellWord[];
  /** Whether any of the space-separated flags is there. */
  has(names: string): boolean;
}

/** Splits arguments as getopt does. `valueFlags` names, space-separated, the flags that take a value. */
export function splitArguments(args: readonly ShellWord[], valueFlags = ""): Arguments {
  const takesValue = new Set(valueFlags.split(" "));
  const flags = new Map<string, string>();
  const operands: ShellWord[] = [];
  const queue = [...args];
  for (let word = queue.shift(); word; word = queue.shift()) {
    const { text } = word;
    if (text === "--") operands.push(...queue.splice(0));
    else if (!/^-./.test(text)) operands.push(word);
    else if (text.startsWith("--")) {
      const [name = "", ...value] = text.split("=");
      flags.set(name, value.length === 0 && takesValue.has(name) ? (queue.shift()?.text ?? "") : value.join("="));
    } else {
      for (let at = 1; at < text.length; at++) {
        const name = `-${text[at]}`;
        flags.set(name, takesValue.has(name) ? text.slice(at + 1) || (queue.shift()?.text ?? "") : "");
        if (takesValue.has(name)) break;
      }
    }
  }
  return { flags, operands, has: (names: string): boolean => names.split(" ").some((name) => flags.has(name)) };
}
