import type { DetectedCommand, Detector, Folder } from "../detector.ts";

/** What the detectors of all Ruby tools share. */
export const RUBY_PROJECT = {
  projectFiles: /^(?:Gemfile|\.rspec|Rakefile|.*\.gemspec)$/,
  paths: ["*.{rb,rake,erb,yml}"],
};

export const detector: Detector = { ...RUBY_PROJECT, find: findSpecs, findWithoutProject: findSpecs };

function findSpecs(folder: Folder): DetectedCommand[] {
  const hasSpecs = folder.files().some((path) => /^spec\/.*_spec\.rb$/.test(path));
  return hasSpecs ? [{ name: "test", kind: "test", run: bundled(folder, "rspec") }] : [];
}

export function bundled(folder: Folder, command: string): string {
  return folder.has("Gemfile") ? `bundle exec ${command}` : command;
}
