// What the Action gets from its workflow, and what it says back.
import { readFileSync } from "node:fs";

const { GITHUB_EVENT_PATH, GITHUB_API_URL, GITHUB_REPOSITORY } = process.env;

export const event = GITHUB_EVENT_PATH ? JSON.parse(readFileSync(GITHUB_EVENT_PATH, "utf8")) : {};
export const pullRequest = event.pull_request;
export const hasApi = Boolean(GITHUB_API_URL && input("TOKEN"));

export function input(name) {
  return process.env[`TRUEGREEN_${name}`]?.trim() ?? "";
}

/** Calls the REST API of this repository. Throws unless it answers with success. */
export async function api(path, { method = "GET", body } = {}) {
  const response = await fetch(`${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/${path}`, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${input("TOKEN")}`,
      "content-type": "application/json",
      "x-github-api-version": "2022-11-28",
    },
    signal: AbortSignal.timeout(30_000),
  });
  if (!response.ok) throw Object.assign(new Error(`GitHub answered ${response.status}`), { status: response.status });
  return { data: await response.json(), hasNext: /rel="next"/.test(response.headers.get("link") ?? "") };
}

/** A plain line in the log: a step may show only ten notices. */
export function log(message) {
  console.log(`truegreen: ${message.replace(/\s+/g, " ")}`);
}

export function fail(message) {
  console.log(`::error title=truegreen::${message}`);
  process.exit(2);
}
