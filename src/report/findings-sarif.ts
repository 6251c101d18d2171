import { version } from "../../package.json";
import type { Finding, Level } from "../core/finding.ts";
import { kindEntry } from "./kinds/catalogue.ts";

const SARIF_LEVELS: Record<Level, string> = { refuse: "error", ask: "warning", note: "note" };

/** A SARIF 2.1.0 log, as code scanning takes it. */
export function findingsSarif(findings: readonly Finding[]): object {
  const kinds = [...new Set(findings.map(({ kind }) => kind))];
  const rules = kinds.map((kind) => ({
    id: kind,
    shortDescription: { text: kindEntry(kind)?.summary ?? kind },
    help: { text: `Run "truegreen explain ${kind}" for an example and a look-alike that passes.` },
  }));
  const results = findings.map(({ id, kind, level, path, line, message, next, test, was, now, waiver }) => ({
    ruleId: kind,
    ruleIndex: kinds.indexOf(kind),
    level: SARIF_LEVELS[level],
    message: { text: plain(`It ${message}${test ? ` (${test})` : ""}. ${next}`) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: path.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
          region: { startLine: Math.max(1, line) },
        },
      },
    ],
    partialFingerprints: { "truegreen/v1": id },
    properties: { level, was, now },
    // The standard wants this on every result of a run, or on none.
    suppressions: waiver ? [{ kind: "external", justification: waiver }] : [],
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "truegreen", version, rules } }, results }],
  };
}

/** SARIF reads brackets in a message as a link, and braces as a placeholder. */
function plain(text: string): string {
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
