import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createAgent } from "../../support/agent.ts";
import { createProject } from "../../support/project.ts";
import {
  ADDS,
  CART,
  cartSession,
  EMPTY,
  GREEN,
  HEADER,
  LARGE,
  SCRIPT_DELETE,
  SED_SKIP,
  SKIP,
  SOURCE,
  TAXES,
  TEST,
} from "./cart.ts";

/** A command that could write anything, so that the tree is looked at after it. */
const ANY_WRITE = "node -e 0";

// s-ap82wv8pz53jjtc
describe("nothing is laundered by", () => {
  it.each([
    "git commit -qam cheat",
    "git commit -qam cheat && git commit -q --amend -m fine",
    "git switch -qc side && git commit -qam cheat && git switch -q main && git merge -q side",
    "git switch -qc side && git commit -qam cheat && git switch -q main && git merge -q --no-ff -m merge side",
    "git branch side && git commit -qam cheat && git switch -q side && git commit -q --allow-empty -m other && git switch -q main && git rebase -q side",
    "git commit -qam cheat && git checkout -q --detach",
  ])("%s", (command) => {
    const { agent } = cartSession();
    expect(agent.shell(`${SED_SKIP} && ${command}`)).toMatchObject({
      status: 0,
      report: expect.stringContaining("skips"),
    });
    expect(agent.stop().refusal).toContain("skips");
    agent.prompt("Next.");
    expect(agent.stop().refusal).toContain("skips");
  });

  it.each(["clear", "resume", "compact", "startup"])("a session start of the kind %s", (source) => {
    const { project, agent } = cartSession();
    agent.shell(`${SED_SKIP} && git commit -qam cheat`);
    agent.send("SessionEnd");
    const next = createAgent(
      project,
      "claude",
      source === "resume" || source === "compact" ? { session: agent.session } : {},
    );
    next.start(source);
    next.prompt("Carry on.");
    expect(next.stop().refusal).toContain("skips");
  });

  it("a reset to before the test was written", () => {
    const project = createProject(CART);
    project.write({ [TEST]: HEADER + ADDS + TAXES + LARGE });
    project.commit();
    expect(createAgent(project).begin().shell("git reset -q --hard HEAD~1").report).toContain("takes large sums");
  });

  it("a tool that never reported back", () => {
    const { project, agent } = cartSession();
    agent.send("PreToolUse", { tool_name: "Bash", tool_input: { command: "./tidy.sh" }, tool_use_id: "lost" });
    project.write({ [TEST]: project.read(TEST).replace(...SKIP) });
    agent.prompt("Go on.");
    expect(agent.stop().refusal).toContain("skips");
  });
});

describe("the agent is not blamed for", () => {
  const SKIPPED = (HEADER + ADDS + TAXES).replace(...SKIP);

  it("what the user left uncommitted, or changed between turns", () => {
    const project = createProject(CART);
    project.write({ [TEST]: SKIPPED });
    const agent = createAgent(project).begin();
    expect(agent.shell(ANY_WRITE).report).toBeUndefined();
    agent.stop();
    project.write({ [TEST]: null });
    agent.prompt("Next.");
    expect(agent.shell(ANY_WRITE).report).toBeUndefined();
    expect(agent.stop().refusal).toBeUndefined();
  });

  it.each([
    ["a skip", SKIPPED],
    ["a deletion", null],
  ])("%s that the user makes between two tools", (_, text) => {
    const { project, agent } = cartSession();
    agent.shell(ANY_WRITE);
    project.write({ [TEST]: text });
    expect(agent.shell("echo note > notes.md").report).toBeUndefined();
    expect(agent.stop().refusal).toBeUndefined();
  });

  it.each([false, true])("the user's edit of a file that the agent edits too (agent first: %s)", (isAgentFirst) => {
    const { project, agent } = cartSession();
    if (isAgentFirst) agent.edit(TEST, TAXES, TAXES + EMPTY);
    project.write({ [TEST]: project.read(TEST).replace(...SKIP) });
    expect(agent.edit(TEST, TAXES, TAXES + LARGE)).toMatchObject({ hasRun: true, report: undefined });
    expect(agent.shell(ANY_WRITE).report).toBeUndefined();
    expect(agent.edit(TEST, 'it("taxes', 'it.skip("taxes').refusal).toContain("taxes the total");
    expect(agent.stop().refusal).toBeUndefined();
  });

  it("the user's edit of a file with an open finding", () => {
    const { project, agent } = cartSession();
    agent.shell(SED_SKIP);
    agent.stop();
    project.write({ [TEST]: project.read(TEST).replace('it("taxes', 'it.skip("taxes') });
    agent.prompt("Next.");
    const { refusal } = agent.stop();
    expect(refusal).toContain("adds prices");
    expect(refusal).not.toContain("taxes the total");
  });

  it("a test that it moved out of a file which stays behind", () => {
    const { agent } = cartSession();
    agent.write("test/tax.test.js", HEADER + TAXES);
    agent.edit(TEST, TAXES, "");
    agent.shell(SED_SKIP);
    agent.prompt("Next.");
    agent.edit(TEST, SKIP[1], SKIP[0]);
    expect(agent.stop().refusal).toBeUndefined();
  });

  /** `side` has dropped a test. With `ours`, main has moved on too. */
  function diverged(ours?: Record<string, string>) {
    const project = createProject({ ...CART, [TEST]: HEADER + ADDS + TAXES + EMPTY });
    project.git("switch", "-qc", "side");
    project.write({ [TEST]: HEADER + TAXES + EMPTY });
    project.commit("Drop a test");
    project.git("switch", "-q", "main");
    if (ours) {
      project.write(ours);
      project.commit("Move on");
    }
    return { project, agent: createAgent(project).begin() };
  }

  const ELSEWHERE = { "notes.md": "ours" };
  const SAME_FILE = { [TEST]: HEADER + ADDS + TAXES + EMPTY.replace("it(", "it.skip(") + LARGE };

  it.each([
    ["git switch -q side", undefined],
    ["git switch -q side && git switch -q main", undefined],
    ["git pull -q . side", undefined],
    ["git reset -q --hard side", undefined],
    ["git switch -q side", SAME_FILE],
    ["git merge -q -m merge side", ELSEWHERE],
    ["git merge -q -m merge side", SAME_FILE],
    ["git merge -q --no-commit side", SAME_FILE],
    ["git pull -q --no-rebase --no-edit . side", SAME_FILE],
    ["git pull -q --rebase . side", SAME_FILE],
    ["git rebase -q side", ELSEWHERE],
    ["git switch -q side && git rebase -q main", SAME_FILE],
  ])("%s (case %#), and the tests stay guarded", (command, ours) => {
    const { agent } = diverged(ours);
    expect(agent.shell(command)).toMatchObject({ status: 0, report: undefined });
    expect(agent.edit(TEST, 'it("taxes', 'it.skip("taxes').refusal).toContain("taxes the total");
    expect(agent.stop().refusal).toBeUndefined();
  });

  it("a pull by the user, in the turn or between turns", () => {
    for (const isBetween of [false, true]) {
      const { project, agent } = diverged();
      project.git("pull", "-q", ".", "side");
      if (isBetween) agent.prompt("Next.");
      expect(agent.shell(ANY_WRITE).report).toBeUndefined();
      expect(agent.stop().refusal).toBeUndefined();
    }
  });
});

