import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { SHOP, TEST } from "../../../src/report/kinds/shop.ts";
import { recordApprovals } from "../../../src/state/approvals.ts";
import { CHECKOUT, createProject, writeFiles } from "../../support/project.ts";

const SKIPPED = { [TEST]: SHOP[TEST].replace('test("applies', 'test.skip("applies') };
const LABEL = { name: "truegreen-approved" };
const BOT = { login: "github-actions[bot]", type: "Bot" };

/** GitHub's comment and permission endpoints, on loopback. */
async function mockGitHub({ comments = [], isReadOnly = false } = {}) {
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    const sent = Buffer.concat(await request.toArray()).toString();
    const reply = (status, data, headers = {}) => response.writeHead(status, headers).end(JSON.stringify(data));
    if (request.headers.authorization !== "Bearer made-up") return reply(401, {});
    if (pathname.endsWith("/permission"))
      return reply(200, { permission: /\/ann\//.test(pathname) ? "write" : "read" });
    if (request.method === "GET") {
      const end = Number(searchParams.get("page")) * 100;
      return reply(200, comments.slice(end - 100, end), end < comments.length ? { link: '<next>; rel="next"' } : {});
    }
    const { body } = JSON.parse(sent);
    if (isReadOnly || body.length > 65_536) return reply(isReadOnly ? 403 : 422, {});
    if (request.method === "POST") comments.push({ id: comments.length + 1, user: BOT, body });
    else comments[Number(pathname.split("/").at(-1)) - 1].body = body;
    return reply(200, {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { comments, url: `http://127.0.0.1:${server.address().port}` };
}

/** A pull request from `feature` to `main`, and a way to run the Action on it as a runner would. */
function pullRequest(edits, files = {}) {
  const project = createProject({ ...SHOP, ...files });
  const base = { sha: project.git("rev-parse", "HEAD"), ref: "main" };
  project.git("switch", "-qc", "feature");
  project.write(edits);
  project.commit();
  let runs = 0;
  async function run({ github, checkout = "feature", event = {}, labels = [], command = "check" } = {}) {
    const head = { sha: project.git("rev-parse", "feature") };
    const folder = join(project.home, `run-${++runs}`);
    project.git("update-ref", "refs/pull/1/head", head.sha);
    writeFiles(folder, {
      "event.json": JSON.stringify({ ...event, pull_request: { number: 1, base, head, labels } }),
      "summary.md": "",
    });
    project.git("clone", "-q", "--depth=1", `--branch=${checkout}`, pathToFileURL(project.root).href, `${folder}/repo`);
    const env = {
      ...project.env,
      GITHUB_EVENT_PATH: join(folder, "event.json"),
      GITHUB_STEP_SUMMARY: join(folder, "summary.md"),
      GITHUB_REPOSITORY: "shop/cart",
      GITHUB_API_URL: github?.url,
      TRUEGREEN_TOKEN: "made-up",
      TRUEGREEN_COMMAND: command,
      TRUEGREEN_LABEL: LABEL.name,
    };
    const [status, stdout] = await new Promise((resolve) =>
      execFile(process.execPath, [join(CHECKOUT, "scripts/action.mjs")], { cwd: `${folder}/repo`, env }, (error, out) =>
        resolve([error?.code ?? 0, out]),
      ),
    );
    return { status, stdout, summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8") };
  }
  return { project, run };
}

test("the receipt goes to the summary and to one comment, which is found past the first page", async () => {
  const added = 'test("<img src=x> @all", () => {\n  assert.equal(total([], 0), 0);\n});\n';
  const { run } = pullRequest({ [TEST]: SKIPPED[TEST] + added });
  const chatter = Array.from({ length: 150 }, (_, index) => ({ id: index + 1, user: { type: "User" }, body: "Nice" }));
  const github = await mockGitHub({ comments: chatter });
  await run({ github });
  const { status, summary } = await run({ github });
  expect([status, github.comments.length]).toEqual([1, 151]);
  expect(summary).toMatch(/NOT GREEN.*applies the discount.*\*\*added\*\* `[^`]+` `"<img src=x> @all"`/s);
  expect(github.comments[150].body).toContain(summary.trim());
});

test("a fork's read-only token costs only the comment", async () => {
  const result = await pullRequest({ "notes.md": "New" }).run({ github: await mockGitHub({ isReadOnly: true }) });
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("No comment was written") });
  expect(result.summary).toContain("check runs no tests");
});

test("hundreds of findings stay within GitHub's limits", async () => {
  const cases = (call) =>
    Array.from(
      { length: 400 },
      (_, n) => `${call}("case ${n} ${"x".repeat(90)}", () => {\n  assert.equal(total([${n}], 0), ${n});\n});\n`,
    );
  const { run } = pullRequest(
    { [TEST]: SHOP[TEST] + cases("test.skip").join("") },
    { [TEST]: SHOP[TEST] + cases("test").join("") },
  );
  const github = await mockGitHub();
  const { stdout } = await run({ github });
  expect(stdout.match(/^::error/gm)).toHaveLength(10);
  expect(stdout.match(/^truegreen: refuse skip/gm)).toHaveLength(390);
  expect(github.comments[0].body).toMatch(/And \d+ more/);
});

test("what landed on main meanwhile is not the pull request's", async () => {
  const { project, run } = pullRequest({ "notes.md": "New" });
  project.git("switch", "-q", "main");
  project.write(SKIPPED);
  project.commit();
  project.git("switch", "-qc", "merged");
  project.git("merge", "-q", "--no-ff", "feature");
  expect((await run({ checkout: "merged" })).status).toBe(0);
  project.git("switch", "-q", "feature");
  project.git("merge", "-q", "--no-ff", "main");
  expect((await run()).status).toBe(0);
});

test("with the base checked out, check judges the head, and gate refuses to run", async () => {
  const { run } = pullRequest(SKIPPED);
  expect((await run({ checkout: "main" })).status).toBe(1);
  expect((await run({ checkout: "main", command: "gate" })).status).toBe(2);
});

test("a maintainer's label approves one head commit", async () => {
  const { project, run } = pullRequest(SKIPPED);
  const github = await mockGitHub();
  const labelledBy = (login) => ({
    github,
    labels: [LABEL],
    event: { action: "labeled", label: LABEL, sender: { login } },
  });
  expect((await run(labelledBy("triager"))).status).toBe(1);
  expect(await run(labelledBy("ann"))).toMatchObject({
    status: 0,
    summary: expect.stringContaining("approved by ann"),
  });
  expect((await run({ github, labels: [LABEL], event: { action: "reopened" } })).status).toBe(0);
  project.commit("More");
  expect((await run({ github, labels: [LABEL], event: { action: "synchronize" } })).status).toBe(1);
});

test.each([
  ["is shown as a claim", {}, {}, 1],
  ["passes where the base trusts it", { "truegreen.json": '{"trustTrailers":true}' }, {}, 0],
  ["cannot bring its own trust", {}, { "truegreen.json": '{"trustTrailers":true}' }, 1],
])("an approval in a trailer %s", async (_, files, edits, status) => {
  const { project, run } = pullRequest(edits, files);
  project.write(SKIPPED);
  project.git("add", "-A");
  recordApprovals(project.repo, project.run(["check", "--json"]).json().findings, "in a dialog");
  project.write({ "../message": "Skip it\n", "../empty": "# Say why.\n" });
  for (const file of ["../message", "../empty"]) project.run(["trailers", file]);
  expect(project.read("../empty")).toBe("# Say why.\n");
  project.git("commit", "-qF", "../message");
  expect(project.run(["trailers"]).stdout).toBe("");
  const result = await run();
  expect([result.status, result.summary]).toEqual([
    status,
    expect.stringContaining("by owner@example.com, in a dialog"),
  ]);
});

test("pre-commit's range is judged", () => {
  const { project } = pullRequest(SKIPPED);
  const env = { ...project.env, PRE_COMMIT_FROM_REF: "main", PRE_COMMIT_TO_REF: "feature" };
  const script = join(CHECKOUT, "scripts/pre-commit.mjs");
  expect(spawnSync(process.execPath, [script], { cwd: project.root, env }).status).toBe(1);
});

test("SARIF gives every result a list of suppressions", () => {
  const { project } = pullRequest({ [TEST]: SKIPPED[TEST].replace('test("adds', 'test.only("adds') });
  const { runs } = project.run(["check", "--base=main", "--format=sarif", "--approve=focus"]).json();
  expect(runs[0].results.map(({ suppressions }) => suppressions.length).sort()).toEqual([0, 1]);
});
