import { EMPTY_TREE } from "../../core/tree.ts";
import { filesOnDisk } from "../invocations.ts";
import type { Runner } from "../manifest.ts";
import { type Entry, OPERAND } from "../settings/entries.ts";
import { configEntries } from "../settings/files.ts";
import { reachOf } from "../settings/reach.ts";
import { completeEntries, settingsOf } from "../settings/settings.ts";
import { toolOf } from "../settings/tools.ts";
import type { ParsedFlags } from "./flags.ts";

/** What one command and its runner's config say, and which files they take in. */
export interface CommandSettings {
  readonly entries: readonly Entry[];
  /** `file` is from the command's folder. */
  reaches(file: string): boolean;
}

interface Place {
  readonly root: string;
  /** Empty for the root, else it ends in a slash. */
  readonly folder: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly readsConfig: boolean;
}

export async function commandSettings(
  runner: Runner,
  { flags, operands }: ParsedFlags,
  place: Place,
): Promise<CommandSettings> {
  const tool = await toolOf(runner);
  const given: Entry[] = [
    ...Object.entries(place.env).map(([name, value]) => ({ keys: ["env", name], value })),
    ...flags.flatMap(({ name, values }) =>
      (values.length > 0 ? values : [true]).map((value) => ({ keys: name.replace(/^--?/, "").split("."), value })),
    ),
    // To a plain shell `**` is `*`, and a pattern with no slash stays in its folder.
    ...operands.map(({ word }) => ({
      keys: [OPERAND],
      value: word.glob ? `./${word.glob.replace(/^\.\//, "").replaceAll("**", "*")}` : word.text,
    })),
  ];
  const named = settingsOf(tool, given).find(({ rule }) => rule.type === "config")?.item;
  const tree = filesOnDisk(place.root, [place.folder]);
  const all = [...(place.readsConfig ? configEntries(tool, place.folder, named, tree, EMPTY_TREE) : []), ...given];
  return {
    entries: completeEntries(tool, all),
    reaches: reachOf(settingsOf(tool, all), runner.role === "test" ? "tests" : "code"),
  };
}
