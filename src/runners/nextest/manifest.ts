import type { Runner } from "../manifest.ts";

export const nextest: Runner = {
  name: "nextest",
  title: "cargo nextest",
  role: "test",
  language: "rust",
  command: /^cargo(?: \+\S+)? (?:nextest run|llvm-cov nextest)/,
  files: /nextest\.toml/,
  flags: {
    switches: `--release --locked --offline --frozen -v --verbose --workspace --all --all-features
      --no-default-features --all-targets --lib --bins --tests --no-fail-fast --no-capture`,
    values: `-p --package --exclude -F --features --test --bin -j --test-threads -P --profile --retries --color`,
  },
  stopsAtFirstFailure: / nextest run (?!.*(?:fail-fast|max-fail))/,
  keepGoingFlag: "--no-fail-fast",
  report: () => import("./report.ts"),
  select: () => import("../cargo/select.ts"),
  loosening: () => import("./loosening.ts"),
};
