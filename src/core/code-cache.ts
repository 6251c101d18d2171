import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { userCacheFolder } from "./user-cache.ts";

interface Bundle<Exports> {
  readonly exports: Exports;
  /** Adds the code that this process compiled to the cache, unless enough others have done so. */
  readonly save: (outcome: string) => void;
}

const HEADER_BYTES = 256;
/** The first process with an outcome often takes a short cut, so each outcome is saved twice. */
const SAVES_PER_OUTCOME = 2;
const MAX_SAVES = 10;

/**
 * Loads a bundle through V8's code cache, which Node 20 does not keep. Compiling costs more than all else in a hook.
 * Processes of one `profile` use much the same code, and share a cache of it.
 */
export function loadBundle<Exports>(name: string, profile: string): Bundle<Exports> {
  const file = `${__dirname}/${name}.cjs`;
  // A bundle is ASCII, and is the function that is called below: decoding or wrapping it would take milliseconds.
  const source = readFileSync(file, "latin1");
  // V8 checks only the source's length. The build ends each file with a hash of it.
  const identity = `${source.slice(-17, -1)} ${process.version} ${process.arch} `;
  const places = [`${__dirname}/cache`, userCacheFolder() ?? []]
    .flat()
    .map((folder) => `${folder}/${profile}.${name}.cache`);
  const cache = readCache(places, identity);
  const script = new Script(source, { filename: file, cachedData: cache?.code });
  const outcomes = cache && !script.cachedDataRejected ? cache.outcomes : [];

  const save = (outcome: string): void => {
    const isRare = outcomes.filter((earlier) => earlier === outcome).length < SAVES_PER_OUTCOME;
    // Later processes run code that the first did not, so a few of them add theirs, at growing intervals.
    if (!isRare && (outcomes.length >= MAX_SAVES || Math.random() * outcomes.length > 1)) return;
    const header = (identity + [...outcomes, outcome].join()).padEnd(HEADER_BYTES);
    const content = Buffer.concat([Buffer.from(header), script.createCachedData()]);
    places.some((place) => tryWrite(place, content));
  };
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, require, __dirname);
  return { exports: module.exports as Exports, save };
}

function readCache(places: readonly string[], identity: string): { code: Buffer; outcomes: string[] } | undefined {
  for (const place of places) {
    try {
      const content = readFileSync(place);
      const header = content.toString("latin1", 0, HEADER_BYTES);
      if (!header.startsWith(identity)) continue;
      return { code: content.subarray(HEADER_BYTES), outcomes: header.slice(identity.length).trim().split(",") };
    } catch {
      // No cache there yet.
    }
  }
  return undefined;
}

function tryWrite(place: string, content: Buffer): boolean {
  const draft = `${place}.${process.pid}`;
  try {
    mkdirSync(dirname(place), { recursive: true });
    // V8 trusts what it is given, so a torn cache must never be seen.
    writeFileSync(draft, content, { flush: true });
    renameSync(draft, place);
    return true;
  } catch {
    try {
      rmSync(draft, { force: true });
    } catch {
      // The folder cannot be written at all.
    }
    return false;
  }
}
