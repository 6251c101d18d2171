import type { Tree } from "../../../../core/tree.ts";
import { roleNamedBy } from "../../../../runners/names.ts";
import type { Tool } from "../../../../runners/settings/tool.ts";
import type { Call } from "../../../../shell/scripts/calls.ts";
import { type FollowedCommand, followCall } from "../../../../shell/scripts/follow.ts";
import { type Program, programsOf } from "./programs.ts";

/** One program that an entry point runs, through however many scripts. */
export interface Check extends Program, Pick<FollowedCommand, "folder" | "enforcement" | "trail" | "blame"> {
  /** Equal for the same command in the same folder. */
  readonly identity: string;
}

/** The checks that an entry point runs. */
export function checksOf(call: Call, tree: Tree, tools: readonly Tool[]): Check[] {
  return followCall<Check>(call, tree, {
    command: (command): Check[] => {
      const { folder, enforcement, trail, blame } = command;
      const words = [command.program, ...command.args.map(({ text }) => text)];
      return programsOf(command, { folder, tree, tools }).map((program) => {
        const variables = program.entries.filter(
          ({ keys }) => keys[0] === "env" && /OPTS$|FLAGS$|ARGS$|^TEST$/.test(keys[1] ?? ""),
        );
        const identity = JSON.stringify([program.name, folder, words, variables]);
        return { ...program, folder, identity, enforcement, trail, blame };
      });
    },
    // `"test": "node run.js"` is a test by its script's name alone.
    entryPoint: ({ name }, checks): Check[] => {
      const named = checks.some((check) => check.role) ? undefined : checks.findLast(({ isChore }) => !isChore);
      return checks.map((check) => (check === named ? { ...check, role: roleNamedBy(name) } : check));
    },
  });
}
