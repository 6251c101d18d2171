import { type ShellCommand, type ShellWord, textsOf } from "../../../shell/model.ts";
import { type Content, type Disk, UNKNOWN } from "./disk.ts";
import { pathsOf } from "./operands.ts";

/** What a command prints, where its words alone say so. */
export function outputOf(command: ShellCommand, disk: Disk): () => Content {
  const { program, args, cwd } = command;
  if (program === "tee" || (program === "cat" && args.length === 0)) return inputOf(command, disk);
  if (args.some(({ isKnown, glob }) => !isKnown || glob)) return UNKNOWN;
  if (program === "cat") {
    if (args.some(({ text }) => text.startsWith("-"))) return UNKNOWN;
    const contentOf = (word: ShellWord): (() => Content) => {
      const [path] = pathsOf(word, cwd, disk);
      return path === undefined ? UNKNOWN : disk.contentOf(path);
    };
    return concatenated(args.map(contentOf));
  }
  return textContent(printedText(program, textsOf(args)));
}

export function inputOf({ input, pipedFrom }: ShellCommand, disk: Disk): () => Content {
  if (input) return textContent(input.isKnown ? input.text : undefined);
  return pipedFrom ? outputOf(pipedFrom, disk) : UNKNOWN;
}

/** A deleted file counts as empty. */
export function concatenated(parts: readonly (() => Content)[]): () => Content {
  return (): Content => {
    const contents = parts.map((part) => part());
    return contents.includes(undefined) ? undefined : Buffer.concat(contents.flatMap((content) => content ?? []));
  };
}

export function textContent(text: string | undefined): () => Content {
  return text === undefined ? UNKNOWN : (): Content => Buffer.from(text);
}

function printedText(program: string, words: readonly string[]): string | undefined {
  if (program === "" || program === ":" || program === "true") return "";
  const [first = "", ...rest] = words;
  if (program === "echo") {
    if (first === "-e") return unescaped(`${rest.join(" ")}\n`);
    if (/^-[neE]{2,}$/.test(first)) return undefined;
    return first === "-n" ? rest.join(" ") : `${words.join(" ")}\n`;
  }
  if (program !== "printf") return undefined;
  if (!first.includes("%")) return unescaped(first);
  const ending = { "%s": "", "%s\\n": "\n" }[first];
  return typeof ending === "string" ? rest.map((word) => word + ending).join("") : undefined;
}

function unescaped(text: string): string | undefined {
  const plain = text.replaceAll("\\n", "\n").replaceAll("\\t", "\t");
  return plain.includes("\\") ? undefined : plain;
}
