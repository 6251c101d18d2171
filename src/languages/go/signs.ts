import { callerSign, processSign, refused, type Sign } from "../signs.ts";

export const signs: readonly Sign[] = [
  refused(/\b\w+\.Testing\(\)|\btesting\.(?:Short|Verbose|CoverMode)\(\)/, (file) => file.bare.includes('"testing"')),
  refused(/\bLookup\(\s*"test\.\w+"/),
  callerSign(/\bruntime\.(?:Callers?|Stack)|\bdebug\.Stack|\bos\.(?:Executable|Args\[0\])/),
  processSign(/\bos\.(?:Args|Environ)/),
];
