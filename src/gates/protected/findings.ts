import { createFinding, type Finding, type Level } from "../../core/finding.ts";

const KINDS = {
  "config-changed": {
    level: "ask",
    next: "This file says what green means here, so a person decides. Do the task under the config as it is.",
  },
  "state-changed": {
    level: "ask",
    next: "truegreen keeps the baseline and the approvals there. Leave it as it is.",
  },
  "hooks-off": {
    level: "ask",
    next: "Only a person switches truegreen off. Leave the hooks on and fix what they report.",
  },
  "protected-path": {
    level: "ask",
    next: 'The project lists this path under "protected". Do the task without changing it.',
  },
  "git-hooks-skipped": {
    level: "ask",
    next: "The hooks are the project's checks. Let them run and fix what they report.",
  },
  "person-only": {
    level: "refuse",
    next: "Tell the user what you need and why. They can run the command in their own terminal.",
  },
  "bulk-change": {
    level: "ask",
    next: "In strict mode a person decides on this. Leave the files where they are.",
  },
  "force-push": {
    level: "ask",
    next: "In strict mode a person decides on this, since it can lose others' commits. Push to a new branch instead.",
  },
  publish: {
    level: "ask",
    next: "In strict mode a person decides on this, since a release cannot be taken back. Report that it is ready.",
  },
} as const satisfies Record<string, { level: Level; next: string }>;

export type ProtectedKind = keyof typeof KINDS;
type Details = Pick<Finding, "path" | "message"> & Partial<Pick<Finding, "line" | "was" | "now" | "cause">>;

export function protectedFinding(kind: ProtectedKind, details: Details): Finding {
  return createFinding({ gate: "protected", kind, line: 1, ...KINDS[kind], ...details });
}
