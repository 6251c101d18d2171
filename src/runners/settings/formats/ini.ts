export type Ini = Record<string, Record<string, string>>;

/** Reads the INI dialect of Python's tools, in which an indented line continues the value above it. */
export function parseIni(text: string): Ini {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  let key: string | undefined;
  for (const line of text.split("\n")) {
    if (/^\s*(?:[#;]|$)/.test(line)) continue;
    const header = /^\[(.+)\]/.exec(line)?.[1];
    const [, name, value = ""] = /^\s*([^=:]+?)\s*[=:](.*)/.exec(line) ?? [];
    const bare = (part: string): string => part.replace(/\s#.*/, "").trim();
    if (header !== undefined) {
      section = sections.get(header) ?? new Map();
      sections.set(header, section);
      key = undefined;
    } else if (key !== undefined && /^\s/.test(line)) section.set(key, `${section.get(key)}\n${bare(line)}`.trim());
    else if (name !== undefined) {
      key = name;
      section.set(key, bare(value));
    }
  }
  return Object.fromEntries([...sections].map(([name, values]) => [name, Object.fromEntries(values)]));
}
