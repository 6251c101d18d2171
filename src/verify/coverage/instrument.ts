import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { mayDefineTests } from "../../core/file-roles.ts";
import { addTo } from "../../core/groups.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import { languageOf } from "../../languages/registry.ts";
import { findRepo, realPath } from "../../repo/locate.ts";
import type { Collector, CollectorRequest, WatchedFile } from "../../runners/collector.ts";
import type { VerifierRun } from "../../runners/results.ts";
import { ignoredEntries } from "../run/ignored-files.ts";
import type { ChangedFile } from "./changed-code.ts";
import type { FileResult } from "./run-coverage.ts";

export interface InstrumentRequest extends Omit<CollectorRequest, "plan"> {
  readonly root: string;
  readonly tree: Tree;
  /** All of one language. */
  readonly files: readonly ChangedFile[];
}

export interface Instrumentation {
  readonly env: Readonly<Record<string, string>>;
  /** What the run reached of each file. */
  read(run: VerifierRun): FileResult[];
}

const BUILD_FOLDER = /^(?:.*\/)?(?:dist|build|out)\//;

/** Has a collector put probes into the changed files. Undefined where it cannot. */
export function instrument(collector: Collector, request: InstrumentRequest): Instrumentation | undefined {
  const { tree, files, folder } = request;
  const root = realPath(request.root);
  const language = languageOf(files[0]?.path ?? "");
  const tests = tree.list().filter((path) => languageOf(path) === language && mayDefineTests(path));
  const repo = findRepo(root);
  const generated = new Set([
    ...(repo ? ignoredEntries(repo) : []),
    ...tree.list().flatMap((path) => BUILD_FOLDER.exec(path)?.[0] ?? []),
  ]);
  const plan = {
    root: root + sep,
    log: join(folder, "log"),
    files: files.map((file) => watched(root, file)),
    tests: tests.map((path) => join(root, path)),
    generated: [...generated].map((path) => join(root, path)),
  };
  mkdirSync(folder);
  writeFileSync(plan.log, "");
  const env = collector.prepare({ ...request, plan });
  if (!env) return undefined;

  const read = (run: VerifierRun): FileResult[] => {
    const log = readLog(plan.log, root);
    const reported = new Set(run.tests.flatMap(({ file, status }) => (file && status !== "skipped" ? [file] : [])));
    const ran = tests.filter((path) => reported.has(path));
    const isObserved = (test: string): boolean => log.tests.has(test) || log.tests.has(posix.dirname(test));
    // A test file in a browser or a container ran unobserved, and with it any of the code.
    const sawTestsOf = ({ path }: ChangedFile): boolean =>
      collector.observesOnlyUsers
        ? run.listsEveryTest && ran.filter((test) => posix.dirname(test) === posix.dirname(path)).every(isObserved)
        : log.tests.size > 0 && ran.every(isObserved);
    const testFilesAt = memoize((place: string) =>
      ran.filter((test) => test === place || posix.dirname(test) === place),
    );

    return files.map((file, index) => {
      const placed = log.placed.get(index);
      const hitBy = (probe: number): string[][] => log.hits.get(`${index} ${probe}`) ?? [];
      const runnable = file.lines.filter((_, probe) => placed?.has(probe));
      const functions = file.functions.flatMap(({ line, endLine }, nth) => {
        const probe = file.lines.length + nth;
        const testFiles = hitBy(probe).map((places) => places.flatMap(testFilesAt));
        const isKnown = testFiles.every((found) => found.length > 0);
        const result = { line, endLine, isEntered: testFiles.length > 0 };
        // A function that got no probe, as a transform dropped or moved it, is left out.
        return placed && !placed.has(probe)
          ? []
          : [{ ...result, testFiles: isKnown ? [...new Set(testFiles.flat())] : undefined }];
      });
      return {
        path: file.path,
        isLoaded: placed !== undefined,
        isComplete: sawTestsOf(file) && !log.blind.has("*") && !log.blind.has(String(index)),
        runnable,
        ran: file.lines.filter((_, probe) => hitBy(probe).length > 0),
        functions,
      };
    });
  };
  return { env, read };
}

/** The probes are numbered through the lines, then the functions. */
function watched(root: string, { path, lines, functions }: ChangedFile): WatchedFile {
  return {
    path,
    file: realPath(join(root, path)),
    lines: Object.fromEntries(lines.map((line, probe) => [line, probe])),
    functions: functions.map(({ line, endLine }, nth) => ({ probe: lines.length + nth, line, endLine })),
  };
}

interface Log {
  readonly placed: Map<number, Set<number>>;
  /** By file and probe: the test files or folders that each hit may have come from. */
  readonly hits: Map<string, string[][]>;
  readonly blind: Set<string>;
  readonly tests: Set<string>;
}

function readLog(file: string, root: string): Log {
  const log: Log = { placed: new Map(), hits: new Map(), blind: new Set(), tests: new Set() };
  const fromRoot = (path: string): string => path && (relative(root, path).split(sep).join("/") || ".");
  for (const record of new Set(readFileSync(file, "utf8").split("\n"))) {
    const [event, subject = "", probes = "", ...tests] = record.split("\t");
    if (event === "test") log.tests.add(fromRoot(subject));
    if (event === "blind") log.blind.add(subject);
    if (event === "hit") addTo(log.hits, `${subject} ${probes}`, tests.map(fromRoot));
    if (event === "load") {
      const known = log.placed.get(Number(subject)) ?? [];
      log.placed.set(Number(subject), new Set([...known, ...(probes.match(/\d+/g) ?? []).map(Number)]));
    }
  }
  return log;
}
