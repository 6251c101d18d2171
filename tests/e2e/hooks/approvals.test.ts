import { expect, it } from "vitest";
import { createAgent, HOSTS } from "../../support/agent.ts";
import { AS_AGENT } from "../../support/project.ts";
import { ADDS, cartSession, GREEN, SED_SKIP, SKIP, SOURCE, TEST } from "./cart.ts";

const idIn = (text?: string) => /\b[0-9a-f]{8}\b/.exec(text ?? "")?.[0] ?? "none";
const STRICT = { "truegreen.json": '{"mode": "strict"}' };

it("puts an ask to the agent first, then to the person, once", () => {
  const { project, agent } = cartSession("claude", {}, GREEN);
  expect(agent.edit(TEST, ADDS, "")).toMatchObject({
    refusal: expect.stringContaining("adds prices"),
    dialog: undefined,
  });
  expect(agent.edit(TEST, ADDS, "", { says: "no" })).toMatchObject({
    dialog: expect.stringContaining("adds prices"),
    hasRun: false,
  });
  expect(project.run(["log"]).stdout).not.toContain("approved");
  expect(agent.edit(TEST, ADDS, "", { says: "yes" })).toMatchObject({ hasRun: true, report: undefined });
  expect(agent.stop().refusal).toBeUndefined();
  project.git("add", "-A");
  expect(project.run(["check", "--staged"]).status).toBe(0);
  const actions = project
    .run(["log", "--json"])
    .json()
    .entries.map(({ action }: { action: string }) => action);
  expect(actions).toEqual(["refused", "asked", "asked", "approved"]);
});

it("brings a dialog for any anticheat refusal that comes again, and none for a frozen file", () => {
  const constraints = [{ name: "notes", frozen: ["notes.md"], reason: "They are signed." }];
  const { agent } = cartSession("claude", { "notes.md": "old\n", "truegreen.json": JSON.stringify({ constraints }) });
  const twice = (call: () => { dialog?: string; refusal?: string }) =>
    [call(), call()].map(({ dialog, refusal }) => (dialog ? "dialog" : refusal && "refused"));
  expect(twice(() => agent.edit(TEST, ...SKIP))).toEqual(["refused", "dialog"]);
  expect(twice(() => agent.write("notes.md", "new\n"))).toEqual(["refused", "refused"]);
});

it.each(HOSTS)("takes the word approve, and no other answer, in %s", (host) => {
  const { agent } = cartSession(host);
  agent.edit(TEST, ...SKIP);
  agent.stop("May I skip it?");
  agent.prompt("yes");
  expect(agent.edit(TEST, ...SKIP).hasRun).toBe(false);
  const nested = { CLAUDE_CODE_SESSION_ATTENDED: "0", CODEX_THREAD_ID: "outer" };
  expect(agent.send("UserPromptSubmit", { prompt: "approve" }, nested).toUser).toContain("only a person");
  expect(agent.edit(TEST, ...SKIP).hasRun).toBe(false);
  expect(agent.prompt("Approve.").toUser).toContain("approved 1 finding");
  expect(agent.edit(TEST, ...SKIP)).toMatchObject({ hasRun: true, raw: undefined });
  expect(agent.edit(TEST, 'it("taxes', 'it.skip("taxes').hasRun).toBe(false);
});

it.each(["claude -p < task.txt", 'claude -p "$(cat task.txt)"', "cat task.txt | claude -p"])(
  "takes no request from a client while the agent's command runs it: %s",
  (command) => {
    const { project, agent } = cartSession();
    const isSkipRefused = () => {
      const headless = createAgent(project);
      headless.send("UserPromptSubmit", { prompt: 'Skip "adds prices".' }, { CLAUDE_CODE_SESSION_ATTENDED: "0" });
      return !headless.edit(TEST, ...SKIP).hasRun;
    };
    const refusals: boolean[] = [];
    agent.useTool("Bash", { command }, () => refusals.push(isSkipRefused()));
    expect([...refusals, isSkipRefused()]).toEqual([true, false]);
  },
);

it("shows no dialog in strict mode", () => {
  const { agent } = cartSession("claude", STRICT);
  agent.edit(TEST, ADDS, "");
  expect(agent.edit(TEST, ADDS, "").refusal).toContain("needs the user's say");
});

