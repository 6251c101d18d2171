import { openingOf } from "../../../test-model/fluent.ts";
import type { Assertion, Framework } from "../../../test-model/framework.ts";
import { lit } from "../../../test-model/ir.ts";
import { lastName } from "../../../test-model/values.ts";

export const testingLibrary: Framework = {
  // Its queries give null where they find nothing, and null is defined.
  assertion(value, { links }, run): Assertion | undefined {
    if (links.at(-1)?.name !== "toBeDefined" || links.some((link) => link.name === "not")) return undefined;
    const isQuery = /^query(?:All)?By/.test(lastName(openingOf(value, links, run)?.subject));
    return isQuery ? { claims: [{ subject: lit(true), relation: "truthy" }], isFluent: true } : undefined;
  },
};
