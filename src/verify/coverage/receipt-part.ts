import { posix } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { ReceiptItem, ReceiptPart } from "../../core/receipt.ts";
import type { Change } from "../../core/tree.ts";
import type { VerifierRun } from "../run/run-verifier.ts";
import type { FileResult } from "./run-coverage.ts";

/** What the runs of one verification left unrun of the change. */
export function coverageReceipt(change: Change, _config: Config, runs: readonly VerifierRun[]): ReceiptPart {
  const results = runs.flatMap(({ coverage }) => coverage?.files ?? []);
  const items = change.paths.flatMap((path) =>
    itemsOf(
      path,
      results.filter((result) => result.path === posix.normalize(path)),
    ),
  );
  return { items };
}

function itemsOf(path: string, results: readonly FileResult[]): ReceiptItem[] {
  if (!results.every(({ isComplete }) => isComplete)) return [];
  const functions = results.flatMap((result) => result.functions);
  return (results[0]?.functions ?? [])
    .filter(({ line }) => !functions.some((other) => other.line === line && other.isEntered))
    .map(({ name, line, endLine }) => ({ kind: "function-not-run", path, line, endLine, function: name }));
}
