/** SHA-256 as hex. */
export function sha256(content: string | Uint8Array): string {
  // Most hooks hash nothing, and loading it takes a tenth of their time.
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  return createHash("sha256").update(content).digest("hex");
}

/** Eight hex digits (FNV-1a, then mixed), for names that people type. Loading node:crypto would slow each refusal. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return ((hash ^ (hash >>> 13)) >>> 0).toString(16).padStart(8, "0");
}
