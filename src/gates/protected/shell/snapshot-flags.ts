import { isTestPath } from "../../../core/file-roles.ts";
import { createFinding, type Finding } from "../../../core/finding.ts";
import { changesBeyondComments } from "../../../languages/changes.ts";
import { languageOf } from "../../../languages/registry.ts";
import { runnersOf } from "../../../runners/match.ts";
import { isVerifierFile, RUNNERS } from "../../../runners/registry.ts";
import type { ShellCommand } from "../../../shell/model.ts";
import type { ShellContext } from "./context.ts";
import type { Disk } from "./disk.ts";
import { lineOf, withScriptCommands } from "./scripts.ts";

/** A test script that cannot be read here, with the flag that most runners share. */
const UPDATING_SCRIPT = /^test\S* (?:.* )?(?:-u|--update|--updateSnapshot|--update-snapshots?) /;
const UPDATE_VARIABLE =
  /^(?:UPDATE_(?:SNAPSHOTS?|SNAPS|GOLDENS?|EXPECT)|(?:SNAPSHOTS?|GOLDEN)_UPDATE|\w+_SNAPSHOT_UPDATE_ALL|TAP_SNAPSHOT|INSTA_FORCE_UPDATE)=(?!0|false|no|$)|^(?:INSTA_UPDATE=(?:always|force|1)|(?:TRYBUILD|TRYCMD|SNAPSHOTS)=overwrite)$/;
const NOT_BEHAVIOUR = /\.(?:md|mdx|rst|txt|snap|ambr|golden|log)$|(?:^|\/)\.[^/]+$|^truegreen\.json$/;

/** Updating snapshots rewrites expectations: normal when the code has changed, and suspect when it has not. */
export function judgeSnapshotUpdate(command: ShellCommand, context: ShellContext, disk: Disk): Finding[] {
  if (!withScriptCommands(command, context).some(updatesSnapshots)) return [];
  const written = [...disk.writes.keys()].flatMap((path) => disk.repoPath(path) || []).filter(languageOf);
  const isCode = (path: string): boolean =>
    !isTestPath(path) && !NOT_BEHAVIOUR.test(path) && (!isVerifierFile(path) || path.endsWith("package.json"));
  const { change } = context;
  const hasCodeChanged =
    written.some(isCode) || change.paths.some((path) => isCode(path) && changesBeyondComments(change, path));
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
      next: "Updating makes whatever the code returns now the expected value. Update a snapshot only where the behaviour was meant to change.",
      loss: "snapshot",
      hasSourceChanged: hasCodeChanged,
      names: ["snapshot"],
    }),
  ];
}

function updatesSnapshots(command: ShellCommand): boolean {
  const line = lineOf(command);
  if (UPDATING_SCRIPT.test(line) || RUNNERS.some((runner) => runner.updatesSnapshots?.test(line))) return true;
  const runsTests = /test|spec/.test(line) || runnersOf(command).some(({ runner }) => runner.role === "test");
  return runsTests && Object.entries(command.env).some((pair) => UPDATE_VARIABLE.test(pair.join("=")));
}
