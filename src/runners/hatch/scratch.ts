import { shellQuote } from "../../core/text.ts";
import type { CopyPlaces } from "../../repo/scratch/facts.ts";
import type { ToolInCopy } from "../scratch.ts";

export const scratch: ToolInCopy = {
  env: ({ aside }: CopyPlaces): Record<string, string> => ({ HATCH_DATA_DIR: aside("hatch") }),
  environment: {
    query: (args: readonly string[]): string => ["hatch env find", ...environmentOf(args).map(shellQuote)].join(" "),
    use: (folder: string): Record<string, string> => ({ HATCH_ENV_TYPE_VIRTUAL_PATH: folder }),
  },
};

/** The name in `hatch -e NAME run` or `hatch run NAME:script`, as a list of one or none. */
function environmentOf(args: readonly string[]): string[] {
  const isFlag = (word = ""): boolean => word === "-e" || word === "--env";
  const command = args.findIndex((word, at) => !word.startsWith("-") && !isFlag(args[at - 1]));
  if (args[command] === "test") return ["hatch-test"];
  const prefix = /^([\w.-]+):/.exec(args.slice(command + 1).find((word) => !/^[+-]/.test(word)) ?? "")?.[1];
  return prefix ? [prefix] : args.slice(0, command).filter((_, at) => isFlag(args[at - 1]));
}
