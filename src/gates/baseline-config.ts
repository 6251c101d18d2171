import { version } from "../../package.json";
import { CONFIG_FILE } from "../core/config/file.ts";
import type { Config, Mode } from "../core/config/schema.ts";
import { UserError } from "../core/errors.ts";
import { type Finding, isBlocking } from "../core/finding.ts";
import type { GateContext } from "../core/gate.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import type { Change, Tree } from "../core/tree.ts";
import { judgeChange } from "./judge.ts";

export interface JudgeOptions extends Omit<GateContext, "config"> {
  readonly approvedBy: ApprovalLookup;
  /** Overrides the config's mode, as a declared run does. */
  readonly mode?: Mode;
  /** Takes the error of a broken config, and the defaults then apply. Without it the error is thrown. */
  readonly onBrokenConfig?: (error: UserError) => void;
}

export interface Judgement {
  readonly config: Config;
  readonly findings: Finding[];
}

/**
 * Judges under the old config, so that no edit switches off its own judge. A new config applies once no finding
 * blocks it.
 * @spec s-nqeyvp9b6kqa64p
 */
export async function judgeUnderBaselineConfig(change: Change, options: JudgeOptions): Promise<Judgement> {
  const judgeUnder = async (config: Config): Promise<Judgement> => {
    const { moment, hints, deadline, previous, approvedBy } = options;
    return { config, findings: await judgeChange(change, { config, moment, hints, deadline, previous }, approvedBy) };
  };
  if (!change.paths.includes(CONFIG_FILE)) return judgeUnder(await configIn(change.before, options));

  // A change that fixes a broken config must be able to pass.
  let oldFault: UserError | undefined;
  const onBrokenConfig = (error: UserError): void => {
    oldFault = error;
  };
  const old = await judgeUnder(await configIn(change.before, { ...options, onBrokenConfig }));
  const isAccepted = !old.findings.some((finding) => finding.path === CONFIG_FILE && isBlocking(finding));
  if (!isAccepted) {
    if (oldFault) options.onBrokenConfig?.(oldFault);
    return old;
  }
  const { config, findings } = await judgeUnder(await configIn(change.after, options));
  const isOnConfig = ({ path }: Finding): boolean => path === CONFIG_FILE;
  return {
    config,
    findings: [...findings.filter((finding) => !isOnConfig(finding)), ...old.findings.filter(isOnConfig)],
  };
}

export async function configIn(tree: Tree, { mode, onBrokenConfig, ...context }: JudgeOptions): Promise<Config> {
  let config: Config;
  try {
    config = await rememberedConfig(tree, context);
  } catch (error) {
    if (!onBrokenConfig || !(error instanceof UserError)) throw error;
    onBrokenConfig(error);
    config = (await import("../core/config/load.ts")).parseConfig("{}");
  }
  // A project that only observes has chosen never to be stopped.
  return mode && config.mode !== "observe" ? { ...config, mode } : config;
}

/** Setting up the schema costs more than judging an edit, so each turn's first reading serves its tool calls. */
async function rememberedConfig(tree: Tree, { moment, hints }: Omit<GateContext, "config">): Promise<Config> {
  const key = `${version} ${JSON.stringify(tree.read(CONFIG_FILE) ?? tree.has(CONFIG_FILE))}\n`;
  const hint = moment === "edit" || moment === "tool" ? hints.get("config") : undefined;
  if (hint?.startsWith(key) && hint.endsWith("}\n")) return JSON.parse(hint.slice(key.length));
  const config = (await import("../core/config/load.ts")).loadConfig(tree);
  hints.set("config", `${key}${JSON.stringify(config)}\n`);
  return config;
}
