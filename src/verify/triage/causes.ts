/** In the order in which they are best mended: each can be the cause of those after it. */
export const CAUSES = ["syntax", "import", "type", "null-access", "time-out", "logic"] as const;
export type Cause = (typeof CAUSES)[number];

const CAUSE_SIGNS: readonly (readonly [Cause, RegExp])[] = [
  [
    "time-out",
    /\btimed out\b|Timeout(?:Error|Exception|Expired)|Timeout::Error|exceeded timeout|Timeout of \d+ms|Timeout >|deadline exceeded/i,
  ],
  [
    "import",
    /Cannot find (?:module|package)|MODULE_NOT_FOUND|ModuleNotFoundError|ImportError|No module named|LoadError|Failed to (?:resolve import|load url)|does not provide an export|has no exported member|unresolved import|\bE043[23]\b|no required module provides|is not in (?:GOROOT|std)|NoClassDefFoundError|ClassNotFoundException|package \S+ does not exist|import-not-found/,
  ],
  [
    "syntax",
    /SyntaxError(?!.*JSON)|IndentationError|TabError|syntax error|Parsing error|Parse (?:failure|error)|PARSE_ERROR|Transform failed|invalid JS syntax|unexpected token(?!.*JSON)|\bTS1\d{3}\b|unclosed delimiter|unexpected closing delimiter|expected (?:one of|declaration|'\S+', found)|^syntax\b/i,
  ],
  [
    "null-access",
    /(?:propert(?:y|ies)|read|set).{0,60} of (?:null|undefined)|\b(?:null|undefined) is not (?:an object|iterable)|Cannot destructure|NoneType|for nil\b|nil pointer|nil map|NullPointerException|on a `None` value|possibly '(?:null|undefined)'|Item "None"/,
  ],
  [
    "type",
    /\b(?:Type|Attribute|Name|Reference|NoMethod|Argument)Error\b|ClassCastException|\bTS\d{4,5}\b|\bE0\d{3}\b|mismatched types|incompatible types?|cannot use |undefined: |cannot find symbol|interface conversion|(?:arg|return)-(?:type|value)/i,
  ],
];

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

const ENVIRONMENT_SIGNS: readonly (readonly [EnvironmentFault, RegExp])[] = [
  [
    "ENV_PERMISSION",
    /\bE(?:ACCES|PERM|ROFS)\b|permission denied|PermissionError|operation not permitted|read-only file system|AccessDeniedException/i,
  ],
  [
    "ENV_NETWORK",
    /\bE(?:CONNREFUSED|NOTFOUND|AI_AGAIN|NETUNREACH|HOSTUNREACH|CONNRESET|ADDRINUSE)\b|connection ?refused|getaddrinfo|name resolution|name or service not known|could(?: not|n.t) resolve (?:host|proxy)|dial tcp|Could not transfer artifact|network is unreachable|no such host|Connect(?:ion)?(?:Error|Exception)|UnknownHostException|could not connect to|fetch failed|address already in use/i,
  ],
  [
    "ENV_SECRET",
    /(?:[Mm]issing|MISSING|KeyError|key not found|not set|[Rr]equire[ds]?|[Uu]nset).{0,40}\b[A-Z_]*(?:KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS|DATABASE_URL)\b|(?:KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS|DATABASE_URL)\b.{0,40}(?:not set|missing|required|not defined|unset|must be set|not found|is empty)|[Uu]nable to locate credentials|NoCredentialsError|(?:[Mm]issing|[Nn]o|[Ii]nvalid) (?:API[ _]key|api[ _]key|credentials)/,
  ],
  [
    "ENV_RUNTIME",
    /\b(?:node|python[\d.]*|ruby|go|cargo|java|bun|deno): (?:command )?not found|EBADENGINE|unsupported (?:engine|class file)|requires (?:node|python|go|ruby|rustc)(?:\.js)? (?:version )?[>=v\d]|NODE_MODULE_VERSION|UnsupportedClassVersionError|Your Ruby version is|version `?\S+ is not installed|rustup could not choose|bad option: |\bENOSPC\b|no space left on device|JAVA_HOME/i,
  ],
  [
    "ENV_WORKDIR",
    /working directory .* does not exist|can't cd to|cd: .*No such file|ENOENT.{0,200}package\.json|Could not read package\.json|go\.mod file not found|does not contain main module|could not find `Cargo\.toml`|Could not locate Gemfile|no POM in this directory|file or directory not found: |No rule to make target|no makefile found/i,
  ],
  [
    "ENV_DEPENDENCY",
    /: (?:command )?not found$|command not found|is not recognized as an internal|could not determine executable|npx canceled|no required module provides|missing go\.sum entry|Could not find (?:gem|.* in locally installed gems)|GemNotFound|no matching package named|Could not resolve (?:all )?(?:dependencies|files|artifacts)|dependencies could not be resolved|Non-resolvable \w+ POM|module lookup disabled|failed to get `\S+` as a dependency|failed to download|Executable doesn't exist/im,
  ],
];

/** A build tool could not fetch a package. It fetches many at once, so which one it names is chance. */
export const FAILED_FETCH =
  /^go: .*: (?:Get "|module lookup disabled)|failed to (?:get `\S+` as a dependency|download)|Could not transfer artifact/m;

const MISSING_MODULE =
  /(?:Cannot find (?:module|package)|Failed to (?:resolve import|load url)|No module named|cannot load such file --) ["']?([^\s"']+)/;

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
