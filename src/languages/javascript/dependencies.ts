import { parseJsonc } from "../../core/json-file.ts";
import { DEPENDENCY_KEY, type DependencyReader } from "../dependencies.ts";

export const readers: readonly DependencyReader[] = [
  [
    /(?:^|\/)package\.json$/,
    (text): string[] =>
      Object.entries(parseJsonc("package.json", text) ?? {}).flatMap(([key, value]) =>
        DEPENDENCY_KEY.test(key) ? Object.keys(value ?? {}) : [],
      ),
  ],
];
