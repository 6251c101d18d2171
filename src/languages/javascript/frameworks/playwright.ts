import { chainAssertion, openingOf } from "../../../test-model/fluent.ts";
import type { Assertion, Framework } from "../../../test-model/framework.ts";
import type { Expr } from "../../../test-model/ir.ts";
import { ALWAYS } from "../../../test-model/marks.ts";
import { subtest, subtestUnless } from "../../../test-model/runner-calls.ts";
import { chainOf, lastName, option } from "../../../test-model/values.ts";

const WEB_FIRST =
  /^to(?:Be(?:Visible|Hidden|Enabled|Disabled|Checked|Editable|Focused|Attached|InViewport|OK)|Have(?:Text|Value|Count|URL|Title|Attribute|Class|CSS|Id|Screenshot)|ContainText|Pass)$/;

export const playwright: Framework = {
  controls: [
    [/:test\.step$/, subtest],
    [/:test\.step\.skip$/, (args) => subtestUnless(ALWAYS, args)],
  ],
  assertion(value, chain, run): Assertion | undefined {
    const last = chain.links.at(-1);
    if (!last || !WEB_FIRST.test(last.name)) return undefined;
    // How long a matcher waits is no part of what it claims.
    const args = last.args?.filter((arg) => arg.kind !== "dict" || arg.items.length !== 1 || !option([arg], "timeout"));
    const links = [...chain.links.slice(0, -1), { name: last.name, args }];
    const assertion = chainAssertion(value, links, run);
    const subject = openingOf(value, links, run)?.subject;
    return assertion && subject && isLocator(subject) ? { ...assertion, isAsync: true } : assertion;
  },
};

function isLocator(subject: Expr): boolean {
  return chainOf(subject).root?.module === "testing" || /^(?:locator|first|nth)$/.test(lastName(subject));
}
