import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { UserError } from "../../core/errors.ts";
import { shellQuote } from "../../core/text.ts";
import type { Stub } from "../../languages/stub.ts";
import { type Repo, repoPath, requireRepo } from "../../repo/locate.ts";
import { statFile } from "../../repo/trees.ts";
import { count, numberBetween } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { withProgress } from "../progress.ts";

interface VerifyOptions {
  testCommand?: string;
  maxAttempts: number;
  coverage?: number;
  fix: boolean;
  verbose?: boolean;
  writeStub?: boolean;
}

export function addVerify(program: Command): void {
  const percent = (value: string): number => numberBetween(0, 100)(value.replace(/%$/, ""));
  const command = program
    .command("verify")
    .description("run the tests for a file or the recent changes, and say what to fix first")
    .argument("[file]", "a source or test file")
    .option("--test-command <command>", "run this instead of the project's test verifiers")
    .option("--max-attempts <n>", "escalate after this many failed attempts", count, 3)
    .addOption(new Option("--coverage [percent]", "also require this line coverage").preset("80").argParser(percent))
    .option("--no-fix", "only report, and use up no attempt")
    .option("--verbose", "print each command and its output")
    .option("--write-stub", "for a file with no test, write one that fails until it is filled in");
  withAction(command, verify);
}

async function verify(options: VerifyOptions, file: string | undefined): Promise<Outcome> {
  const repo = requireRepo();
  const path = file === undefined ? undefined : existingPath(repo, file);
  const { contextOfCommand } = await import("../../completion/gate.ts");
  const { planVerify } = await import("../../completion/verify-plan.ts");
  const { verifyStep } = await import("../../completion/verify.ts");
  const { assessmentJson } = await import("../../report/assessment.ts");
  const { verificationText } = await import("../../report/verification.ts");
  const { testCommand, maxAttempts, coverage } = options;

  return withProgress(async (onProgress) => {
    const context = await contextOfCommand(repo, { onProgress });
    const { jobs, stub } = await planVerify(context, { path, testCommand, isWhole: coverage !== undefined });
    if (stub) return offer(repo, file ?? "", stub, options.writeStub === true);
    const request = { path, jobs, maxAttempts, coverage, isAttempt: options.fix };
    const verification = await verifyStep(context, request);
    const { assessment, attempts, isEscalated, comparison } = verification;
    return {
      exitCode: assessment.state === "FULL_GREEN" ? 0 : 1,
      text: verificationText(verification, request, {
        tree: context.change.after,
        isVerbose: options.verbose === true,
      }),
      json: {
        ...assessmentJson(assessment, verification.recalled),
        testFiles: jobs.flatMap((job) => job.testFiles ?? []),
        attempt: attempts.length,
        maxAttempts,
        escalate: isEscalated,
        comparison,
        coverage: verification.coverage,
      },
    };
  });
}

function existingPath(repo: Repo, file: string): string {
  const path = repoPath(repo, file);
  if (path === undefined) throw new UserError(`${file} lies outside the repository at ${repo.root}.`);
  if (!statFile(repo, path))
    throw new UserError(`There is no file ${file}. Name one, or none to verify the recent changes.`);
  return path;
}

function offer(repo: Repo, file: string, stub: Stub, isWanted: boolean): Outcome {
  if (isWanted) {
    mkdirSync(dirname(join(repo.root, stub.path)), { recursive: true });
    writeFileSync(join(repo.root, stub.path), stub.text, { flag: "wx" });
  }
  const text = isWanted
    ? `Wrote ${stub.path}. It fails until you fill it in.`
    : `No test reaches ${file}, so it is NOT VERIFIED. This stub for ${stub.path} fails until it is filled in:\n\n${stub.text}\nTo write it: truegreen verify ${shellQuote(file.replace(/^-/, "./-"))} --write-stub`;
  return {
    exitCode: 1,
    text,
    json: { state: "RED", unverified: [`no test reaches ${file}`], stub: { ...stub, isWritten: isWanted } },
  };
}
