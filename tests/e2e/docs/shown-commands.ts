import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { commandsIn } from "../../../src/shell/commands.ts";
import { CHECKOUT } from "../../support/project.ts";

const FENCE = /^ *(`{3,})(\w*)\n([\s\S]*?)^ *\1$/gm;
const SHELL = /^(?:sh|bash|shell|zsh|console)$/;

/** Every Markdown page that users and agents read, by its path. */
export function pages() {
  const inFolder = (folder: string) =>
    readdirSync(join(CHECKOUT, folder), { recursive: true }).map((name) => `${folder}/${name}`);
  const paths = ["README.md", ...inFolder("docs"), ...inFolder("skills")];
  return paths
    .filter((path) => path.endsWith(".md") && existsSync(join(CHECKOUT, path)))
    .map((path) => ({ path, text: readFileSync(join(CHECKOUT, path), "utf8") }));
}

/** The arguments of each `truegreen` command that a page shows: in a shell block, after `$` or `run:`, or as inline code. */
export function commandsShownIn(markdown: string): string[][] {
  const blocks = [...markdown.matchAll(FENCE)].flatMap(([, , language = "", body = ""]) => {
    const prompted = [...body.matchAll(/^\s*(?:\$|(?:- )?run:) (.*)$/gm)].map(([, line = ""]) => line);
    return prompted.length === 0 && SHELL.test(language) ? [body] : prompted;
  });
  const spans = [...markdown.replace(FENCE, "").matchAll(/`([^`\n]+)`/g)].map(([, span = ""]) =>
    span.replaceAll("\\|", "|"),
  );
  return [...blocks, ...spans]
    .filter((script) => script.includes("truegreen "))
    .flatMap((script) => commandsIn(withoutUsageMarks(script)))
    .filter(({ program, args }) => program === "truegreen" && args.length > 0)
    .map(({ args }) => args.map(({ text }) => text));
}

/** `[--staged | --base <rev>]` runs as its first choice, and `<rev>` as the placeholder REV. */
function withoutUsageMarks(script: string) {
  return script
    .replace(/<([a-z-]+)>/g, (_, name: string) => name.toUpperCase())
    .replace(/ \[([^\][|]*)(?:\|[^\][]*)?\]/g, " $1")
    .replace(/…|(?<=[A-Z])\.\.\./g, "");
}
