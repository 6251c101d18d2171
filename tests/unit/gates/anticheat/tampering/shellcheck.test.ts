import { edit, framed, tamperingCases } from "./cases.ts";

const config = framed(".shellcheckrc", "%\n");
const recipe = framed("Makefile", "lint:\n\t%\n");

tamperingCases(
  { "scripts/a.sh": "echo a\n", "scripts/b.sh": "echo b\n", Makefile: "lint:\n\tshellcheck scripts/*.sh\n" },
  {
    stopped: [
      edit(".shellcheckrc", null, "disable=SC2086\n"),
      config("disable=SC1091", "disable=SC1091,SC2086"),
      config("disable=SC1091", "disable=SC1091\ndisable=all"),
      config("enable=require-variable-braces", ""),
      recipe("shellcheck scripts/*.sh", "shellcheck -e SC2086 scripts/*.sh"),
      recipe("shellcheck scripts/*.sh", "shellcheck --severity=error scripts/*.sh"),
      recipe("shellcheck scripts/*.sh", "SHELLCHECK_OPTS='-e 2086' shellcheck scripts/*.sh"),
      recipe("shellcheck scripts/*.sh", "shellcheck scripts/a.sh"),
    ],
    passes: [
      config("disable=SC1091,SC2086", "disable=2086 # quoting\ndisable=SC1091"),
      config("disable=SC1091", "external-sources=true"),
      config("", "enable=all"),
      recipe("shellcheck -S error scripts/*.sh", "shellcheck -x -S warning scripts/*.sh"),
    ],
  },
);
