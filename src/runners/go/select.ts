import { posix } from "node:path";
import { foldersAbove } from "../../core/folders.ts";
import {
  type SelectedArguments,
  type Selector,
  type SelectRequest,
  titlePattern,
  valuesOf,
} from "../narrowing/selector.ts";
import { OPERAND } from "../settings/entries.ts";

export const selector: Selector = {
  commands: /^go test /,
  takes: /\.go$/,
  nameFlags: "-run",
  select(request): SelectedArguments | undefined {
    const operands = request.files.map((file) => packageOf(file, request));
    if (!operands.every((each) => each !== undefined)) return undefined;
    const names = request.tests.map(({ title, suites }) => suites[0] ?? title);
    return { flags: names.length > 0 ? [`-run=^${titlePattern(names)}$`] : [], operands: [...new Set(operands)] };
  },
};

/** The package of a file, if the command takes it in and naming it is safe. */
export function packageOf(file: string, { entries, read }: SelectRequest): string | undefined {
  const folder = posix.dirname(posix.normalize(file));
  const patterns = valuesOf(entries, OPERAND).map((pattern) => posix.normalize(String(pattern)).replace(/\/$/, ""));
  const isNamed = (patterns.length > 0 ? patterns : ["."]).some((pattern) =>
    pattern.endsWith("...") ? `${folder}/`.startsWith(pattern.slice(0, -3)) : pattern === folder,
  );
  // `./...` passes over these, and naming one is an error.
  const isPassedOver =
    /(?:^|\/)(?:testdata|vendor|[_.][^/]+)(?:\/|$)/.test(folder) ||
    foldersAbove(file).some((above) => above !== "." && read(`${above}/go.mod`) !== undefined) ||
    /^\/\/(?:go:build| \+build) /m.test(read(file) ?? "");
  return isNamed && !isPassedOver ? (folder === "." ? "." : `./${folder}`) : undefined;
}
