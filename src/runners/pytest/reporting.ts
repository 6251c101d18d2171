import { join } from "node:path";
import { shellQuote } from "../../core/text.ts";
import type { Reporting } from "../reports/reporting.ts";

export const reporting: Reporting = {
  additions({ folder, env, settings }): Record<string, string> {
    // pytest writes one JUnit report. Where the project asks for its own, that is the one to read.
    const hasOwn = /--junit-?xml/.test(`${settings} ${env.PYTEST_ADDOPTS}`);
    const junit = `${shellQuote(`--junitxml=${join(folder, "pytest.xml")}`)} -o junit_family=xunit1`;
    return { PYTEST_ADDOPTS: hasOwn ? "--maxfail=0" : `--maxfail=0 ${junit}` };
  },
  rejected: /unrecognized arguments:.{0,300}--junitxml/,
};
