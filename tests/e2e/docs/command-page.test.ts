import type { Command } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "../../../src/cli/program.ts";

const OPENING = `# Commands

Each line below follows the word \`truegreen\`. \`--help\` after any command prints the same.

| Exit code | Meaning |
|---|---|
| 0 | It holds. |
| 1 | It does not hold, or was refused. |
| 2 | The input was bad, or the command could not run. The error names the cause. |

Every command takes \`--json\`, which prints one JSON object, \`{"error": "…"}\` on a failure. \`hook\` differs: it reads one
client payload on stdin, writes the answer or nothing, and always exits 0.

A caller counts as an agent when a client's environment variables are set, such as \`CLAUDECODE\` or \`CODEX_THREAD_ID\`.
Commands that are for a person refuse to run then. Output is never coloured.
`;

const escaped = (text: string) => text.replace(/</g, "&lt;");

function sectionsOf(command: Command, words = command.name()): string[] {
  if (command.commands.length > 0) return command.commands.flatMap((sub) => sectionsOf(sub, `${words} ${sub.name()}`));
  const help = command.createHelp();
  const operands = command.usage().replace("[options]", "").trim();
  const rows = [
    ...help.visibleArguments(command).map((one) => [help.argumentTerm(one), help.argumentDescription(one)]),
    ...help
      .visibleOptions(command)
      .filter(({ long }) => long !== "--help" && long !== "--json")
      .map((one) => [help.optionTerm(one), help.optionDescription(one)]),
  ].map(([term, meaning]) => `- \`${term}\`: ${escaped(meaning)}\n`);
  const sentence = escaped(command.description().replace(/^./, (first) => first.toUpperCase()));
  const list = rows.length > 0 ? `\n${rows.join("")}` : "";
  return [`### \`${`${words} ${operands}`.trim()}\`\n\n${sentence}.\n${list}`];
}

test("docs/commands.md is what the program's help says; `npx vitest run command-page -u` rewrites it", async () => {
  const { commands } = createProgram();
  const groups = [...new Set(commands.map((command) => command.helpGroup()))].flatMap((heading) => [
    `## ${heading.replace(/:$/, "")}\n`,
    ...commands.filter((command) => command.helpGroup() === heading).flatMap((command) => sectionsOf(command)),
  ]);
  await expect([OPENING, ...groups].join("\n")).toMatchFileSnapshot("../../../docs/commands.md");
});
