import { posix } from "node:path";

/** A line, or in Go a block, whose weight is its number of statements. */
interface Unit {
  readonly line: number;
  readonly endLine: number;
  readonly weight: number;
  readonly isCovered: boolean;
}

/** The units of each file, by the name that the report gives it. */
export type Profile = Map<string, Map<string, Unit>>;

/** Reads lcov, Cobertura, JaCoCo or a Go profile, whichever the text is. Undefined for anything else. */
export function readProfile(text: string): Profile | undefined {
  const profile: Profile = new Map();
  const add = (file: string, key: string, weight: number, hits: string): void => {
    const units = profile.get(file) ?? new Map();
    profile.set(file, units);
    const isCovered = Number(hits) > 0 || units.get(key)?.isCovered === true;
    const [line = 0, endLine = line] = key.split(",").map((place) => Number.parseInt(place, 10));
    units.set(key, { line, endLine, weight, isCovered });
  };

  if (/^mode: (?:set|count|atomic)$/m.test(text)) {
    for (const [, file = "", block = "", statements, hits = ""] of text.matchAll(
      /^(.{1,1000}):(\d+\.\d+,\d+\.\d+) (\d+) (\d+)$/gm,
    )) {
      add(file, block, Number(statements), hits);
    }
  } else if (/^SF:/m.test(text)) {
    let file = "";
    for (const [, name, line = "", hits = ""] of text.matchAll(/^(?:SF:(.*)|DA:(\d+),(\d+).*)$/gm)) {
      if (name !== undefined) file = name.trim();
      else add(file, line, 1, hits);
    }
  } else if (/<coverage[\s>]|<sourcefile\s/.test(text)) {
    let [folder, file] = ["", ""];
    for (const [tag, element] of text.matchAll(/<(package|sourcefile|class|line)\s[^<>]*>/g)) {
      const attribute = (name: string): string => new RegExp(`\\s${name}=(["'])(.*?)\\1`).exec(tag)?.[2] ?? "";
      if (element === "class") file = attribute("filename").replaceAll("&amp;", "&");
      if (element === "package") folder = attribute("name");
      if (element === "sourcefile") file = posix.join(folder, attribute("name"));
      const line = element === "line" && (attribute("number") || attribute("nr"));
      if (file && line) add(file, line, 1, attribute("hits") || attribute("ci"));
    }
  } else return undefined;
  return profile;
}
