import type { Detector, Folder } from "../detector.ts";

export const JVM_PATHS = ["*.{java,kt,kts,groovy,scala,xml,gradle,properties}", "**/src/*/resources"];

export const detector: Detector = {
  projectFiles: /^pom\.xml$/,
  paths: JVM_PATHS,
  find: (folder) => [{ name: "test", kind: "test", run: `${wrapperOr(folder, "mvnw", "mvn")} -B test` }],
  runsMembers: (folder) => folder.read("pom.xml").includes("<modules>"),
};

export function wrapperOr(folder: Folder, wrapper: string, tool: string): string {
  return folder.has(wrapper) ? `${process.platform === "win32" ? "" : "./"}${wrapper}` : tool;
}
