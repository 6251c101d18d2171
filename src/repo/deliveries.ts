import { mkdirSync, readdirSync, readFileSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../core/errors.ts";
import { shortHash } from "../core/hash.ts";
import type { Repo } from "./locate.ts";
import { statePath } from "./state.ts";

/** A client that starts all hooks of one event together leaves no twin for an older claim. */
const TWIN_WINDOW_MS = 60_000;
/** One that runs them in turn starts the next when the first has ended, which at Stop may be this late. */
const CLAIM_LIFE_MS = 20 * 60_000;

/**
 * Whether another registration (the plugin, the project's hooks) has taken this very event.
 * The first to arrive leaves a claim and answers, and the others yield. A fixed precedence would not do, because a
 * client may skip the winner in silence. In any doubt this one answers.
 */
export function isAnsweredByTwin(repo: Repo, registration: string, payload: string): boolean {
  const folder = statePath(repo, "deliveries");
  const claim = join(folder, eventKey(payload));
  try {
    if (tryClaim(folder, claim, registration)) {
      if (!payload.includes('"tool_name"')) prune(folder);
      return false;
    }
    // A payload with a time in it never comes again, so its claim can stay for any number of twins.
    const isUnique = /"timestamp":\s*["\d]/.test(payload.slice(0, 1000));
    // A claim of our own is a repeated payload, which gets its answer again.
    if (readFileSync(claim, "utf8") === registration || (!isUnique && isOlder(claim, TWIN_WINDOW_MS))) {
      writeFileSync(claim, registration);
      return false;
    }
    if (!isUnique) unlinkSync(claim);
    return true;
  } catch {
    return false;
  }
}

function tryClaim(folder: string, claim: string, registration: string): boolean {
  try {
    writeFileSync(claim, registration, { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    if (codeOf(error) !== "ENOENT") throw error;
    mkdirSync(folder, { recursive: true });
    return tryClaim(folder, claim, registration);
  }
}

/** A hash of what names the event. A tool's payload may be huge, and its ids say enough. */
function eventKey(payload: string): string {
  const ids = payload.match(/"(?:session_id|hook_event_name|tool_name|tool_use_id)":\s*"[^"]*"/g)?.join() ?? "";
  const name = ids.includes('"tool_use_id"') ? ids : payload;
  return `${shortHash(name)}-${payload.length}`;
}

function prune(folder: string): void {
  for (const name of readdirSync(folder))
    if (isOlder(join(folder, name), CLAIM_LIFE_MS)) unlinkSync(join(folder, name));
}

function isOlder(claim: string, ms: number): boolean {
  return Date.now() - statSync(claim).mtimeMs > ms;
}
