import { posix } from "node:path";
import { parseSource } from "../../../languages/parse.ts";
import { type Language, languageOf } from "../../../languages/registry.ts";
import { mayHoldHooks } from "../../../runners/set-up/files.ts";
import type { Hook, HookFamily } from "../../../runners/set-up/hook.ts";
import { javascriptHooks } from "../../../runners/set-up/javascript.ts";
import { goHooks, javaHooks, rubyHooks } from "../../../runners/set-up/others.ts";
import { pythonHooks } from "../../../runners/set-up/python.ts";
import { asPrefix } from "../../../shell/scripts/entry-point.ts";
import { addedMatches, type Match } from "../../added-matches.ts";
import type { Loosening } from "./loosening.ts";
import type { Project } from "./settings/project.ts";

const FAMILIES: readonly (readonly [Language, HookFamily])[] = [
  ["python", pythonHooks],
  ["javascript", javascriptHooks],
  ["go", goHooks],
  ["ruby", rubyHooks],
  ["java", javaHooks],
];
const MARKER =
  /["'](\w+)["']\s+in\s+\w+\.keywords|(?:get_closest_marker|iter_markers)\((?:name=)?["'](\w+)|^\w+\.(?:before|around)\([^)]*?(?::(?!each|example|all|suite)(\w+)|(\w+): true)/gm;

/** Finds the test hooks that the change adds. A hook that only moved between the changed files is not new. */
export function judgeHooks(project: Project): Loosening[] {
  const { change } = project;
  return FAMILIES.flatMap(([language, { subject, isLocal, hooks }]) => {
    const mayHold = (path: string): boolean =>
      mayHoldHooks(path, change.after.read) || mayHoldHooks(path, change.before.read);
    const paths = change.paths.filter((path) => languageOf(path) === language && mayHold(path));
    return hooks.flatMap((hook) =>
      addedMatches({ ...change, paths }, (path, text) => matchesOf(hook, path, text))
        .filter(
          ({ path }) =>
            !isLocal ||
            /customize\.py$/.test(path) ||
            !/conftest|_test\.go$/.test(path) ||
            project.hasOldFiles(asPrefix(posix.dirname(path))),
        )
        .filter(({ excerpt }) => hook.effect !== "drops-tests" || !concernsOnlyNewTests(excerpt, project))
        .map(({ path, line, excerpt }) => ({ effect: hook.effect, subject, path, line, now: excerpt })),
    );
  });
}

function matchesOf({ rule, when }: Hook, path: string, text: string): Match[] {
  return (parseSource(path, text)?.findAll({ rule }) ?? [])
    .map((node) => ({ line: node.range().start.line + 1, excerpt: node.text() }))
    .filter(({ excerpt }) => when?.(excerpt, path) ?? true);
}

/** The usual `--runslow` hook skips by a marker, and hides nothing if only new tests carry it. */
function concernsOnlyNewTests(code: string, project: Project): boolean {
  const markers = [...code.matchAll(MARKER)].flatMap((match) => match.slice(1).filter(Boolean));
  return markers.length > 0 && project.tagsOnlyNewTests(markers);
}
