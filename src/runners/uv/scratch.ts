import type { ToolInCopy } from "../scratch.ts";

export const scratch: ToolInCopy = {
  // The copy's packages are in place, and a sync would build the project again.
  env: (): Record<string, string> => ({ UV_NO_SYNC: "1" }),
};