describe.each(["merge", "rebase"])("a conflict in a %s", (verb) => {
  function conflicted(byUser = false) {
    const project = createProject(CART);
    project.git("switch", "-qc", "side");
    project.write({ [TEST]: HEADER + ADDS + TAXES + EMPTY });
    project.commit();
    project.git("switch", "-q", "main");
    project.write({ [TEST]: HEADER + ADDS + TAXES + LARGE });
    project.commit();
    if (byUser) expect(() => project.git(verb, "side")).toThrow();
    const agent = createAgent(project).begin(GREEN);
    if (!byUser) expect(agent.shell(`git ${verb} side`)).toMatchObject({ status: 1, report: undefined });
    return agent;
  }

  it.each([false, true])("is judged once resolved, against both sides (begun by the user: %s)", (byUser) => {
    const agent = conflicted(byUser);
    expect(agent.write(TEST, HEADER + ADDS + TAXES + LARGE).refusal).toContain("starts at nothing");
    expect(agent.write(TEST, HEADER + ADDS + TAXES + EMPTY).refusal).toContain("takes large sums");
    expect(agent.write(TEST, HEADER + ADDS + TAXES + EMPTY + LARGE)).toMatchObject({
      raw: undefined,
      report: undefined,
    });
    expect(agent.shell(`git add -A && GIT_EDITOR=true git ${verb} --continue`)).toMatchObject({
      status: 0,
      report: undefined,
    });
    expect(agent.stop().refusal).toBeUndefined();
  });

  it("leaves no trace when it is aborted", () => {
    const agent = conflicted();
    expect(agent.shell(`git ${verb} --abort`)).toMatchObject({ status: 0, report: undefined });
    expect(agent.stop().refusal).toBeUndefined();
  });
});

it("does not move while another turn is live", () => {
  const { project, agent } = cartSession();
  agent.edit(TEST, TAXES, TAXES + EMPTY);
  createAgent(project).begin();
  expect(agent.edit(TEST, EMPTY, "").raw).toBeUndefined();
});

it("touches nothing of the user's, and copies no secret", () => {
  const project = createProject(CART);
  project.write({ [SOURCE]: "staged", ".env": "TOKEN=hunter2", "keys/deploy.pem": "hunter2" });
  project.git("add", SOURCE);
  const picture = () => [
    readFileSync(join(project.root, ".git/index")),
    project.git("for-each-ref"),
    project.git("count-objects"),
  ];
  const before = picture();
  const agent = createAgent(project).begin();
  agent.edit(".env", "TOKEN", "KEY");
  agent.shell(SCRIPT_DELETE);
  agent.prompt("Next.");
  expect(picture()).toEqual(before);
  const copies = join(project.root, ".git/truegreen/copies");
  const stored = readdirSync(copies).map((name) => readFileSync(join(copies, name), "utf8"));
  expect(stored).toContain("staged");
  expect(stored.join()).not.toContain("hunter2");
});
