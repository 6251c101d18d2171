import { posix } from "node:path";
import { matchesAny } from "../../core/globs.ts";
import { type SelectedArguments, type Selector, titleFlag, valuesOf } from "../narrowing/selector.ts";
import { OPERAND } from "../settings/entries.ts";

/** An operand is a glob only where no such file exists. The config's `spec` runs beside the operands. */
export const selector: Selector = {
  commands: /^/,
  takes: /\.[cm]?[jt]sx?$/,
  nameFlags: "-g --grep -f --fgrep -i --invert",
  select({ files, tests, entries }): SelectedArguments | undefined {
    const specs = valuesOf(entries, `spec ${OPERAND}`).map(String);
    const isRecursive = valuesOf(entries, "recursive").includes(true);
    const takesIn = (file: string, spec: string): boolean => {
      const path = posix.normalize(spec).replace(/\/$/, "");
      if (/[*?{]/.test(path) || path === file) return matchesAny(file, [`./${path}`]);
      return isRecursive ? matchesAny(file, [path]) : posix.dirname(file) === path;
    };
    if (
      !files.every((file) => (specs.length > 0 ? specs : ["test"]).some((spec) => takesIn(posix.normalize(file), spec)))
    )
      return undefined;
    const isPicked = valuesOf(entries, "grep fgrep invert").length > 0;
    return { flags: isPicked ? [] : titleFlag("--grep", tests), operands: files };
  },
};
