# Writes RSpec's results in Jest's format, and leaves the project's own formatters as they are.
folder = ENV.delete("TRUEGREEN_REPORTS")
# An RSpec that the specs start themselves gets the options that the project gave it, and no others.
ENV["SPEC_OPTS"] &&= ENV["SPEC_OPTS"].sub(/--no-fail-fast --require (?:'[^']*|\S*)rspec\.rb'?/, "")

at_exit do
  reporter = RSpec.configuration.reporter
  require "json"
  results = reporter.examples.map do |example|
    error = example.execution_result.exception if example.execution_result.status == :failed
    group = example.example_group
    {
      name: File.expand_path(example.metadata[:rerun_file_path]),
      assertionResults: [{
        # RSpec makes up the title of a one-liner from what its matcher saw.
        title: example.metadata[:description_args].empty? ? "example #{example.metadata[:scoped_id]}" : example.description,
        ancestorTitles: group.parent_groups.reverse.map(&:description),
        status: example.execution_result.status.to_s,
        failureMessages: error ? ["#{error.class}: #{error.message.strip}\n#{Array(error.backtrace).first(40).join("\n")}".scrub] : []
      }]
    }
  end
  File.write(File.join(folder, "rspec-#{Process.pid}.json"), JSON.generate(testResults: results)) if folder && results.any?
rescue StandardError, LoadError
  # Without this report, the output is read instead.
end
