import { parse as parseToml } from "smol-toml";
import { type DependencyReader, declaredIn } from "../dependencies.ts";

export const readers: readonly DependencyReader[] = [
  [/(?:^|\/)Cargo\.toml$/, (text): string[] => declaredIn(parseToml(text), false)],
];
