// Preloaded into a hook. DISK_FAULT is an error code for every write of truegreen's state, or "kill:N" to die in the Nth.
const fs = require("node:fs");

const [fault, step] = process.env.DISK_FAULT.split(":");
let writes = 0;

for (const name of ["writeFileSync", "appendFileSync", "renameSync", "mkdirSync", "rmSync"]) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    if (!String(path).includes(".git")) return original(path, ...rest);
    if (fault !== "kill") {
      if (name === "rmSync" && !fs.existsSync(path)) return undefined;
      throw Object.assign(new Error(`${fault}: ${name} '${path}'`), { code: fault, syscall: name });
    }
    if (++writes < Number(step)) return original(path, ...rest);
    if (name.endsWith("FileSync")) original(path, rest[0].slice(0, rest[0].length >> 1), rest[1]);
    process.kill(process.pid, "SIGKILL");
  };
}
