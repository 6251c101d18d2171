#!/usr/bin/env node
import { loadBundle } from "../core/code-cache.ts";
import { runHook } from "./hook-entry.ts";

const args = process.argv.slice(2);

if (args[0] === "hook" && args[1] === "--stop-worker") {
  const stop = loadBundle<typeof import("../hooks/stop-worker.ts")>("stop", "Stop");
  void stop.exports.runStopWorker().then((outcome) => {
    stop.save(outcome);
    process.exit(0);
  });
}
// Leaving at once spares Node's tear-down; the answer is written synchronously.
else if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h"))
  void runHook(args).then(() => process.exit(0));
else {
  const commands = loadBundle<typeof import("./program.ts")>("commands", "command");
  void commands.exports
    .runProgram(args)
    .then(() => commands.save(/^(?:check|gate|verify)$/.exec(args[0] ?? "")?.[0] ?? "other"));
}
