import { go } from "./go/manifest.ts";
import { java } from "./java/manifest.ts";
import { javascript } from "./javascript/manifest.ts";
import type { LanguageManifest } from "./manifest.ts";
import { python } from "./python/manifest.ts";
import { ruby } from "./ruby/manifest.ts";
import { rust } from "./rust/manifest.ts";

export const LANGUAGES = { javascript, python, go, rust, ruby, java };

export type Language = keyof typeof LANGUAGES;

const NAMES = Object.keys(LANGUAGES) as Language[];

export function languageOf(path: string): Language | undefined {
  const extension = extensionOf(path);
  return NAMES.find((name) => LANGUAGES[name].extensions.includes(extension));
}

/** The language of a file, or of the code within its markup. */
export function scriptLanguageOf(path: string): Language | undefined {
  return languageOf(path) ?? NAMES.find((name) => LANGUAGES[name].embeddedIn?.includes(extensionOf(path)));
}

export function manifestOf(path: string): LanguageManifest | undefined {
  const language = languageOf(path);
  return language && LANGUAGES[language];
}

function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot === -1 ? "" : path.slice(dot + 1).toLowerCase();
}
