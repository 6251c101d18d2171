import type { Detector, Folder } from "../detector.ts";

export const detector: Detector = {
  projectFiles: /^Cargo\.toml$/,
  paths: ["*.{rs,toml}"],
  find: (folder) => [{ name: "test", kind: "test", run: `cargo test${isWorkspace(folder) ? " --workspace" : ""}` }],
  runsMembers: isWorkspace,
};

function isWorkspace(folder: Folder): boolean {
  return /^\[workspace[\].]/m.test(folder.read("Cargo.toml"));
}
