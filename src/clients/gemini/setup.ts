import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../core/errors.ts";
import { findProgram } from "../../core/find-program.ts";
import { registrationsIn, withOffSwitches } from "../hook-files.ts";
import { pluginRegistration } from "../plugins.ts";
import { type ClientSetup, type Registration, runClient } from "../setup.ts";
import { gemini } from "./manifest.ts";

const NAME = "truegreen";

interface ListedExtension {
  readonly name: string;
  readonly path: string;
  readonly isActive: boolean;
}

export const setup: ClientSetup = {
  install,
  uninstall,
  usesStagedFiles,
  registrations,
  writeCall: (root, path, content) => ({
    event: "BeforeTool",
    fields: { tool_name: "write_file", tool_input: { file_path: join(root, path), content } },
  }),
};

async function install(marketplace: string): Promise<undefined> {
  const folder = join(marketplace, gemini.plugin.folder);
  // Gemini would ask whether truegreen's own folder is trusted. The variable says so for this command alone.
  const options = { cwd: folder, env: { GEMINI_CLI_TRUST_WORKSPACE: "true" } };
  // A link is read in place, so an upgrade needs no second one.
  await runClient(
    gemini,
    ["extensions", ...(usesStagedFiles() ? ["enable", NAME] : ["link", folder, "--consent"])],
    options,
  );
}

async function uninstall(): Promise<boolean> {
  if (!usesStagedFiles()) return false;
  await runClient(gemini, ["extensions", "uninstall", NAME]);
  return true;
}

function usesStagedFiles(): boolean {
  return existsSync(join(home(), "extensions", NAME));
}

async function registrations(project: string): Promise<Registration[]> {
  const files = [join(project, gemini.projectHooks), join(home(), "settings.json")];
  const linked = usesStagedFiles() && findProgram(gemini.id) ? await listedExtension(project) : undefined;
  return withOffSwitches(gemini, files, [
    ...(linked ? [pluginRegistration(gemini, linked.path, linked.isActive, { extensionPath: linked.path })] : []),
    ...registrationsIn(files, { CLAUDE_PROJECT_DIR: project }),
  ]);
}

async function listedExtension(cwd: string): Promise<ListedExtension | undefined> {
  const { stdout, stderr } = await runClient(gemini, ["extensions", "list", "--output-format", "json"], { cwd });
  // The list comes on stderr, among warnings.
  const list = /^\[(?:\]|\n[\s\S]*?^\])/m.exec(`${stdout}\n${stderr}`)?.[0];
  if (!list) throw new UserError('"gemini extensions list" printed no list of extensions. Update Gemini CLI.');
  return (JSON.parse(list) as ListedExtension[]).find(({ name }) => name === NAME);
}

/** Its variable names the folder above. */
function home(): string {
  return join(process.env.GEMINI_CLI_HOME || homedir(), gemini.home.folder);
}
