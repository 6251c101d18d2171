import type { ToolInCopy } from "../scratch.ts";

export const scratch: ToolInCopy = {
  env: (): Record<string, string> => ({ NX_DAEMON: "false" }),
};
