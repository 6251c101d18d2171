/** Scripts that are written without spaces, so that a line break between their characters stands for nothing. */
const UNSPACED_BREAK =
  /(?<=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])[ \t]*\n[ \t]*(?=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])/g;

/** The form of a title and body that is confirmed: how prose is wrapped makes no difference, but code keeps its lines. */
export function normalizeWording(markdown: string): string {
  const [, title = "", body = ""] = /^\s*(#+[^\S\n].*)?([\s\S]*)$/.exec(markdown.normalize("NFC")) ?? [];
  const blocks = body.split(/^([ \t]*(?:```|~~~)[\s\S]*?\n[ \t]*(?:```|~~~))/m);
  const flowed = blocks.map((block, index) => (index % 2 === 1 ? trimLineEnds(block) : flow(block)));
  return [flow(title), ...flowed].filter(Boolean).join("\n");
}

function trimLineEnds(code: string): string {
  return code
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n");
}

function flow(prose: string): string {
  const lines = prose.split("\n").map((line) => line.trim());
  // A quote that is wrapped anew gains or loses ">" marks.
  const unquoted = lines.map((line, index) =>
    lines[index - 1]?.startsWith(">") ? line.replace(/^(?:>\s*)+/, "") : line,
  );
  return unquoted.join("\n").replace(UNSPACED_BREAK, "").replace(/-{4,}/g, "---").replace(/\s+/g, " ").trim();
}

/** Both wordings from shortly before their first difference, which a long body would otherwise hide. */
export function excerpts(was: string | undefined, now: string): { was?: string; now: string } {
  if (was === undefined) return { now: now.slice(0, 200) };
  let shared = 0;
  while (shared < was.length && was[shared] === now[shared]) shared++;
  const start = shared < 80 ? 0 : was.lastIndexOf(" ", shared - 40) + 1;
  const cut = (text: string): string => (start > 0 ? "…" : "") + text.slice(start, start + 200);
  return { was: cut(was), now: cut(now) };
}
