import type { Deadline } from "../core/deadline.ts";
import { messageOf, UserError } from "../core/errors.ts";
import { createFinding, type Finding } from "../core/finding.ts";
import type { Gate } from "../core/gate.ts";
import { oneLine } from "../core/text.ts";

/** Keeps a fault in reading one file from costing the verdict on the others. */
export class Containment {
  /** The files that could not be read, each with the reason. */
  readonly failures = new Map<string, string>();
  readonly #deadline: Deadline | undefined;

  constructor(deadline?: Deadline) {
    this.#deadline = deadline;
  }

  /** Does synchronous work on one file. Undefined if it fails, or if the deadline has passed and lists the file as left. */
  attempt<T>(path: string, work: () => T): T | undefined {
    try {
      return this.#deadline ? this.#deadline.guard(path, work) : work();
    } catch (error) {
      this.failures.set(path, reasonFor(error));
      return undefined;
    }
  }

  notes(consequence: string): Finding[] {
    return [...this.failures].map(([path, reason]) => unreadNote(path, reason, consequence));
  }
}

/** A gate that throws is run again without the files that make it throw, and each of those gets a note. */
export function contained(name: string, gate: Gate): Gate {
  return async (change, context): Promise<Finding[]> => {
    const failures = new Map<string, string>();
    const attempt = async (paths: readonly string[], blamed: readonly string[]): Promise<Finding[] | undefined> => {
      try {
        return await gate({ ...change, paths }, context);
      } catch (error) {
        const reason = reasonFor(error);
        for (const path of blamed) failures.set(path, reason);
        return undefined;
      }
    };
    const whole = await attempt(change.paths, []);
    if (whole) return whole;
    for (const path of change.paths) await attempt([path], [path]);
    // The others are judged together, so that what moves between them is not taken for lost.
    const others = change.paths.filter((path) => !failures.has(path));
    const findings = (others.length > 0 && (await attempt(others, others))) || [];
    return [...findings, ...[...failures].map(([path, why]) => unreadNote(path, why, `was not checked for ${name}`))];
  };
}

/** A note that says what part of a change went unjudged. */
export function notJudged(draft: Pick<Finding, "path" | "message" | "next" | "test"> & { line?: number }): Finding {
  return createFinding({ gate: "anticheat", kind: "not-judged", level: "note", line: 1, ...draft });
}

function unreadNote(path: string, reason: string, consequence: string): Finding {
  const next = `Review this file yourself. It could not be read: ${reason}.`;
  return notJudged({ path, message: `changes a file that ${consequence}`, next });
}

/** An error that the user can mend, such as a bad config, is no fault of one file. */
function reasonFor(error: unknown): string {
  if (error instanceof UserError) throw error;
  return oneLine(messageOf(error));
}
