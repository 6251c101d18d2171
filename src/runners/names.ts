import type { Role } from "./settings/tool.ts";

const CHECK_NAME =
  /(?:^|[:_.\s/-])(?:tests?|specs?|unit|e2e|lint|eslint|checks?|ci|verify|validate|type-?checks?|types|typing|tsc|coverage|cov|vet|clippy|mypy|style)(?:[:_.\s-]|$)|^(?:build|all|default)$/i;
const CONVENIENCE =
  /watch|fix|\bdev\b|debug|update|\bui\b|write|open|report|clean|html|install|setup|snap|quick|fast\b|headed/i;

/** Whether a script or target of this name tells if the project is green. */
export function isCheckName(name: string): boolean {
  return CHECK_NAME.test(name) && !CONVENIENCE.test(name);
}

/** The role that a name such as `test:unit` or `run_lint.sh` promises. */
export function roleNamedBy(name: string): Role | undefined {
  if (/type-?check|check[:-]types|\b(?:types|typing|tsc|mypy)\b/i.test(name)) return "types";
  if (/lint|clippy|^pre-commit\b|\bvet\b|--check\b|format|\bstyle\b/i.test(name)) return "lint";
  return /(?<![a-z])(?:tests?|specs?|unit|e2e|coverage|[tn]ox)(?![a-z])/i.test(name) ? "test" : undefined;
}
