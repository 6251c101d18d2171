// Each is a cheap first look at a text, and errs towards a closer one.

/** It runs at every edit, so it takes lower case: the `i` flag would load Unicode tables. */
export const MAY_SUPPRESS =
  /ignore|disable|suppress|lint|noqa|no_?type_?check|no ?(?:cover|cov|check|sec|sonar|pmd|flow)|@ts-|pragma|\b(?:mypy|py(?:right|re|type)|typed|rubocop|standard|checkstyle|clippy):|allow\s*\(|#!?\[expect|coverage|tarpaulin|generated|_excl_|^"?[a-z]+[_-][a-z_-]+"?,?$|^"?(?:warnings|unused|all|unchecked)"?,?$/m;
/** Text whose removal widens a suppression or drops a check. */
export const MAY_UNBOUND = /@ts-check|pyright: ?strict|#!\[(?:deny|forbid)|[-:]enable|ignore[ -](?:stop|end)|:nocov:/;
export const MAY_OPT_IN = /@ts-check|pyright:|#!\[/;
export const MAY_HOLD_DIRECTIVE =
  /lint-disable|(?:\/\/|\/\*|#|@|<!--|^\s*\*|\[Exclude).*(?:ignore|disable|suppress|lint|no|@ts-|pragma|py\w*:|typed:|todo|off|allow|expect|coverage|tarpaulin|generated|_excl_)/im;
