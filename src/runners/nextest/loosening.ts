import { table as cargo } from "../cargo/loosening.ts";
import { filters } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  isImplied: true,
  sources: [{ name: /\.config\/nextest\.toml/ }],
  rules: [...cargo.rules, filters("profile.default.default-filter profile.ci.default-filter E filterset")],
};
