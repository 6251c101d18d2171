import type { Reporting } from "../reports/reporting.ts";

/** One preload serves every runner on Node. */
export const reporting: Reporting = {
  additions: ({ shipped }) => ({ NODE_OPTIONS: `--require ${JSON.stringify(shipped("node.cjs"))}` }),
  rejected:
    /(?:Cannot find module|restricted|denied).{0,300}runtime[\\/]reporters|Unknown (?:option|arguments?).{0,40}(?:outputFile|json|bail)/,
};
