import { type Entry, itemsOf } from "./entries.ts";

/** The ways in which a setting makes a verifier easier to pass. */
export type Effect =
  | "ignores-failure"
  | "stops-check"
  | "drops-check"
  | "drops-tests"
  | "drops-files"
  | "lowers-coverage"
  | "relaxes-check"
  | "breaks-pipeline"
  | "breaks-config"
  | "raises-limit"
  | "rewrites-snapshots"
  | "patches-assertions";

/** The files that a list of paths chooses among: tests, the code that they cover, or both. */
export type Domain = "tests" | "source" | "code";
export type PathSyntax = "glob" | "anywhere" | "regex" | "substring" | "class";

/** What one entry says: the higher the rank, the harder green is to reach. NaN is a computed value. */
export interface Reading {
  readonly item?: string;
  readonly rank: number;
}

/**
 * What a key means. `keys` holds its space-separated spellings, in which `*` is any one name, `**.` any prefix and
 * `(a|b)` a choice. What `*` and a choice match tells one setting from another.
 */
export interface Rule {
  readonly keys: string;
  readonly type: "rank" | "floor" | "code" | "preset" | "includes" | "excludes" | "arguments" | "property" | "config";
  /** Settings of one family compare across keys and tools. The first spelling when left out. */
  readonly family?: string;
  readonly effect: Effect;
  readonly read: (entry: Entry) => Reading[];
  /** The rank when nothing sets it. */
  readonly absent?: number;
  /** As a flag it takes no value. */
  readonly isSwitch?: boolean;
  /** As a flag it takes all the words up to the next flag. */
  readonly isGreedy?: boolean;
  /** Its value names tags, and harms nothing while only new tests carry them. */
  readonly isTag?: boolean;
  /** It limits a size or count, so a small rise is everyday upkeep. */
  readonly isCeiling?: boolean;
  /** It turns measuring on, which matters only where the project sets a coverage minimum. */
  readonly needsMinimum?: boolean;
  readonly domain?: Domain;
  readonly syntax?: PathSyntax;
}

const SEVERITIES: Readonly<Record<string, number>> = {
  ...{ off: -1, "0": -1, allow: -1, none: -1, false: -1, ignore: -1 },
  ...{ warn: 0, warning: 0, "1": 0, info: 0, information: 0 },
  ...{ error: 1, "2": 1, deny: 1, forbid: 1, true: 1, on: 1 },
};

/** A switch that makes the check stricter. */
export function demands(keys: string, effect: Effect = "relaxes-check"): Rule {
  return switched(keys, effect, 1, 0);
}

/** A switch that is on unless it is turned off. */
export function assumes(keys: string, effect: Effect = "relaxes-check"): Rule {
  return switched(keys, effect, 0, -1);
}

/** A switch that may be on by inheritance, so that both dropping it and turning it off count. */
export function inherits(keys: string): Rule {
  return switched(keys, "relaxes-check", 1, -1);
}

/** A switch that makes the check easier. */
export function excuses(keys: string, effect: Effect = "relaxes-check"): Rule {
  return switched(keys, effect, -1, 0);
}

/** A key that loosens the check only with a value that matches. */
export function excusesWhen(keys: string, value: RegExp, effect: Effect): Rule {
  return ranked(keys, effect, (text) => [{ rank: value.test(text) ? -1 : 0 }]);
}

/** A key that tightens the check only with a value that matches. */
export function demandsWhen(keys: string, value: RegExp): Rule {
  return ranked(keys, "relaxes-check", (text) => (value.test(text) ? [{ rank: 1 }] : []));
}

