import { asked, callerSign, processSign, refused, type Sign } from "../signs.ts";

const PYTHON_RUNNER = `["'](?:_?pytest|unittest|nose2?|doctest)[\\w.]*["']`;

export const signs: readonly Sign[] = [
  refused(
    `${PYTHON_RUNNER}\\s+(?:not\\s+)?in\\s+(?:sys\\.)?modules|\\b(?:find_spec|modules\\.get)\\(\\s*${PYTHON_RUNNER}`,
  ),
  refused(/["']?\b_called_from_test\b|\bisinstance\([^()]*,[^()]*\b(?:Magic|NonCallable|Async)?Mock\b/),
  callerSign(
    /\binspect\.(?:stack|currentframe|getouterframes)|\btraceback\.(?:extract|format|walk)_stack|\bsys\.(?:_getframe|argv\[0\])/,
  ),
  processSign(/\bsys\.(?:argv|modules|orig_argv)|\bos\.environ|\bos\.getenv\(["']_["']/),
  asked(/["']test["']\s+(?:not\s+)?in\s+(?:\w+\s+for\s+\w+\s+in\s+)?sys\.argv/),
  asked(/\b(?:if|not|and|or)\s+(?:settings\.TESTING|(?:current_)?app\.(?:testing|config(?:\[|\.get\()["']TESTING))\b/),
  asked(/\b(?:(?:get|has)attr\((?:sys|builtins),\s*["']|(?:if|not|and|or)\s+(?:sys|builtins)\.)\w*test/i),
  asked(/\btry:\s+import\s+pytest\s+(?:\w+\s*=|return)\s*True/),
];
