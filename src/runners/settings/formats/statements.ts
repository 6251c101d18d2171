import type { Entry } from "../entries.ts";

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
/** Words of a Gradle block's header or a property's path that only say how it is reached. */
const PLUMBING = /^(?:tasks|named|withType|configureEach|register|getByName|configure|project|class|java|set|all)$/;
const NEW_TASK_TYPE = /(?<=\b(?:register|registering|create|task)\b.*)\bTest\b/;

/**
 * Reads a build script in Groovy, Kotlin or Ruby, or a properties file, as far as it is a list of settings:
 * `test { ignoreFailures = true }` gives the keys test and ignoreFailures, and the value true.
 */
export function parseStatements(text: string, comment: "//" | "#"): Entry[] {
  const comments = comment === "//" ? String.raw`//.*|/\*[\s\S]*?\*/` : "#.*";
  const tokens = text.match(new RegExp(`${STRING}|${comments}|[\\w.]+|[\\s\\S]`, "g")) ?? [];
  const entries: Entry[] = [];
  const blocks: string[][] = [];
  let [statement, depth] = ["", 0];
  for (const token of tokens) {
    if (token.startsWith(comment) || token.startsWith("/*")) continue;
    if (token === "(" || token === "[") depth++;
    if (token === ")" || token === "]") depth = Math.max(0, depth - 1);
    if (depth > 0 || !/^[\n;{}]$/.test(token) || (token === "\n" && /[,=]\s*$/.test(statement))) {
      statement += token;
      continue;
    }
    entries.push(...entriesOfStatement(statement.replace(/^\s*\|[^|]*\|/, "").trim(), blocks.flat()));
    // A new task's type does not make it the test task.
    if (token === "{") blocks.push(namesIn(statement.replace(NEW_TASK_TYPE, "")));
    if (token === "}") blocks.pop();
    statement = "";
  }
  return [...entries, ...entriesOfStatement(statement.trim(), [])];
}

function entriesOfStatement(statement: string, block: readonly string[]): Entry[] {
  const [, target, rest = ""] = /^([\w.:]*\w(?:\(["']\w+["']\)\.[\w.]+)?)\s*(?:[+|]*=|<<)?(.*)$/s.exec(statement) ?? [];
  if (target === undefined) return [];
  const keys = [...block, ...namesIn(target)];
  return valuesIn(rest).map((value) => ({ keys, value, label: statement }));
}

function namesIn(text: string): string[] {
  return (text.match(/\w+/g) ?? [])
    .filter((name) => !PLUMBING.test(name))
    .map((name) => name.replace(/^(?:set|is)(?=[A-Z])/, ""));
}

function valuesIn(text: string): Entry["value"][] {
  const bare = text.replace(/^[\s(]+|[\s)]+$/g, "");
  if (bare === "") return [true];
  if (bare === "[]") return [""];
  if (/\.(?:map|collect)\b/.test(bare)) return [undefined];
  if (/^(?:true|false)\b/.test(bare)) return [bare.startsWith("true")];
  const strings = bare.match(new RegExp(STRING, "g"))?.map((quoted) => quoted.slice(1, -1));
  const words = /%[wi][[(]([^\])]*)/.exec(bare)?.[1]?.split(/\s+/).filter(Boolean);
  const numbers = bare.match(/(?<![\w.])\d+(?:\.\d+)?/g);
  const symbols = bare.match(/(?<![\w:]):\w+|\w+(?=: )/g)?.map((symbol) => symbol.replace(":", ""));
  return strings ?? words ?? numbers ?? symbols ?? [/^[a-z_]+$/.test(bare) ? bare : undefined];
}

/** Whether parsed data is a list of entries already. */
export function isStatementList(data: unknown): data is Entry[] {
  return Array.isArray(data) && data.every((item) => Array.isArray((item as Partial<Entry> | undefined)?.keys));
}
