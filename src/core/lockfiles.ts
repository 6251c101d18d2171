/** Each lockfile by name, with the package manager that writes it. Where several lie together, the first counts. */
export const LOCKFILES: Readonly<Record<string, string>> = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
  "deno.lock": "deno",
  "uv.lock": "uv",
  "poetry.lock": "poetry",
  "pdm.lock": "pdm",
  "Pipfile.lock": "pipenv",
  "Cargo.lock": "cargo",
  "go.sum": "go",
  "Gemfile.lock": "bundler",
  "gradle.lockfile": "gradle",
  "composer.lock": "composer",
};

export function isLockfile(path: string): boolean {
  return Object.hasOwn(LOCKFILES, path.slice(path.lastIndexOf("/") + 1));
}
