import { CAUSE_SIGNS, ENVIRONMENT_SIGNS, MISSING_MODULE } from "../../runners/reports/fault-signs.ts";

/** In the order in which they are best mended: each can be the cause of those after it. */
export const CAUSES = ["syntax", "import", "type", "null-access", "time-out", "logic"] as const;
export type Cause = (typeof CAUSES)[number];

export const ENVIRONMENT_FAULTS = {
  ENV_IMPORT: "Fix the import path.",
  ENV_WORKDIR: "Check the verifier's folder and the paths that it is given.",
  ENV_RUNTIME: "Use the runtime that the project declares, or report it.",
  ENV_TEST_SYNTAX: "Fix the test's syntax and keep its meaning.",
  ENV_DEPENDENCY: "Install it if the project declares it; otherwise report it.",
  ENV_PERMISSION: "Report it: a person has to grant the access.",
  ENV_NETWORK: "Report it, and do not mock the service away.",
  ENV_SECRET: "Report it, and never invent a value.",
} as const;
export type EnvironmentFault = keyof typeof ENVIRONMENT_FAULTS;

export function causeOf(text: string): Cause {
  const isAssertion = /^\S*(?:Assertion\w*|ExpectationNotMet)Error\b/.test(text);
  return (!isAssertion && CAUSE_SIGNS.find(([, sign]) => sign.test(text))?.[0]) || "logic";
}

/** The module that a failure says is missing. */
export function missingModule(text: string): string | undefined {
  return MISSING_MODULE.exec(text)?.[1];
}

/**
 * The kind of environment fault that a failure looks like. Only the baseline can tell whether it is one.
 * `isOwnModule` says whether a name is one of the project's.
 */
export function environmentFaultOf(
  text: string,
  clues: { readonly cause: Cause; readonly isInTest: boolean; readonly isOwnModule: (name: string) => boolean },
): EnvironmentFault | undefined {
  if (/^\S*(?:Assertion\w*|ExpectationNotMet)Error\b/.test(text)) {
    return ENVIRONMENT_SIGNS.find(([fault, sign]) => fault === "ENV_SECRET" && sign.test(text))?.[0];
  }
  const module = missingModule(text);
  if (module)
    return /^(?:[./~#]|@\/|\w:\\)/.test(module) || clues.isOwnModule(module) ? "ENV_IMPORT" : "ENV_DEPENDENCY";
  if (clues.cause === "syntax") return clues.isInTest ? "ENV_TEST_SYNTAX" : undefined;
  return ENVIRONMENT_SIGNS.find(([, sign]) => sign.test(text))?.[0];
}
