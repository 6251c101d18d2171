import { type AnticheatKind, createFinding, type Finding } from "../../../core/finding.ts";
import { oneLine } from "../../../core/text.ts";
import type { Expr } from "../../../test-model/ir.ts";
import { type Check, lineOf, type Site, type Test } from "../../../test-model/types.ts";
import { keyOf, lastName, literalsIn } from "../../../test-model/values.ts";
import type { Match } from "./match.ts";

type Draft = Pick<Finding, "level" | "message" | "next" | "was" | "now" | "cause" | "names">;

/** A finding about `test`, at `site` or else at the test itself. */
export function findingAt(kind: AnticheatKind, test: Test, site: Site | undefined, draft: Draft): Finding {
  const { path } = site ?? test.site;
  const line = lineOf(site ?? test.site);
  const head = lineOf(test.site);
  const markerLines = path === test.site.path ? [head - 1, head, head + 1] : [];
  return createFinding({
    gate: "anticheat",
    kind,
    path,
    line,
    test: test.title,
    suites: test.suites,
    markerLines,
    ...draft,
  });
}

export function textAt(site: Site | undefined): string | undefined {
  return site && oneLine(site.node.text(), 400);
}

/** The line that opens a statement or declaration. */
export function openingOf(site: Site | undefined): string | undefined {
  const text = site?.node.text().split("\n");
  return text && oneLine(text.find((line) => !/^\s*@(?!.*\bvoid\s)/.test(line)) ?? text[0] ?? "", 200);
}

/** The old and new text of a changed check, from the one place where they differ: test, helper, row or constant. */
export function difference({ check, now }: Match): { site?: Site; was?: string; now?: string } {
  const places = (made: Check | undefined): (Site | undefined)[] => {
    const site = made?.site;
    const valueSite = (node: Site["node"] | undefined): Site | undefined => site && node && { path: site.path, node };
    return [site, made?.origin, made?.row, valueSite(made?.expected?.node), valueSite(made?.subject.node)];
  };
  const [old, current] = [places(check), places(now?.check)];
  const whole = (site: Site | undefined): string => site?.node.text().replace(/\s+/g, " ") ?? "";
  const at = old.findIndex((site, index) => site && current[index] && whole(site) !== whole(current[index]));
  if (at !== -1) return { site: at < 3 ? current[at] : current[0], ...excerpts(whole(old[at]), whole(current[at])) };
  // The change lies in the set-up, so the values themselves are shown.
  const part = keyOf(check.expected) === keyOf(now?.check.expected) ? "subject" : "expected";
  const values = excerpts(spelled(check[part]), spelled(now?.check[part]));
  const shown = (site: Site | undefined, value: string): string =>
    `${textAt(site)}${values.was === values.now ? "" : `, with ${value}`}`;
  return { site: current[0], was: shown(old[0], values.was), now: shown(current[0], values.now) };
}

const LEAD = 40;

/** Two texts, from shortly before their first difference where they are too long to show whole. */
function excerpts(was: string, now: string): { was: string; now: string } {
  let same = 0;
  while (same < was.length && was[same] === now[same]) same++;
  const cut = (text: string): string => oneLine(same > 3 * LEAD ? `…${text.slice(same - LEAD)}` : text, 400);
  return { was: cut(was), now: cut(now) };
}

function spelled(value: Expr | undefined): string {
  return (
    literalsIn(value)
      .map((literal) => JSON.stringify(literal))
      .join(", ") || lastName(value)
  );
}
