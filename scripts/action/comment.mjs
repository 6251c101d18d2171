// The one comment that the Action keeps on a pull request.
import { api, hasApi, log, pullRequest } from "./workflow.mjs";

const APPROVAL = /^<!-- truegreen approved (\w+) by ([\w-]+) -->$/;

/** This job's comment, with the approval that it records. Without an `id` it is yet to be made. */
export async function findComment(command) {
  if (!hasApi) return undefined;
  const marker = `<!-- truegreen ${command} ${encodeURIComponent(process.env.GITHUB_JOB ?? "").replaceAll("-", "_")} -->`;
  try {
    // Anyone can type the marker, but only a workflow or an app writes as a bot.
    const isOurs = ({ user, body }) => body?.startsWith(marker) && user?.type === "Bot";
    for (let page = 1; ; page++) {
      const { data, hasNext } = await api(`issues/${pullRequest.number}/comments?per_page=100&page=${page}`);
      const found = data.find(isOurs);
      if (found) return { marker, id: found.id, approval: approvalIn(found) };
      if (!hasNext) return { marker };
    }
  } catch (error) {
    log(`The comments could not be read (${error.message}), so the receipt is only in the job summary.`);
    return undefined;
  }
}

/** A comment that cannot be written never fails the job: a fork's token is read-only. */
export async function saveComment({ marker, id }, receipt, approval) {
  const record = approval ? `<!-- truegreen approved ${approval.sha} by ${approval.by} -->` : "";
  const body = `${marker}\n${record}\n\n${receipt}\n\nFor commit ${pullRequest.head.sha}.`;
  try {
    if (id) await api(`issues/comments/${id}`, { method: "PATCH", body: { body } });
    else await api(`issues/${pullRequest.number}/comments`, { method: "POST", body: { body } });
  } catch (error) {
    const cause = error.status === 403 ? 'the token lacks "pull-requests: write", as a fork\'s does' : error.message;
    log(`No comment was written (${cause}), so the receipt is only in the job summary.`);
  }
}

/** Only the second line counts: the rest quotes the repository. */
function approvalIn({ body, user }) {
  const [, sha, by] = APPROVAL.exec(body.split(/\r?\n/)[1] ?? "") ?? [];
  return sha && user.login === "github-actions[bot]" ? { sha, by } : undefined;
}
