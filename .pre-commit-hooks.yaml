- id: truegreen
  name: truegreen
  description: Refuses a commit that skips, weakens or games the tests.
  entry: scripts/pre-commit.mjs
  language: script
  # It reads the index itself, and a commit that only deletes tests has no files to pass.
  pass_filenames: false
  always_run: true
  # It also says what it let through, and when there was nothing to judge.
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
- id: truegreen-trailers
  name: truegreen trailers
  description: Adds a trailer for each approved finding, so that the pull request shows the approval.
  entry: scripts/pre-commit.mjs trailers
  language: script
  always_run: true
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"
