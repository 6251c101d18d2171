// Plays one case as a turn, edit by edit.
import { inRepository, startSession } from "./session.mjs";

/** The first refusal, report or hold that the edits meet after `prompt`, and at which of those moments. */
export function firstObjection(files, edits, host, prompt) {
  return inRepository(files, (repository) => {
    const session = startSession(repository, host, prompt);
    for (const edit of edits) {
      const { before, after } = session.edit(edit);
      if (before ?? after) return { moment: before ? "refused" : "reported", text: before ?? after };
    }
    const text = session.stop();
    return text && { moment: "held", text };
  });
}
