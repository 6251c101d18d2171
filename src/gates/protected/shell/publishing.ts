import type { Finding } from "../../../core/finding.ts";
import { RUNNERS } from "../../../runners/registry.ts";
import { type ShellCommand, textsOf } from "../../../shell/model.ts";
import { protectedFinding } from "../findings.ts";
import type { ShellContext } from "./context.ts";
import { withScriptCommands } from "./scripts.ts";

/** Matched against the program and its operands. */
const PUBLISHES = [
  ...RUNNERS.flatMap(({ publishes }) => publishes ?? []),
  /^(?:lerna|changeset|jsr|deno|vsce|flit|maturin) publish\b/,
  /^(?:semantic-release|release-it|np)(?: |$)/,
  /^(?:twine upload|goreleaser release|gh release (?:create|upload|delete))\b/,
  /^(?:docker|podman|helm)(?: image)? push\b/,
];

/** In strict mode, a person decides on a release. */
export function judgePublishing(command: ShellCommand, context: ShellContext): Finding[] {
  if (context.config.mode !== "strict" || !withScriptCommands(command, context).some(publishes)) return [];
  return [protectedFinding("publish", { path: ".", message: "publishes a release", now: command.statement })];
}

function publishes({ program, args }: ShellCommand): boolean {
  const words = textsOf(args);
  if (words.some((word) => /^--(?:dry-run|help|snapshot)$/.test(word))) return false;
  const operands = words.filter(
    (word, at) => !word.startsWith("-") && !/^(?:--filter|-F|-C|-w)$/.test(words[at - 1] ?? ""),
  );
  return PUBLISHES.some((pattern) => pattern.test([program, ...operands].join(" ")));
}
