import { defineConfig } from "vitest/config";

// Many tests start real processes, so the limits only catch a hang.
const limits = { testTimeout: 240_000, hookTimeout: 240_000 };
const built = { ...limits, globalSetup: "tests/support/build.ts" };
const REAL_CLIENTS = "tests/e2e/real-clients/**/*.test.ts";

export default defineConfig({
  test: {
    // Tests mostly wait for child processes, so no core need be kept for the main one.
    maxWorkers: "100%",
    projects: [
      { test: { name: "unit", include: ["tests/unit/**/*.test.ts"], isolate: false, ...limits } },
      { test: { name: "built", include: ["tests/{conformance,e2e}/**/*.test.ts"], exclude: [REAL_CLIENTS], ...built } },
      { test: { name: "clients", include: [REAL_CLIENTS], ...built } },
    ],
  },
});
