import type { Runner } from "../manifest.ts";

export const cargo: Runner = {
  name: "cargo",
  title: "cargo test",
  role: "test",
  language: "rust",
  command: /^(?:cargo|cross)(?: \+\S+)? (?:test|t|llvm-cov(?! nextest)|tarpaulin)/,
  files: /Cargo\.toml|\.cargo\/config(?:\.toml)?/,
  flags: {
    switches: `--release --locked --offline --frozen -v --verbose -q --quiet --workspace --all --all-features
      --no-default-features --all-targets --lib --bins --tests --no-fail-fast --nocapture --exact`,
    values: "-p --package --exclude -F --features --test --bin -j --jobs --profile --target --color",
  },
  updatesSnapshots:
    /^cargo(?:-insta)? (?:.* )?(?:insta (?:accept|approve|test (?:.* )?--(?:accept|force-update-snapshots))|--bless) /,
  stopsAtFirstFailure: /^cargo (?:\+\S+ )?t(?:est)? (?!.*fail-fast)/,
  keepGoingFlag: "--no-fail-fast",
  publishes: /^cargo (?:publish|yank)\b/,
  diagnostics: [
    {
      header: /^(?:error|(?<warning>warning))(?:\[(?<code>E\d+)\])?: (?<message>.*)/,
      line: /^ *--> (?<file>.+?):(?<line>\d+):\d+$/,
    },
  ],
  report: () => import("./report.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
