import type { ToolInCopy } from "../scratch.ts";

export const scratch: ToolInCopy = {
  bail: ({ PYTEST_ADDOPTS = "" }: NodeJS.ProcessEnv): Record<string, string> => ({
    PYTEST_ADDOPTS: `${PYTEST_ADDOPTS} -x`.trim(),
  }),
};
