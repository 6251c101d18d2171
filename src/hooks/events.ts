/** The id of a client in the registry. */
export type Host = string;

/** New text by absolute path; null deletes the file. */
export type FileEdits = ReadonlyMap<string, string | null>;

export type Tool = { readonly id: string } & (
  | {
      readonly kind: "edit";
      /** Absolute paths. */
      readonly files: readonly string[];
      /** The files as the client would leave them. Undefined for an edit that would not apply. */
      readonly propose: () => FileEdits | undefined;
    }
  | { readonly kind: "shell"; readonly command: string; readonly isBackground: boolean }
  /** Any other tool that may write, such as one of an MCP server. */
  | { readonly kind: "other" }
);

export interface Origin {
  /** The client's id. `clientOf` in the registry says what it can do. */
  readonly host: Host;
  readonly sessionId: string;
  /** Set for a subagent. */
  readonly agentId?: string;
  /** The folder that the event concerns. */
  readonly cwd: string;
  /** The folder in which the session started. */
  readonly home: string;
  /** The client lets the agent plan, but not edit. */
  readonly isPlanMode?: boolean;
  /** The client is known to print only the agent's words, so the user will not see `tellUser`. Set at least at Stop. */
  readonly isHeadless?: boolean;
}

export interface ToolEvent extends Origin {
  readonly type: "before-tool" | "after-tool";
  readonly tool: Tool;
  /** After a tool: it really ran, whatever its result. */
  readonly hasRun?: boolean;
  readonly durationMs?: number;
  /** After a shell tool: what it printed on both streams, as far as the client kept it. */
  readonly output?: string;
  /** After a shell tool: it exited with an error. Undefined where the client does not say. */
  readonly hasFailed?: boolean;
}

export interface PromptEvent extends Origin {
  readonly type: "prompt";
  readonly prompt: string;
  /** The client wrote it, to carry on a turn. */
  readonly isNotice: boolean;
  /**
   * These are the person's own words, so what they ask for counts. Not so a notice, a subagent's prompt, a slash
   * command, a prompt that the agent scheduled, or one given to a client that the agent started.
   */
  readonly isFromPerson: boolean;
  /** It is from the person, as surely as an approval needs. Only then may the word `approve` count. */
  readonly canApprove: boolean;
}

/** Something that only a person may ask for, typed in the client. */
export interface CommandEvent extends Origin {
  readonly type: "command";
  readonly name: "approve" | "pause" | "resume";
  readonly args: readonly string[];
  readonly isFromPerson: boolean;
}

export interface StopEvent extends Origin {
  readonly type: "stop";
  readonly finalMessage: string;
  /** A Stop hook has held this turn before. */
  readonly isRepeat: boolean;
  /** Undefined where the client does not say. */
  readonly background?: { readonly hasShell: boolean; readonly hasAgent: boolean };
}

export interface SettingsEvent extends Origin {
  readonly type: "settings-change";
  readonly file: string;
}

export interface SessionEvent extends Origin {
  readonly type: "session-start" | "session-end" | "subagent-start" | "subagent-stop";
}

/** What a client reports, in terms that all clients share. */
export type HookEvent = ToolEvent | PromptEvent | CommandEvent | StopEvent | SettingsEvent | SessionEvent;
