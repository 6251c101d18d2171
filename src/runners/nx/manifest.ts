import type { Runner } from "../manifest.ts";

export const nx: Runner = {
  name: "nx",
  role: "tasks",
  command: /^nx/,
  taskCache: {
    replayed: /\[(?:local|remote) cache\]|existing outputs match the cache|Nx read the output from the cache/,
    bypass: { NX_SKIP_NX_CACHE: "true" },
  },
  scratch: () => import("./scratch.ts"),
};
