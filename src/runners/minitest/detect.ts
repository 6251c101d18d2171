import type { DetectedCommand, Detector, Folder } from "../detector.ts";
import { bundled, RUBY_PROJECT } from "../rspec/detect.ts";

const LOAD_ALL = `ruby -Ilib -Itest -e "Dir['test/**/{test_*,*_test}.rb'].each { |file| require File.expand_path(file) }"`;

export const detector: Detector = { ...RUBY_PROJECT, find: findTests, findWithoutProject: findTests };

function findTests(folder: Folder): DetectedCommand[] {
  const hasTests = folder.files().some((path) => /^test\/.*(?:_test|(?<=\/)test_(?!helper)[^/]*)\.rb$/.test(path));
  const hasTask = /Test(?:Task|ing)|:test\b|test:/.test(folder.read("Rakefile"));
  const rails = `${process.platform === "win32" ? "ruby " : ""}bin/rails test`;
  const run = folder.has("bin/rails") ? rails : bundled(folder, hasTask ? "rake test" : LOAD_ALL);
  return hasTests ? [{ name: "test", kind: "test", run }] : [];
}
