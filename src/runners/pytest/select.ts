import { type SelectedArguments, type Selector, valuesOf } from "../narrowing/selector.ts";
import { OPERAND } from "../settings/entries.ts";

const FOUND_BY_DEFAULT = /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/;

export const selector: Selector = {
  commands: /^/,
  takes: /(?<!(?:^|\/)(?:conftest|__init__))\.py$/,
  nameFlags: "-k",
  select({ files, tests, entries }): SelectedArguments | undefined {
    // pytest takes a bracket for the start of parameters, and `::` for that of a test's name.
    if (files.some((file) => /\[|::/.test(file))) return undefined;
    const named = valuesOf(entries, OPERAND).map(String);
    if (named.some((operand) => operand.includes("::"))) return undefined;
    const hasOwnNames = valuesOf(entries, "python_files").length > 0;
    if (!files.every((file) => hasOwnNames || FOUND_BY_DEFAULT.test(file) || named.includes(file))) return undefined;
    // -k passes over a name that is not there, where `file::name` would stop the run.
    const names = [...new Set(tests.map(({ title }) => title.replace(/\[.*/s, "")))];
    const picks = names.length > 0 && names.every((name) => /^\w+$/.test(name)) && valuesOf(entries, "k").length === 0;
    // A coverage minimum holds for the whole suite only. Without pytest-cov the flag is an error.
    const flags = valuesOf(entries, "cov").length > 0 ? ["--no-cov"] : [];
    return { flags: [...flags, ...(picks ? ["-k", names.join(" or ")] : [])], operands: files };
  },
};
