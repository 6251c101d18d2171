// Preloaded into a hook. Makes its reads ignore letter case, as the disks of macOS and Windows do.
const fs = require("node:fs");
const { basename, dirname, join } = require("node:path");

const { existsSync, readdirSync } = fs;

function asStored(path) {
  if (typeof path !== "string" || existsSync(path) || path === dirname(path)) return path;
  const folder = asStored(dirname(path));
  const isSame = (name) => name.toLowerCase() === basename(path).toLowerCase();
  try {
    return join(folder, readdirSync(folder).find(isSame) ?? basename(path));
  } catch {
    return path;
  }
}

function fold(owner, name) {
  const original = owner[name];
  owner[name] = (path, ...rest) => original(asStored(path), ...rest);
}

for (const name of ["statSync", "lstatSync", "readFileSync", "existsSync"]) fold(fs, name);
fold(fs.realpathSync, "native");
