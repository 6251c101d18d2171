import { join, resolve } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { quoteForShell, simpleScript } from "../../runners/narrow.ts";
import { runnersIn } from "../../runners/script.ts";

/** The flags that make each runner write a coverage report into a folder. */
const FLAGS: Readonly<Record<string, (folder: string) => string[]>> = {
  vitest: (folder): string[] => ["--coverage", "--coverage.reporter=lcovonly", `--coverage.reportsDirectory=${folder}`],
  jest: (folder): string[] => ["--coverage", "--coverageReporters=lcovonly", `--coverageDirectory=${folder}`],
  pytest: (folder): string[] => ["--cov=.", `--cov-report=xml:${join(folder, "coverage.xml")}`],
  go: (folder): string[] => [`-coverprofile=${join(folder, "coverage.out")}`],
  "node:test": (folder): string[] => [
    "--experimental-test-coverage",
    "--test-reporter=lcov",
    `--test-reporter-destination=${join(folder, "lcov.info")}`,
  ],
};

/** The verifier's command with coverage written into `folder`, where its runner is one that can be asked. */
export function coverageCommand(verifier: Verifier, root: string, folder: string): string | undefined {
  const { script, manager } = simpleScript(verifier.run, resolve(root, verifier.cwd)) ?? {};
  const runner = runnersIn(script ?? "").find((name) => FLAGS[name]) ?? "";
  const flags = FLAGS[runner]?.(folder).map(quoteForShell).join(" ");
  if (!script || !flags) return undefined;
  // These two read no flag that comes after a path.
  if (runner === "go") return script.replace(/\bgo test\b/, (start) => `${start} ${flags}`);
  if (runner !== "node:test") return `${verifier.run}${manager === "npm" ? " --" : ""} ${flags}`;
  const bare = script.replace(/ --test-reporter(?:-destination)?[= ]\S+/g, "");
  return bare.replace(/ --test(?= |$)/, (start) => `${start} ${flags}`);
}
