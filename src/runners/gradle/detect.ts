import type { Detector } from "../detector.ts";
import { JVM_PATHS, wrapperOr } from "../maven/detect.ts";

export const detector: Detector = {
  projectFiles: /^(?:build|settings)\.gradle(?:\.kts)?$/,
  paths: JVM_PATHS,
  // Beside a pom.xml it would run the same tests a second time.
  find: (folder) =>
    folder.has("pom.xml")
      ? []
      : [{ name: "test", kind: "test", run: `${wrapperOr(folder, "gradlew", "gradle")} test --continue` }],
  runsMembers: (folder) => folder.has("settings.gradle") || folder.has("settings.gradle.kts"),
};
