import { shellQuote } from "../../core/text.ts";
import type { Reporting } from "../reports/reporting.ts";

/** These flags outrank those of `.rspec`, of the command and of the helper. */
export const reporting: Reporting = {
  additions: ({ shipped }) => ({ SPEC_OPTS: `--no-fail-fast --require ${shellQuote(shipped("rspec.rb"))}` }),
  rejected: /(?:cannot load such file|denied).{0,300}runtime[\\/]reporters/,
};
