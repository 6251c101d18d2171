import { delimiter, join } from "node:path";
import { packageRoot } from "../../core/package-root.ts";
import type { CopyPlaces } from "../../repo/scratch/facts.ts";
import type { LanguageProbes } from "../probes.ts";
import { pythonDialect } from "./point-patch.ts";

export const probes: LanguageProbes = {
  scratch: {
    packageFolders: [".pixi", "__pypackages__"],
    packageMarkers: ["pyvenv.cfg", "conda-meta"],
    environmentMarker: "pyvenv.cfg",
    caches: ["__pycache__", ".hypothesis", ".testmondata"],
    env: ({ root, realRoot }: CopyPlaces, { PYTHONPATH }: NodeJS.ProcessEnv): Record<string, string> => ({
      // The sitecustomize module there points editable installs at the copy, and keeps writes inside it.
      PYTHONPATH: [join(packageRoot(), "runtime", "python-path"), PYTHONPATH].filter(Boolean).join(delimiter),
      TRUEGREEN_REAL_ROOT: realRoot,
      TRUEGREEN_COPY_ROOT: root,
      // Bytecode goes stale on two edits within a second.
      PYTHONDONTWRITEBYTECODE: "1",
    }),
  },
  safeInstallers: ["pip", "pip3"],
  compileError: /^\W*(?:E\s+)?\^+\s*\n\W*(?:E\s+)?(?:Syntax|Indentation)Error: |^Found \d+ errors? in \d+ files?/m,
  brokenReference:
    /(?:Import|ModuleNotFound|Name)Error|(?:module|type object|class) .*has no attribute|does not have the attribute|unexpected keyword|required (?:positional|keyword-only)|takes .*positional argument/,
  reachesOtherTests:
    /^(?:\w+(?:\.\w+|\[.*\])+ *=[^=]|setattr\(|[\w.]*patch\b|@.*\bautouse=True|(?:async )?def pytest_|pytest(?:mark|_plugins)\b|collect_ignore)/m,
  tooling: /(?:^|\/)(?:setup|noxfile|manage)\.py$/,
  pointPatch: pythonDialect,
  crash: (): string => 'raise RuntimeError("entered")',
};
