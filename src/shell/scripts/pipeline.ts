import { type DataObject, objectOf, parseData } from "../../core/data.ts";
import type { CommandSource, EntryPoint, Step } from "./entry-point.ts";

/** A YAML file that is one entry point. */
export function pipeline(
  name: RegExp,
  title: string,
  stepsOf: (config: DataObject, text: string) => Step[],
): CommandSource {
  const read = (text: string): EntryPoint[] | undefined => {
    const data = parseData("yaml", text);
    return data === undefined
      ? undefined
      : [{ name: "pipeline", title, isCheck: true, steps: stepsOf(objectOf(data), text) }];
  };
  return { name, read };
}
