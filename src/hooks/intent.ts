import { readFileSync } from "node:fs";
import { type Finding, isTracked } from "../core/finding.ts";
import { applyPolicy } from "../core/policy.ts";
import { decodeText } from "../core/text.ts";
import type { Change, Edits } from "../core/tree.ts";
import { configIn } from "../gates/baseline-config.ts";
import { realPath } from "../repo/locate.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";
import { projectPath } from "./places.ts";

/** What a tool is about to do to one repository, as far as can be told before it runs. */
export interface Intent {
  /** The only files that it can write; undefined for any. */
  readonly paths?: readonly string[];
  readonly edits: Edits;
  /** The findings that do not come from the repository's files. */
  readonly findings: readonly Finding[];
  readonly isBackground: boolean;
}

export async function intentOf(hook: HookContext, { tool, cwd }: ToolEvent, change: Change): Promise<Intent> {
  const { repo } = hook;
  const decide = async (findings: readonly Finding[]): Promise<Finding[]> => {
    if (findings.length === 0) return [];
    const options = hook.judgeOptions("edit");
    return applyPolicy(findings, change, await configIn(change.before, options), options.approvedBy).filter(isTracked);
  };

  if (tool.kind === "other") return { edits: new Map(), findings: [], isBackground: false };
  if (tool.kind === "shell") {
    const { readShellCommand } = await import("../gates/protected/shell.ts");
    hook.config = await configIn(change.before, hook.judgeOptions("edit"));
    const reading = await readShellCommand(tool.command, { root: repo.root, cwd, change, config: hook.config });
    return {
      edits: reading.edits,
      findings: await decide(reading.findings),
      isBackground: tool.isBackground || reading.runsInBackground,
    };
  }

  const edits = new Map<string, string | null>();
  const findings: Finding[] = [];
  const proposal = tool.propose();
  for (const [file, text] of proposal ?? []) {
    const path = projectPath(repo, file, text === null);
    if (path !== undefined) edits.set(path, text);
    else {
      const { judgeOutsideEdit } = await import("../gates/protected/outside.ts");
      // A guarded file may be a link, or be reached through one or in another letter case.
      const judged = [file, realPath(file)].map((name) => judgeOutsideEdit(name, textOf(file), text ?? undefined));
      findings.push(...(judged.find(({ length }) => length > 0) ?? []));
    }
  }
  const paths = proposal ? [...edits.keys()] : tool.files.flatMap((file) => projectPath(repo, file) ?? []);
  return { paths, edits, findings: await decide(findings), isBackground: false };
}

function textOf(file: string): string | undefined {
  try {
    return decodeText(readFileSync(file));
  } catch {
    return undefined;
  }
}
