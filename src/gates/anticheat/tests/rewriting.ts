import type { Finding } from "../../../core/finding.ts";

/** Changing behaviour is everyday work, so a new expectation is only asked about while the code has not changed. */
export function rewriting(
  what: string,
  hasCodeChanged: boolean,
  codeName: () => string,
): Pick<Finding, "level" | "message" | "next"> {
  if (hasCodeChanged)
    return {
      level: "note",
      message: `changes ${what} along with the code`,
      next: "Code that the test reaches has changed too. Make sure that the new value is the one that is wanted.",
    };
  return {
    level: "ask",

    message: `changes ${what} while the code stays the same`,
    next: `A test that is fitted to the output proves nothing. If the behaviour should change, change ${codeName()} too; if not, keep the test as it was and fix the code.`,
  };
}
