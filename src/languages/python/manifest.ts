import type { LanguageManifest } from "../manifest.ts";

export const python: LanguageManifest = {
  extensions: ["py", "pyi"],
  discovered: /(?:^|\/)(?:test[^/]*|[^/]*_test)\.py$/,
  testDefinition: /^[ \t]*(?:async )?def (?<title>test\w*)\(/gm,
  testCode: /^import pytest\b/m,
  setUpFiles: ["conftest.py"],
  foreignFolders: [".venv", "venv", "site-packages", "__pycache__", ".tox"],
  dependencyLists: /^requirements.*\.txt$/,
  packageFiles: { "pyproject.toml": /^name\s*=\s*["']([^"']+)/m },
  signs: () => import("./signs.ts"),
  dependencies: () => import("./dependencies.ts"),
  probes: () => import("./probes.ts"),
  stub: () => import("./stub.ts"),
};
