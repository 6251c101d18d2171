import { listOf, objectOf } from "../../core/data.ts";
import { type Entry, entriesOf, INHERITED } from "../settings/entries.ts";
import { ceiling, excusesWhen, holds, severities, waives } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  isImplied: true,
  sources: [
    { name: /Cargo\.toml/, at: "lints workspace.lints" },
    { name: /\.cargo\/config(?:\.toml)?/, at: "build" },
    { name: /\.?clippy\.toml/ },
  ],
  flatten: (section): Entry[] => {
    const { rustflags, workspace, ...rest } = objectOf(section);
    return entriesOf({ ...rest, rustflags: listOf(rustflags).join(" ") || null, [INHERITED]: workspace ?? null });
  },
  complete: (entries): Entry[] =>
    entries.map((entry) => {
      const level = LEVEL_FLAGS.get(entry.keys.join("."));
      return level ? { ...entry, keys: ["rust", String(entry.value)], value: level } : entry;
    }),
  rules: [
    holds("arguments", "rustflags env.RUSTFLAGS"),
    severities("rust.* clippy.* rust.*.level clippy.*.level", "rust"),
    // Listed so that they take their value; `complete` then turns each into a lint with its level.
    waives("A allow D deny F forbid W warn"),
    excusesWhen("cap-lints", /^(?:allow|warn)$/, "ignores-failure"),
    ceiling("too-many-arguments-threshold", 7),
    ceiling("too-many-lines-threshold", 100),
    ceiling("cognitive-complexity-threshold", 25),
    ceiling("type-complexity-threshold", 250),
  ],
};

const LEVEL_FLAGS = new Map(
  ["allow", "warn", "deny", "forbid"].flatMap((level) => [
    [level, level] as const,
    [level.charAt(0).toUpperCase(), level] as const,
  ]),
);
