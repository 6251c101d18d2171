/** The facts about one coding client that any layer may read. Its folder under `clients/` is named by `id`. */
export interface ClientManifest {
  /** Also the name of its command, and the value of `--host`. */
  readonly id: string;
  readonly title: string;
  /** The oldest release that has all that truegreen relies on. */
  readonly minimumVersion: string;
  /** The names under which a shell command starts it, as `npx` would too. */
  readonly programs: readonly string[];

  /** A hook can put a tool call to the person in a Yes/No dialog. */
  readonly canAsk: boolean;
  /** It runs one writing tool at a time, so a call that never reported back was turned down. */
  readonly runsToolsInOrder: boolean;
  /** Tools that write no file and schedule no prompt. The hooks leave them alone. */
  readonly readOnlyTools: readonly string[];
  /** Tools whose `prompt` the client sends later, as if a person had typed it. */
  readonly schedulingTools: readonly string[];

  /** Set in the agent's shell. */
  readonly agentVariables: readonly string[];
  /** Those of `agentVariables` that its hooks get too. */
  readonly hookVariables: readonly string[];
  /** Set in the agent's shell where the git directory is read-only and no client can start. */
  readonly sandboxVariables: readonly string[];
  /** The variables that hold its credentials, which no verifier may see. */
  readonly secretVariables: RegExp;

  /** Its folder in the user's home, and the variable that moves it. */
  readonly home: { readonly folder: string; readonly variable?: string };
  /** The files that register its hooks or can switch them off: from a project's root, and from its own home. */
  readonly projectSettings: readonly string[];
  readonly userSettings: readonly string[];
  /** Keys of those files, with dots between levels, and the value with which each silences the hooks. */
  readonly offSwitches: Readonly<Record<string, string | boolean | RegExp>>;
  /** The arguments with which its command removes truegreen or switches hooks off. */
  readonly removalArguments: RegExp;
  /** The files in which a project gives it instructions. */
  readonly instructionFiles: readonly string[];

  /** Its hooks, in the package. `init --hooks` writes the same events to a project. */
  readonly hooksFile: string;
  /** The folder that `install` stages for it, and the files that it needs there, each with its source in the package. */
  readonly plugin: { readonly folder: string; readonly files: Readonly<Record<string, string>> };
  /** Where `init --hooks` registers the hooks in a project, and where it puts the launcher that they run. */
  readonly projectHooks: string;
  readonly launcher: string;
  /** Where it writes the slash commands that only a person may type, for a client that has them. */
  readonly projectCommands?: string;
  /** What each person must do before the client runs a project's hooks. */
  readonly projectAdvice?: string;
  /** Other clients read its hook files too, so a registration does not say who calls. */
  readonly isReadByOthers: boolean;

  /** Whether this client sent `payload` to a hook that has `env`. */
  isSender(payload: Readonly<Record<string, unknown>>, env: NodeJS.ProcessEnv): boolean;
}
