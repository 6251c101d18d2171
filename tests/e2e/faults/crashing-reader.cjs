// Preloaded into a hook. It dies as one that runs out of memory does: while it reads the file that CRASH_ON names,
// or as soon as Stop's worker starts if that is "stop".
const fs = require("node:fs");

const { CRASH_ON } = process.env;
const { appendFileSync } = fs;

if (CRASH_ON === "stop" && process.send) process.kill(process.pid, "SIGKILL");
fs.appendFileSync = (file, text) => {
  appendFileSync(file, text);
  const isReading = String(file).includes("/reading/") && text.split("\n").at(-1).includes(CRASH_ON);
  if (isReading) process.kill(process.pid, "SIGKILL");
};
