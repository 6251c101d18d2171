import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { decodeText } from "../../core/text.ts";
import { isWrittenSince } from "../../runners/reports/files.ts";
import { createLocator } from "../triage/locate.ts";
import { type Profile, readProfile } from "./formats.ts";

const USUAL_REPORTS = [
  "coverage/lcov.info",
  "lcov.info",
  "coverage.lcov",
  "coverage.xml",
  "coverage/coverage.xml",
  "coverage/cobertura-coverage.xml",
  "cobertura.xml",
  "coverage.out",
  "cover.out",
  "coverage.txt",
  "c.out",
  "target/site/jacoco/jacoco.xml",
  "build/reports/jacoco/test/jacocoTestReport.xml",
];
const NAMED_IN_COMMAND = /(?:-coverprofile[= ]|(?:xml|lcov):|destination=|output-path[= ])["']?([^\s"']+)/g;
const MAX_REPORT_BYTES = 200 * 2 ** 20;

/**
 * The coverage report that a verifier wrote since `startedAt`, with its files named from the root where they are the
 * project's.
 */
export function projectReport(verifier: Verifier, root: string, startedAt: number): Profile | undefined {
  const named = [...(verifier.runCoverage ?? verifier.run).matchAll(NAMED_IN_COMMAND)].map(([, file = ""]) => file);
  const profile = (verifier.coverageReport ? [verifier.coverageReport] : [...named, ...USUAL_REPORTS])
    .map((file) => resolve(root, verifier.cwd, file))
    .filter((file) => isWrittenSince(file, startedAt) && statSync(file).size < MAX_REPORT_BYTES)
    .map((file) => readProfile(decodeText(readFileSync(file)) ?? ""))
    .find((read) => read !== undefined);
  if (!profile) return undefined;
  const locator = createLocator(root, verifier.cwd);
  return new Map([...profile].map(([name, units]) => [locator.fileOf(name) ?? name, units]));
}
