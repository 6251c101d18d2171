import type { Reporting } from "../reports/reporting.ts";

/** Under a coding agent, bun names only the tests that fail. */
export const reporting: Reporting = {
  additions: ({ env, settings }): Record<string, string> =>
    /\bbun test\b/.test(settings) && !env.AGENT ? { AGENT: "0" } : {},
};
