import type { DiagnosticFormat } from "../manifest.ts";
import { RUNNERS } from "../registry.ts";
import type { Diagnostic } from "../results.ts";

type Groups = Record<string, string | undefined>;

const FORMATS = RUNNERS.flatMap(({ diagnostics }) => diagnostics ?? []);

/** The errors and warnings of compilers, type checkers and linters. */
export function readDiagnostics(lines: readonly string[]): Diagnostic[] {
  const found = new Map<string, Diagnostic>();
  const headers = new Map<DiagnosticFormat, Groups>();
  for (const text of lines) {
    const groups = FORMATS.map((format) => groupsOf(format, text, headers)).find(Boolean);
    const { file, line = "1", code, message, warning } = groups ?? {};
    // Line 0 is where a linter remarks on a file that it left out.
    if (!file || !message || line === "0") continue;
    // Compilers repeat an error for each target that includes the file.
    const key = [file, line, text, message].join("\n");
    found.set(key, { file, line: Number(line), code, message, ...(warning && { isWarning: true }) });
  }
  return [...found.values()];
}

function groupsOf(format: DiagnosticFormat, text: string, headers: Map<DiagnosticFormat, Groups>): Groups | undefined {
  const header = format.header?.exec(text)?.groups;
  if (header) headers.set(format, header);
  const above = headers.get(format);
  const own = above || !format.header ? format.line.exec(text)?.groups : undefined;
  if (own && !format.isHeaderShared) headers.delete(format);
  return own && { ...above, ...own };
}
