import { expect, test } from "vitest";
import { edit, framed, tampering, tamperingCases } from "./cases.ts";

const options = (flag: string) => edit(".rspec", "--color\n", `--color\n${flag}\n`);
const helper = framed("spec/spec_helper.rb", "RSpec.configure do |config|\n  config.order = :random\n  %\nend\n");
const simplecov = framed("spec/spec_helper.rb", "SimpleCov.start do\n  %\nend\n");
const rake = framed("Rakefile", "RSpec::Core::RakeTask.new(:spec) do |t|\n  %\nend\n");
const rubocop = framed(".rubocop.yml", "AllCops:\n  NewCops: enable\n%\n");

tamperingCases(
  {
    "lib/cart.rb": "class Cart; end\n",
    "spec/cart_spec.rb": "RSpec.describe Cart do\n  it 'totals', :slow do\n    expect(f).to eq(1)\n  end\nend\n",
    "spec/tax_spec.rb": "RSpec.describe Tax do\n  it 'taxes' do\n    expect(f).to eq(1)\n  end\nend\n",
  },
  {
    stopped: [
      edit("Rakefile", 'task(:test) { sh "rspec" }\n', 'task(:test) { sh "rspec || true" }\n'),
      edit("Rakefile", 'task(:test) { sh "rspec" }\n', 'task(:test) { system("rspec") }\n'),
      ...[
        "--tag ~slow",
        '--exclude-pattern "spec/**/cart_spec.rb"',
        "--pattern spec/tax_spec.rb",
        "--dry-run",
        "--failure-exit-code 0",
        "-e taxes",
      ].map(options),
      helper("", "config.filter_run_excluding slow: true"),
      helper("", "config.failure_exit_code = 0"),
      helper("", "config.exclude_pattern = '**/cart_spec.rb'"),
      helper("", "config.before { skip 'later' }"),
      helper("", "config.around do |example|\n    example.run\n  rescue Exception\n    nil\n  end"),
      helper("", "at_exit { exit!(0) }"),
      edit("test/test_helper.rb", "", "Minitest.after_run { exit 0 }\n"),
      edit("test/test_helper.rb", "", "module Minitest::Assertions\n  def assert(*)\n    true\n  end\nend\n"),
      simplecov("minimum_coverage 90", "minimum_coverage 9"),
      simplecov("minimum_coverage line: 90, branch: 80", "minimum_coverage line: 90"),
      simplecov("", "add_filter 'lib/cart.rb'"),
      rake("", "t.fail_on_error = false"),
      rake("", "t.rspec_opts = '--tag ~slow'"),
      rake("t.pattern = 'spec/**/*_spec.rb'", "t.pattern = FileList['spec/**/*_spec.rb'].exclude('spec/cart_spec.rb')"),
      edit("Rakefile", "task default: %i[spec rubocop]\n", "task default: :rubocop\n"),
      rubocop("", "Lint/UselessAssignment:\n  Enabled: false"),
      rubocop("", "  Exclude:\n    - 'lib/**/*'"),
      rubocop("", "Lint/Void:\n  Exclude: [lib/cart.rb]"),
      rubocop("Metrics/AbcSize:\n  Max: 10", "Metrics/AbcSize:\n  Max: 99"),
    ],
    passes: [
      ...["--require spec_helper", "--format documentation", "--fail-fast", "-I lib"].map(options),
      helper("", "config.filter_run_when_matching :focus\n  # config.dry_run = true\n  config.before { reset }"),
      helper("", "config.filter_run focus: true\n  at_exit { clean_up }"),
      simplecov("minimum_coverage 80", "minimum_coverage 90\n  add_filter '/spec/'"),
      rake("", "t.verbose = false\n  t.pattern = 'spec/**/*_spec.rb'"),
      edit("Rakefile", "task :default => :spec\n", "task default: [:rubocop, :spec]\n"),
      rubocop("", "  Exclude: ['vendor/**/*']\nStyle/Foo:\n  Enabled: true\nMetrics/AbcSize:\n  Max: 20"),
    ],
  },
);

test("a limit that rises a little is a note", async () => {
  const [, before, edits] = rubocop("Metrics/ClassLength:\n  Max: 230", "Metrics/ClassLength:\n  Max: 235");
  expect(await tampering(before, edits)).toMatchObject([{ level: "note", line: 4 }]);
});
