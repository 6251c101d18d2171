// The words in which runtimes, package managers and build tools report a fault, whichever runner starts them.

/** The first that matches names the cause of a failure. */
export const CAUSE_SIGNS = [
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
] as const;

/** The first that matches names the fault in the environment. */
export const ENVIRONMENT_SIGNS = [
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
] as const;

/** A build tool could not fetch a package. It fetches many at once, so which one it names is chance. */
export const FAILED_FETCH =
  /^go: .*: (?:Get "|module lookup disabled)|failed to (?:get `\S+` as a dependency|download)|Could not transfer artifact/m;

export const MISSING_MODULE =
  /(?:Cannot find (?:module|package)|Failed to (?:resolve import|load url)|No module named|cannot load such file --) ["']?([^\s"']+)/;

/** Stack frames, code frames and what package managers and make print around a command. */
export const NOISE =
  /^\s*(?:at \S|❯ \S+.*:\d+|>? *\d+ ?\||\||[\^~]+\s*$|(?:# |from )?\S+:\d+(?::\d+)?(?::in .*)?$|● |Node\.js v\d|npm (?:error|ERR!|warn|notice)|make(?:\[\d+\])?: (?:\*\*\*|Entering|Leaving)|> \S|\[signal |Require stack:|- \S+\.[cm]?js$|ELIFECYCLE|\.{3} \d+ more|$)/;
/** What build tools print while they fetch, in an order that varies, and the advice that they close with. */
export const CHATTER =
  /^\s*(?:go: (?:downloading|finding) |(?:Downloading|Downloaded|Compiling|Updating|Locking|Blocking) |warning: spurious network|\[(?:INFO|WARNING)\]|\[ERROR\]\s*(?:$|To see the full|Re-run Maven|For more information|\[Help \d|-> \[Help)|> Run with --|> Get more help|\* Try:|BUILD FAILED in)/;
/** The runtime's own frames, and what a package manager adds to a failed script. */
export const TRAILER = /^\s*at .*node:|^npm (?:error|ERR!)/;
