import { type DataObject, listOf, objectOf, parseData, valueAt } from "../../core/data.ts";
import { type CommandSource, type EntryPoint, lineHolding, type Step } from "../../shell/scripts/entry-point.ts";

/** Actions that run a check, with the command that each stands for. */
const ACTIONS: readonly (readonly [RegExp, string])[] = [
  [/^golangci\/golangci-lint-action/, "golangci-lint run"],
  [/\/ruff-action/, "ruff"],
  [/^actions-rs\/cargo/, "cargo"],
  [/^actions-rs\/clippy/, "cargo clippy"],
  [/^pre-commit\/action/, "pre-commit run"],
  [/^nick-\w+\/retry/, ""],
];
const MAY_CHECK = /^\.\/|\/workflows\/|test|lint|check(?!out)|cypress|gradle-build/;
const NEVER = /^(?:\$\{\{\s*)?(?:false|0|!\s*true|1\s*==\s*0|false\s*&&[^|]*|[^|]*&&\s*false)(?:\s*\}\})?$/;
const NEVER_ON_CHANGES = /^[^|!]*github\.event_name\s*==\s*'(?!push|pull_request|merge_group|workflow_call)\w+'[^|]*$/;
const ALWAYS = /^(?:\$\{\{\s*)?true(?:\s*\}\})?$/;

export const githubWorkflow: CommandSource = {
  name: /(?:^|\/)\.github\/(?:workflows|actions)\/.*\.ya?ml$/,
  read: (text, path): EntryPoint[] | undefined => {
    const data = parseData("yaml", text);
    if (data === undefined) return undefined;
    const workflow = objectOf(data);
    const jobs = workflow.runs ? { action: workflow.runs } : objectOf(workflow.jobs);
    const steps = Object.entries(jobs).flatMap(([name, job]) =>
      stepsOf(objectOf(job), workflow, text, lineHolding(text, `  ${name}:`)),
    );
    return [{ name: "workflow", title: path.replace(/.*\.github\/\w+\//, "the workflow "), isCheck: true, steps }];
  },
};

function stepsOf(job: DataObject, workflow: DataObject, text: string, jobLine: number): Step[] {
  return (job.uses ? [job] : listOf(job.steps).map(objectOf)).flatMap((step) => {
    const script = typeof step.run === "string" ? step.run : actionScript(step);
    if (script === undefined) return [];
    const setting = (key: string): unknown =>
      step[key] ?? valueAt(job, "defaults", "run", key) ?? valueAt(workflow, "defaults", "run", key);
    const shell = String(setting("shell") ?? "bash -e");
    const env = Object.entries({ ...objectOf(workflow.env), ...objectOf(job.env), ...objectOf(step.env) });
    return {
      script: script.replace(/\$\{\{.*?\}\}/g, "${EXPRESSION}"),
      line: lineHolding(text, String(step.run ?? step.uses), jobLine),
      cwd: String(setting("working-directory") ?? ""),
      flags: shell.includes(" ") ? shell.split(" ") : ["-eo", "pipefail"],
      env: Object.fromEntries(env.map(([name, value]) => [name, String(value)])),
      enforcement: enforcementOf([step, job], workflow),
    };
  });
}

function actionScript(step: DataObject): string | undefined {
  const action = String(step.uses ?? "").replace(/@.*/, "");
  const { command, args, run } = objectOf(step.with);
  const program = ACTIONS.find(([name]) => name.test(action))?.[1];
  if (program !== undefined) return [program, command, args].filter(Boolean).join(" ");
  if (typeof run === "string") return run;
  return MAY_CHECK.test(action) ? `action ${action}` : undefined;
}

function enforcementOf(levels: readonly DataObject[], workflow: DataObject): Step["enforcement"] {
  const off = levels.find((level) => [NEVER, NEVER_ON_CHANGES].some((never) => never.test(String(level.if).trim())));
  if (off) return { is: "disabled", by: `if: ${off.if}` };
  if (workflow.on && !runsOnChanges(workflow.on)) return { is: "disabled", by: `on: ${JSON.stringify(workflow.on)}` };
  const isAdvisory = levels.some((level) => ALWAYS.test(String(level["continue-on-error"])));
  return isAdvisory ? { is: "ignored", by: "continue-on-error: true" } : undefined;
}

function runsOnChanges(triggers: unknown): boolean {
  return changeEventsOf(triggers).length > 0;
}

/** The events by which a change to the code starts a workflow, each with its filter. */
export function changeEventsOf(triggers: unknown): (readonly [string, DataObject])[] {
  const events =
    typeof triggers === "string" || Array.isArray(triggers)
      ? listOf(triggers).map((name) => [String(name), {}] as const)
      : Object.entries(objectOf(triggers)).map(([name, filter]) => [name, objectOf(filter)] as const);
  return events.filter(([event, filter]: readonly [string, DataObject]) => {
    const { tags, branches, "paths-ignore": paths, "branches-ignore": others } = filter;
    const isShutOut =
      (tags && !branches) || [...listOf(paths), ...listOf(others)].some((glob) => /^\*\*(?:\/\*)?$/.test(String(glob)));
    return /^(?:push|pull_request(?:_target)?|merge_group|workflow_call)$/.test(event) && !isShutOut;
  });
}
