import type { Runner } from "../manifest.ts";

export const playwright: Runner = {
  name: "playwright",
  role: "test",
  language: "javascript",
  command: /^playwright test/,
  files: /playwright(?:[.-][^/]+)?\.(?:config|workspace)(?:\.[^/]+)?\.(?:[cm]?[jt]s|json)/,
  watchFlags: "--ui",
  updatesSnapshots:
    /^(?:playwright) (?:.* )?(?:-u|--update|--updateSnapshot|--update-snapshots?)(?:=(?!false|none|missing|new)\S+)? (?!none |missing )/,
  loosening: () => import("./loosening.ts"),
};
