import type { Diagnostic } from "../results.ts";

/** Formats that give a whole error on one line. */
const ONE_LINE: readonly RegExp[] = [
  // tsc, plain and pretty
  /^(?<file>\S.*?)\((?<line>\d+),\d+\): error (?<code>TS\d+): (?<message>.*)/,
  /^(?<file>\S.*?):(?<line>\d+):\d+ - error (?<code>TS\d+): (?<message>.*)/,
  // mypy, javac, gcc
  /^(?<file>\S.*?\.\w+):(?<line>\d+)(?::\d+)?: (?:fatal )?error: (?<message>.*?)(?: {2}\[(?<code>[\w-]+)\])?$/,
  // rubocop
  /^(?<file>\S.*?):(?<line>\d+):\d+: [CWEFR]: (?:\[Correctable\] )?(?<code>\w+\/[\w/]+): (?<message>.*)/,
  // flake8, ruff, pylint
  /^(?<file>\S.*?\.pyi?):(?<line>\d+):\d+: (?<code>[A-Z]+\d+):? (?<message>.*)/,
  // go build and go vet
  /^(?:vet: )?(?<file>\S+\.go):(?<line>\d+):\d+: (?<message>.*)/,
  // Maven's compiler
  /^\[ERROR\] (?<file>\S.*?\.(?:java|kt)):\[(?<line>\d+),\d+\] (?<message>.*)/,
];

/** ESLint's default format names the file once, above its errors. */
const ESLINT_FILE = /^(?:[A-Z]:)?[\\/].*\.\w+$/;
const ESLINT_ERROR = /^ +(?<line>\d+):\d+ +error +(?<message>\S.*?)(?: {2,}(?<code>[\w@/-]+))?$/;
/** rustc, and ruff after it, name the place below the error. */
const RUSTC_ERROR = /^(?:error(?:\[(?<code>E\d+)\])?:|(?<rule>[A-Z]+\d{3,4})) (?<message>.*)/;
const RUSTC_PLACE = /^ *--> (?<file>.+?):(?<line>\d+):\d+$/;

export const DIAGNOSTIC_CLUE = /\berror\b|:\d+:\d+|^\[ERROR\]/m;

/** The errors of compilers, type checkers and linters. Warnings are left to the exit code. */
export function readDiagnostics(lines: readonly string[]): Diagnostic[] {
  const found = new Map<string, Diagnostic>();
  let eslintFile: string | undefined;
  for (const [at, text] of lines.entries()) {
    if (ESLINT_FILE.test(text)) eslintFile = text;
    if (!DIAGNOSTIC_CLUE.test(text)) continue;
    const place = RUSTC_PLACE.exec(text)?.groups;
    const above = place && RUSTC_ERROR.exec(lines[at - 1] ?? "")?.groups;
    const underFile = eslintFile && ESLINT_ERROR.exec(text)?.groups;
    const parts: Record<string, string | undefined> | undefined = above
      ? { ...place, ...above }
      : underFile
        ? { ...underFile, file: eslintFile }
        : ONE_LINE.map((format) => format.exec(text)?.groups).find(Boolean);
    const { file, line, code, rule, message } = parts ?? {};
    // Compilers repeat an error for each target that includes the file.
    if (file && message)
      found.set(`${file}\n${text}\n${message}`, { file, line: Number(line), code: code ?? rule, message });
  }
  return [...found.values()];
}