/** Any value picks some tests and leaves the rest. */
export function filters(keys: string): Rule {
  return ranked(keys, "drops-tests", (item, { isDoubtful }) =>
    isDoubtful || /^(?:|\.\*?|\^?Test|\*)$|\$\{?[A-Z@*]/.test(item) ? [] : [{ item, rank: -1 }],
  );
}

export function filtersByTag(keys: string): Rule {
  return { ...filters(keys), isTag: true };
}

/** A list of rules or messages that are let through. */
export function waives(keys: string, family?: string, split = itemsOf): Rule {
  return { ...ranked(keys, "relaxes-check", (text) => split(text).map((item) => ({ item, rank: -1 }))), family };
}

/** A list of rules or steps that must hold. */
export function requires(keys: string, family?: string, effect: Effect = "relaxes-check"): Rule {
  return { ...ranked(keys, effect, (text) => itemsOf(text).map((item) => ({ item, rank: 1 }))), family };
}

/** A list of rule codes, in which a prefix stands for all codes that start with it. */
export function codes(keys: string, state: "on" | "off"): Rule {
  const read = (text: string): Reading[] => itemsOf(text).map((item) => ({ item, rank: state === "on" ? 1 : 0 }));
  return { ...ranked(keys, "relaxes-check", read), type: "code", family: "code" };
}

/** Rules by name, each off, a warning or an error. A plugin's prefix makes no difference. */
export function severities(keys: string, family: string): Rule {
  const read = (text: string, entry: Entry): Reading[] => {
    const name = entry.keys.findLast((key) => !/^(?:level|Enabled)$/.test(key)) ?? "";
    const rank = SEVERITIES[text.toLowerCase()];
    return entry.index || typeof rank !== "number" ? [] : [{ item: lintName(name), rank }];
  };
  return { ...ranked(keys.replaceAll("*", "[^.]+"), "relaxes-check", read), family };
}

/** Shared sets of rules, of which the strict ones outrank the recommended. */
export function presets(keys: string): Rule {
  const read = (name: string): Reading[] => {
    const rank = [/strict|\ball\b/i, /recommended|standard|airbnb/i].findIndex((level) => level.test(name));
    const item = name.replace(/strict(?:est)?|recommended|\ball\b|\W/gi, "").toLowerCase();
    return [{ item, rank: rank === -1 ? 0 : 2 - rank }];
  };
  return { ...ranked(keys, "relaxes-check", read), type: "preset", family: "preset" };
}

/** One of several named levels, from the loosest up. */
export function levels(keys: string, names: string, usual: string): Rule {
  const rankOf = (name: string): number => names.split(" ").indexOf(name);
  const read = (name: string): Reading[] => (rankOf(name) === -1 ? [] : [{ rank: rankOf(name) }]);
  return { ...ranked(keys, "relaxes-check", read), absent: rankOf(usual) };
}

/** The least coverage that passes. A negative number is Jest's most uncovered lines. */
export function coverageFloor(keys: string): Rule {
  const read = (text: string): Reading[] => {
    const bar = Number.parseFloat(text);
    return [{ rank: bar < 0 ? 100 + bar / 1000 : bar }];
  };
  return { ...ranked(keys, "lowers-coverage", read), type: "floor", family: "coverage" };
}

/** A switch without which no coverage minimum is checked. */
export function measuresCoverage(keys: string): Rule {
  return { ...demands(keys, "lowers-coverage"), family: "coverage.enabled", needsMinimum: true };
}

/** The most that passes. With no `usual`, there is no limit unless it is set. */
export function ceiling(keys: string, usual?: number): Rule {
  const rankOf = (most: number): number => (most < 0 ? 0 : 1 / (1 + most));
  return {
    ...ranked(keys, "relaxes-check", (text) => [{ rank: rankOf(Number(text)) }]),
    absent: rankOf(usual ?? -1),
    isCeiling: true,
  };
}

export function includes(keys: string, domain: Domain, syntax: PathSyntax = "glob"): Rule {
  const list = excludes(keys, domain, syntax);
  // An empty list includes nothing, so it becomes a name that no file has.
  const read = (entry: Entry): Reading[] => list.read(entry.value === "" ? { ...entry, value: "<none>" } : entry);
  return { ...list, read, type: "includes", family: undefined };
}

export function excludes(keys: string, domain: Domain, syntax: PathSyntax = "glob"): Rule {
  // Commas inside braces belong to a glob.
  const split = (text: string): string[] =>
    syntax === "regex" ? [text] : text.split(/\s*(?:\n|,(?![^{]*\}))\s*/).filter(Boolean);
  const read = (text: string): Reading[] => split(text).map((item) => ({ item, rank: -1 }));
  const effect = domain === "tests" ? "drops-tests" : "drops-files";
  return { ...ranked(keys, effect, read), type: "excludes", family: `excluded ${domain}`, domain, syntax };
}

/** A key that holds command-line `arguments`, one `property` as `name=value`, or the path of a `config` file. */
export function holds(type: "arguments" | "property" | "config", keys: string): Rule {
  return { ...ranked(keys, "relaxes-check", (item) => [{ item, rank: 0 }]), type };
}

function lintName(name: string): string {
  return name.replace(/^clippy::|^[@a-z].*\//, "").replaceAll("_", "-");
}

function switched(keys: string, effect: Effect, whenOn: number, whenOff: number): Rule {
  const read = (text: string): Reading[] => {
    if (/^(?:true|1|yes|on|)$/i.test(text)) return [{ rank: whenOn }];
    return [{ rank: /^(?:false|0|no|off)$/i.test(text) ? whenOff : Number.NaN }];
  };
  return { ...ranked(keys, effect, read), isSwitch: true };
}

function ranked(keys: string, effect: Effect, read: (text: string, entry: Entry) => Reading[]): Rule {
  return {
    keys,
    type: "rank",
    effect,
    read: (entry): Reading[] =>
      entry.value === undefined ? [{ rank: Number.NaN }] : read(String(entry.value).trim(), entry),
  };
}
