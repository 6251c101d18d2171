import type { Framework } from "../../../test-model/framework.ts";
import { fails } from "../../../test-model/runner-calls.ts";

/** github.com/matryer/is, whose assertions are methods of what `is.New(t)` returns. It takes the actual value first. */
export const is: Framework = {
  imports: /"github\.com\/matryer\/is"/,
  controls: [[/matryer\/is:(?:New\w*\.)+Fail$/, fails]],
  functions: [
    {
      // Kept in a field, as in `suite.is.Equal(a, b)`, its path does not start at the import.
      calls: /(?:matryer\/is:(?:New\w*\.)+|[:.]is\.)(?:Equal|True|NoErr)$/,
      rename: (name) => (name === "NoErr" ? "NoError" : name),
    },
  ],
};
