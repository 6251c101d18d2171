import { once } from "../../core/lazy.ts";
import type { LanguageProbes } from "../../languages/probes.ts";
import { LANGUAGES, languageOf } from "../../languages/registry.ts";

export interface ProbeLanguages {
  readonly all: readonly LanguageProbes[];
  of(path: string): LanguageProbes | undefined;
}

/** What each language tells the probes. */
export const loadLanguages: () => Promise<ProbeLanguages> = once(async () => {
  const loading = Object.entries(LANGUAGES).map(async ([name, { probes }]) => [name, (await probes()).probes] as const);
  const byName = new Map(await Promise.all(loading));
  return { all: [...byName.values()], of: (path: string) => byName.get(languageOf(path) ?? "") };
});
