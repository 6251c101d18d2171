// A maintainer's label approves the findings of one head commit.
import { api, event, hasApi, input, log, pullRequest } from "./workflow.mjs";

/** Who approved this head commit: by adding the label just now, or earlier, as the Action's comment recorded. */
export async function labelApproval(recorded) {
  const [label, { sha }] = [input("LABEL"), pullRequest.head];
  if (!pullRequest.labels?.some(({ name }) => name === label)) return undefined;
  const isJustAdded = event.action === "labeled" && event.label?.name === label;
  const by = isJustAdded ? event.sender.login : recorded?.sha === sha && recorded.by;
  if (!by) log(`The label ${label} was not given for this commit. A maintainer can take it off and add it again.`);
  return by && (await canMerge(by, label)) ? { sha, by } : undefined;
}

/** People who may only triage can add labels too. The API gives a maintainer's role as "write". */
async function canMerge(login, label) {
  try {
    if (!hasApi) throw new Error("there is no token");
    const { permission } = (await api(`collaborators/${encodeURIComponent(login)}/permission`)).data;
    if (permission === "admin" || permission === "write") return true;
    log(`The label ${label} does not count, as ${login} has no write access.`);
  } catch (error) {
    log(`The label ${label} does not count, as the access of ${login} could not be read (${error.message}).`);
  }
  return false;
}
