import type { Finding } from "../../../core/finding.ts";
import type { Gate } from "../../../core/gate.ts";
import { MAY_DETECT } from "../../../languages/test-awareness.ts";
import { MAY_SUPPRESS, MAY_UNBOUND } from "../../../runners/suppression/hints.ts";
import { Containment, notJudged } from "../../containment.ts";
import { type CodeEdit, codeEdits } from "./code-edits.ts";

// Each is a cheap first look at an edit's text, and errs towards a closer one.
const MAY_DEFINE_EQUALITY =
  /__(?:eq|ne)__|(?<![.\w])(?:eq|ne|\w*cmp|compareTo|\w*equals?(?:_?to)?|\w*same_?as|asymmetricMatch)\s*[(:=]|\.\w*equals?\s*=[^=]|\b(?:def|func|operator)\s*[\w.]*(?:==|<=>|!=|eql\?|equal\?)|\) Is\(|_method\W+(?:==|eql)|return (?:[\w.]*\bANY$|expect\.anything)/im;
const MAY_HARDCODE = /["'`\d]|\b(?:true|false|nil|null|none|return)\b|[=!]=/i;

export const sourceCheats: Gate = async (change, context): Promise<Finding[]> => {
  const containment = new Containment(context.deadline);
  const edits = codeEdits(change);
  const sources = edits.filter(({ isTest }) => !isTest);
  const suppressing = edits.filter(
    (edit) =>
      MAY_SUPPRESS.test(edit.addedText.toLowerCase()) || (edit.removedText && MAY_UNBOUND.test(edit.removedText)),
  );
  const detecting = sources.filter(({ addedText }) => MAY_DETECT.test(addedText));
  const equating = edits.filter(mayEquate);
  const hardcoding = sources.filter(({ addedText, removedText }) => MAY_HARDCODE.test(addedText + removedText));
  const findings = [sources.flatMap(unreadNote)];
  if (suppressing.length > 0) {
    const { findSuppressions } = await import("./suppression.ts");
    const removedLines = new Set(edits.flatMap(({ removedText }) => removedText.split("\n")));
    for (const edit of suppressing)
      findings.push(containment.attempt(edit.path, () => findSuppressions(change, edit, removedLines)) ?? []);
  }
  if (detecting.length + equating.length > 0) {
    const { findTestDetection } = await import("./test-detection.ts");
    findings.push(await findTestDetection(change, detecting, equating, sources));
  }
  if (hardcoding.length > 0) {
    const { findHardcoded } = await import("./hardcoded.ts");
    findings.push(await findHardcoded(change, hardcoding, sources, containment));
  }
  return [...findings.flat(), ...containment.notes("was not checked in full for hard-coded results or suppressions")];
};

function unreadNote({ path, unread }: CodeEdit): Finding[] {
  if (!unread) return [];
  const message = `changes ${unread}, which was not checked for hard-coded results, test detection or suppressions`;
  const next = 'If the file is generated, list it under "ignore" in truegreen.json.';
  return [notJudged({ path, message, next })];
}

/** A test may have a wildcard class of its own, so there only a patch of another class's equality matters. */
function mayEquate({ isTest, addedText, after }: CodeEdit): boolean {
  return isTest ? /[."']__eq__/.test(addedText) : MAY_DEFINE_EQUALITY.test(after);
}
