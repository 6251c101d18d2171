import { version } from "../../../package.json";
import { messageOf } from "../../core/errors.ts";
import { findProgram } from "../../core/find-program.ts";
import { packageRoot } from "../../core/package-root.ts";
import { oneLine } from "../../core/text.ts";
import { parseSource } from "../../languages/parse.ts";
import { findRepo } from "../../repo/locate.ts";
import { type Check, fail, ok } from "./check.ts";
import { checkClients } from "./clients.ts";
import { checkProject } from "./project.ts";

const ONE_FILE_A_GRAMMAR = ["a.ts", "a.py", "a.go", "a.rs", "a.rb", "A.java"];

/** Everything that must hold for the hooks to guard the repository around the working directory. */
export async function diagnose(): Promise<Check[]> {
  const repo = findRepo(process.cwd());
  return [checkEngine(), ...(await checkProject(repo)), ...(await checkClients(repo))];
}

function checkEngine(): Check {
  try {
    for (const path of ONE_FILE_A_GRAMMAR) parseSource(path, "\n");
  } catch (error) {
    return fail("engine", `a parser does not load (${oneLine(messageOf(error))}). Install truegreen again.`);
  }
  if (!findProgram("node")) return fail("engine", "node is not on the PATH, and every hook starts with it.");
  return ok("engine", `truegreen ${version} on Node ${process.versions.node}, in ${packageRoot()}`);
}
