import { type SelectedArguments, type Selector, titlePattern } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^rails test /,
  takes: /^(?:.*\/)?test\/(?!system\/).*_test\.rb$/,
  nameFlags: "-n --name",
  select({ files, tests }): SelectedArguments | undefined {
    // `test "adds up"` defines test_adds_up.
    const names = tests.map(({ title }) => title.replace(/\s+/g, "_"));
    const picks = names.length > 0 && names.every((name) => /^\w+$/.test(name));
    return { flags: picks ? [`--name=/${titlePattern(names)}$/`] : [], operands: files };
  },
};
