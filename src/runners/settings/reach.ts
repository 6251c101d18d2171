import { matchesAny } from "../../core/globs.ts";
import { memoize } from "../../core/lazy.ts";
import type { Domain, PathSyntax } from "./rules.ts";
import type { Setting } from "./settings.ts";

type Matcher = (file: string) => boolean;

/** Whether a tool with these settings looks at a file, named from the tool's own folder. */
export function reachOf(settings: readonly Setting[], domain: Domain): Matcher {
  const lists = settings.filter(
    ({ rule, entry }) => rule.domain === domain && !(entry.scope && rule.type === "excludes"),
  );
  const isNegated = ({ item }: Setting): boolean => Boolean(item?.startsWith("!"));
  const excluded = lists.filter(
    (each) => each.item !== undefined && (each.rule.type === "excludes") !== isNegated(each),
  );
  const spared = lists.filter((each) => each.rule.type === "excludes" && isNegated(each));
  const included = lists.filter((each) => each.rule.type === "includes" && !isNegated(each));
  const groups = [...new Set(included.map(({ rule }) => rule))].map((rule) =>
    included.filter((each) => each.rule === rule),
  );
  const matches = (group: readonly Setting[], file: string): boolean => group.some((each) => namesFile(each, file));
  return (file): boolean =>
    groups.every((group) => matches(group, file)) && (!matches(excluded, file) || matches(spared, file));
}

/** A computed path may name any file. */
export function namesFile({ item, rule }: Setting, file: string): boolean {
  if (item === undefined || (rule.type === "includes" && /\$[\w{(@*]|\{\{|^\{\w*/.test(item.replace(/^\{\w+,/, ""))))
    return true;
  return matcherOf(`${rule.syntax}:${item.replace(/^!+/, "")}`)(file);
}

/** A glob that starts with `!` takes files out of the scope again. */
export function isInScope(scope: readonly string[] | undefined, file: string): boolean {
  const isMatch = (glob: string): boolean =>
    matcherOf(`${glob.includes("/") ? "glob" : "anywhere"}:${glob.replace(/^!/, "")}`)(file);
  return !scope || scope.findLast(isMatch)?.startsWith("!") === false;
}

const MATCHERS: Record<PathSyntax, (pattern: string) => Matcher> = {
  glob: (pattern) => {
    const glob = pattern.replace(/::.*|(?<=\.\w+):\d+$/, "").replace(/(?:^|\/)\.\.\.$/, "") || ".";
    return (file): boolean => matchesAny(file, [glob]);
  },
  anywhere: (pattern) => {
    const glob = pattern.replace(/^(?:\.?\/|\*+\/)+|\/\**$/g, "").replace(/\/\*(?=[^*/]*$)/, "/**/*") || ".";
    return (file): boolean => matchesAny(file, [glob, `**/${glob}`]);
  },
  substring: (pattern) => (file) => file.includes(pattern.replace(/^\.\/?|:\d+$/g, "")) || MATCHERS.glob(pattern)(file),
  regex: (pattern) => {
    // Python's verbose mode, which pre-commit and mypy configs favour.
    const source = pattern.startsWith("(?x)") ? pattern.slice(4).replace(/#.*|\s/g, "") : pattern;
    try {
      const regex = new RegExp(source);
      return (file): boolean => regex.test(file) || regex.test(`/${file}`);
    } catch {
      return MATCHERS.anywhere(pattern);
    }
  },
  class: (pattern) => {
    const name = pattern.replace(/\.(?:java|class|\*)$|#.*/, (end) =>
      end === ".*" && !pattern.includes("/") ? ".**" : "",
    );
    const glob = name.includes("/")
      ? name
      : name
          .replace(/\.[a-z]\w*\*?$/, (end) => (/[A-Z*]/.test(name.slice(0, -end.length)) ? "" : end))
          .replaceAll(".", "/");
    return (file): boolean => matchesAny(file.replace(/\.\w+$/, ""), [`**/${glob}`]);
  },
};

const matcherOf = memoize((key: string): Matcher => {
  const colon = key.indexOf(":");
  const syntax = key.slice(0, colon) as PathSyntax;
  return MATCHERS[syntax](key.slice(colon + 1).replace(/^\^?<rootDir>\/?/, syntax === "regex" ? "^" : ""));
});
