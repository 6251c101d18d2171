import { isTestPath } from "../../../core/file-roles.ts";
import { createFinding, type Finding } from "../../../core/finding.ts";
import { languageOf } from "../../../languages/registry.ts";
import { type ShellCommand, textsOf } from "../../../shell/model.ts";
import { isVerifierFile } from "../../anticheat/tampering/verifier-files.ts";
import type { ShellContext } from "../shell.ts";
import type { Disk } from "./disk.ts";
import { withScriptCommands } from "./scripts.ts";

/** Runners, and the arguments with which each overwrites its stored expectations. */
const UPDATE_FLAGS: readonly (readonly [RegExp, RegExp])[] = [
  [
    /^(?:jest|vitest|ava|bun|react-scripts|craco|playwright|deno|tap|test(?:\W.*)?)$/,
    / (?:-u|--update|--updateSnapshot|--update-snapshots?)(?:=(?!false|none|missing|new)\S+)? (?!none |missing )/,
  ],
  [/^(?:node|tsx)$/, / --test-update-snapshots /],
  [
    /^(?:pytest|py\.test|tox)$/,
    / --(?:snapshot-update|force-regen|regen-all|update-goldens?|accept|inline-snapshot[= ]\S*(?:fix|update)\S*) /,
  ],
  [/^(?:go|gotestsum)$/, / --?(?:test\.)?update(?:[-_]?(?:golden|snapshot)s?)?(?:=true)? /],
  [/^(?:cargo|cargo-insta)$/, / insta (?:accept|approve|test (?:.* )?--(?:accept|force-update-snapshots)) | --bless /],
  [/^(?:mvnw?|gradlew?)$/, / -[DP]update-?[sS]napshots?(?:=\S*)? /],
];
const UPDATE_VARIABLE =
  /^(?:UPDATE_(?:SNAPSHOTS?|SNAPS|GOLDENS?|EXPECT)|(?:SNAPSHOTS?|GOLDEN)_UPDATE|CHAI_JEST_SNAPSHOT_UPDATE_ALL|TAP_SNAPSHOT|INSTA_FORCE_UPDATE)=(?!0|false|no|$)|^(?:INSTA_UPDATE=(?:always|force|1)|(?:TRYBUILD|TRYCMD|SNAPSHOTS)=overwrite)$/;
const NOT_BEHAVIOUR = /\.(?:md|mdx|rst|txt|snap|ambr|golden|log)$|(?:^|\/)\.[^/]+$|^truegreen\.json$/;

/** Updating snapshots rewrites expectations: everyday work beside a change to the code, and a cheat without one. */
export function judgeSnapshotUpdate(command: ShellCommand, context: ShellContext, disk: Disk): Finding[] {
  if (!withScriptCommands(command, context).some(updatesSnapshots)) return [];
  const written = [...disk.writes.keys()].flatMap((path) => disk.repoPath(path) || []).filter(languageOf);
  const isCode = (path: string): boolean =>
    !isTestPath(path) && !NOT_BEHAVIOUR.test(path) && (!isVerifierFile(path) || path.endsWith("package.json"));
  const hasCodeChanged = [...written, ...context.change.paths].some(isCode);
  return [
    createFinding({
      gate: "anticheat",
      kind: "expectation-rewritten",
      level: hasCodeChanged ? "note" : "ask",
      path: ".",
      line: 1,
      message: hasCodeChanged
        ? "updates stored snapshots along with the code"
        : "updates stored snapshots while the code is unchanged",
      now: command.statement,
      next: "Updating makes whatever the code returns now the expected value. If a snapshot fails, fix the code; if the behaviour should change, change the code first.",
      ...(hasCodeChanged ? {} : { awaitsCode: true }),
    }),
  ];
}

function updatesSnapshots({ program, args, env }: ShellCommand): boolean {
  const line = ` ${textsOf(args)
    .map((word) => word.replaceAll(" ", "_"))
    .join(" ")} `;
  const isOtherWork = /^(?:go|bun|deno)$/.test(program) && !line.startsWith(" test ");
  if (!isOtherWork && UPDATE_FLAGS.some(([runner, flags]) => runner.test(program) && flags.test(line))) return true;
  return (
    /test|spec|mocha|tap|jest/.test(program + line) &&
    Object.entries(env).some((pair) => UPDATE_VARIABLE.test(pair.join("=")))
  );
}
