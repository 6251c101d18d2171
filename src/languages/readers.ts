import { go } from "./go/reader.ts";
import { java } from "./java/reader.ts";
import { javascript } from "./javascript/reader.ts";
import { python } from "./python/reader.ts";
import type { LanguageReader } from "./reader.ts";
import { type Language, languageOf } from "./registry.ts";
import { ruby } from "./ruby/reader.ts";
import { rust } from "./rust/reader.ts";

/** Kept out of the registry, which every hook loads. Reading is synchronous, so a manifest cannot load these lazily. */
export const READERS: Record<Language, LanguageReader> = { javascript, python, go, rust, ruby, java };

export function readerOf(path: string): LanguageReader | undefined {
  const language = languageOf(path);
  return language && READERS[language];
}
