name: truegreen
description: Fails a change that skips, weakens or games the tests, and can run the project's verifiers too.
branding:
  icon: check-circle
  color: green

inputs:
  command:
    description: check runs the gates and no project code. gate also runs the verifiers in truegreen.json.
    default: check
  base:
    description: The revision to judge from. By default the pull request's base, or the commit before the push.
    default: ""
  approve:
    description: Ids or kinds of the findings that a person has approved, separated by commas or spaces.
    default: ""
  label:
    description: The label by which a maintainer approves the findings of a pull request's last commit.
    default: truegreen-approved
  comment:
    description: false keeps the receipt out of the pull request's comments. It is always in the job summary.
    default: "true"
  token:
    description: The workflow's or an app's token, for the comment and for checking who added the label.
    default: ${{ github.token }}
  sarif-file:
    description: With check, also write the findings to this file for code scanning.
    default: ""
  working-directory:
    description: Where the repository is checked out.
    default: .

runs:
  using: composite
  steps:
    - name: Build truegreen
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts --include=dev --no-audit --no-fund && npm run build
    - name: Run truegreen
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script as variables, never as part of its text.
      env:
        TRUEGREEN_COMMAND: ${{ inputs.command }}
        TRUEGREEN_BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
        TRUEGREEN_BEFORE: ${{ github.event.before }}
        TRUEGREEN_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        TRUEGREEN_APPROVE: ${{ inputs.approve }}
        TRUEGREEN_LABEL: ${{ inputs.label }}
        TRUEGREEN_COMMENT: ${{ inputs.comment }}
        TRUEGREEN_TOKEN: ${{ inputs.token }}
        TRUEGREEN_SARIF_FILE: ${{ inputs.sarif-file }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
