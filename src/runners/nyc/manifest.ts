import type { Runner } from "../manifest.ts";

export const nyc: Runner = {
  name: "nyc",
  role: "coverage",
  language: "javascript",
  command: /^(?:nyc|c8)(?: check-coverage| report)?/,
  files: /\.?(?:nyc|c8)rc[^/]*|nyc\.config\.[^/]*/,
  flags: {
    switches: `-a --all --check-coverage --per-file --100 --clean --cache -s --silent --skip-full --exclude-after-remap`,
    values: `-r --reporter -n --include -x --exclude -e --extension -i --require -o --report-dir --reports-dir
      --temp-dir --temp-directory --src -c --config --nycrc-path --lines --branches --functions --statements`,
  },
  wraps: true,
  coverageMissed: /^ERROR: Coverage for .* does not meet/m,
  loosening: () => import("./loosening.ts"),
};