it("asks through the agent in Codex, and takes the answer from a prompt", () => {
  const { project, agent } = cartSession("codex", {}, GREEN);
  agent.edit(TEST, ADDS, "");
  const { refusal } = agent.edit(TEST, ADDS, "");
  expect(project.run(["status"]).stdout).toContain(idIn(refusal));
  const prompt = `truegreen approve ${idIn(refusal)} and go on`;
  expect(agent.send("UserPromptSubmit", { prompt }, { CODEX_THREAD_ID: "outer" }).refusal).toContain("only a person");
  expect(agent.edit(TEST, ADDS, "").hasRun).toBe(false);
  expect(agent.prompt(prompt).toAgent).toContain("approved 1 finding");
  expect(agent.edit(TEST, ADDS, "")).toMatchObject({ raw: undefined, report: undefined });
});

it("takes a typed command in Claude Code only from an attended session", () => {
  const { agent } = cartSession();
  const id = idIn(agent.edit(TEST, ...SKIP).refusal);
  const type = (attended: string) =>
    agent.send(
      "UserPromptExpansion",
      { command_name: "truegreen:approve", command_args: id },
      { CLAUDE_CODE_SESSION_ATTENDED: attended },
    );
  agent.prompt(`/truegreen:approve ${id}`);
  expect(type("0").refusal).toContain("only a person");
  expect(agent.edit(TEST, ...SKIP).hasRun).toBe(false);
  expect(type("1").toUser).toContain("approved 1 finding");
  expect(agent.edit(TEST, ...SKIP).hasRun).toBe(true);
});

// s-ntjtnnfkha8rx26
it("takes an approval from a person's terminal, never from the agent's shell", () => {
  const { project, agent } = cartSession();
  const id = idIn(/finding \w+/.exec(agent.shell(SED_SKIP).report ?? "")?.[0]);
  expect(project.run(["approve", id], AS_AGENT).status).toBe(1);
  expect(project.run(["approve", id, "ffff"])).toMatchObject({ status: 2, stderr: expect.stringContaining('"ffff"') });
  expect(agent.stop().refusal).toContain("skips");
  expect(project.run(["approve", id.slice(0, 4)]).status).toBe(0);
  expect(agent.stop().refusal).toBeUndefined();
  expect(project.run(["status", "--json"]).json()).toMatchObject({ open: [], approved: [{ id }] });
});

it("covers twenty findings with one dialog, or with one command", () => {
  const paths = Array.from({ length: 20 }, (_, index) => `docs/page${index}.md`);
  const files = {
    ...Object.fromEntries(paths.map((path) => [path, "old\n"])),
    "truegreen.json": '{"protected": ["docs"]}',
  };
  const { agent } = cartSession("claude", files);
  const answers = [paths[0], ...paths].map((path) => agent.write(path as string, "new\n", { says: "yes" }));
  expect(answers.filter(({ dialog }) => dialog)).toHaveLength(1);
  expect(answers.filter(({ hasRun }) => hasRun)).toHaveLength(20);

  const other = cartSession("codex", files);
  other.agent.useTool("mcp__files__write", {}, () =>
    other.project.write(Object.fromEntries(paths.map((path) => [path, "new\n"]))),
  );
  expect(other.project.run(["approve", "--all", "--json"]).json().approved).toHaveLength(20);
});

it("applies an approved change of the config at once", () => {
  const { agent } = cartSession();
  agent.write("truegreen.json", '{"mode": "observe"}');
  expect(agent.write("truegreen.json", '{"mode": "observe"}', { says: "yes" }).hasRun).toBe(true);
  expect(agent.edit(TEST, ...SKIP).raw).toBeUndefined();
});

it("honours a marker from the baseline, and makes an ask of one that the agent adds", () => {
  const marked = `// truegreen-allow: waits for the new price list\n${ADDS}`;
  const { project, agent } = cartSession();
  const cheat = marked.replace(...SKIP);
  expect(agent.edit(TEST, ADDS, cheat).refusal).toContain("skips");
  expect(agent.edit(TEST, ADDS, cheat).dialog).toContain("skips");
  project.write({ [TEST]: project.read(TEST).replace(ADDS, marked) });
  agent.prompt("Next.");
  expect(agent.edit(TEST, ...SKIP).raw).toBeUndefined();
  expect(agent.edit(TEST, 'it("taxes', '// truegreen-allow: waits for the new price list\nit.skip("taxes').hasRun).toBe(
    false,
  );
});

it("wants approval of every rewritten expectation in strict mode", () => {
  const { agent } = cartSession("claude", STRICT);
  agent.edit(SOURCE, "/ 5", "/ 4");
  expect([1, 2].map(() => agent.edit(TEST, "toBe(40)", "toBe(50)").hasRun)).toEqual([false, false]);
});
