import { callerSign, processSign, refused, type Sign } from "../signs.ts";

const RUBY_RUNNER = "(?:::)?(?:RSpec|Mini[tT]est|Test::Unit|Cucumber)\\b";

export const signs: readonly Sign[] = [
  refused(
    `\\bdefined\\?\\s*\\(?\\s*${RUBY_RUNNER}|\\b(?:const_defined\\?|const_get|constants\\.include\\?)\\s*\\(?\\s*[:"']${RUBY_RUNNER}`,
  ),
  refused(/\bRSpec\.current_(?:example|scope)\b/),
  callerSign(/(?<![.@\w])caller(?:_locations)?\b(?=[.[(])|\$0|\$PROGRAM_NAME/),
  processSign(/\bARGV|\bObjectSpace|\bGem\.loaded_specs|\$LOADED_FEATURES/),
];
