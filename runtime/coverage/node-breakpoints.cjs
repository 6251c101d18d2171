// Watches code without changing it, for a process that takes V8 coverage of its own. Each breakpoint fires once.
const { Session } = require("node:inspector");
const { isAbsolute } = require("node:path");
const { pathToFileURL } = require("node:url");

const session = new Session();
/** By script URL, until that script is compiled. */
const awaited = new Map();
const callbacks = new Map();

/** A session on its own thread answers at once. */
function post(method, params) {
  let answer;
  session.post(method, params, (_, result) => {
    answer = result;
  });
  return answer;
}

session.connect();
session.on("Debugger.scriptParsed", ({ params }) => {
  const set = awaited.get(params.url);
  awaited.delete(params.url);
  set?.(params);
});
session.on("Debugger.paused", ({ params }) => {
  for (const breakpointId of params.hitBreakpoints ?? []) {
    for (const callback of callbacks.get(breakpointId) ?? []) callback();
    post("Debugger.removeBreakpoint", { breakpointId });
  }
  post("Debugger.resume");
});
post("Debugger.enable", { maxScriptsCacheSize: 0 });

/** Sets a breakpoint at each site once `code` is compiled, and then tells `onSet` which sites have one. */
function watch({ name, code, sites }, onSet, onHit) {
  const set = ({ scriptId, startLine, startColumn }) => {
    const idAt = new Map();
    const placed = sites.filter((site) => {
      if (!idAt.has(site.at)) {
        const columnNumber = site.at - (code.lastIndexOf("\n", site.at - 1) + 1) + (site.line === 0 ? startColumn : 0);
        const location = { scriptId, lineNumber: site.line + startLine, columnNumber };
        idAt.set(site.at, post("Debugger.setBreakpoint", { location })?.breakpointId);
      }
      const id = idAt.get(site.at);
      if (id) callbacks.set(id, [...(callbacks.get(id) ?? []), () => onHit(site)]);
      return id;
    });
    onSet(placed);
  };
  for (const url of [name, isAbsolute(name) ? pathToFileURL(name).href : name]) awaited.set(url, set);
}

module.exports = { watch };
