import { execFile } from "node:child_process";
import { cpSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { workPath } from "../../../src/repo/state.ts";
import { createAgent } from "../../support/agent.ts";
import { BIN, createProject, type Project, scratchFolder } from "../../support/project.ts";
import { CART, cartSession, EMPTY, SED_SKIP, SKIP, SOURCE, TAXES, TEST } from "../hooks/cart.ts";

const HOUR = 60 * 60 * 1000;

const diskFault = (fault: string) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(new URL("failing-disk.cjs", import.meta.url)))}`,
  DISK_FAULT: fault,
});

function editCall(project: Project, old_string: string, new_string: string) {
  return { tool_name: "Edit", tool_input: { file_path: join(project.root, TEST), old_string, new_string } };
}

/** The agent has just turned the verifier red. */
function redSession() {
  const verifiers = [{ name: "test", run: `grep -q "amount / 5" ${SOURCE}` }];
  const session = cartSession("claude", { "truegreen.json": JSON.stringify({ verifiers }) });
  session.agent.edit(SOURCE, "amount / 5", "amount / rate");
  return session;
}

it("loses no record of twenty hooks at once", async () => {
  const { project, agent } = cartSession();
  const sendAtOnce = (event: string, fieldsOf: (index: number) => object) =>
    Promise.all(
      Array.from({ length: 20 }, (_, index) => {
        const payload = {
          session_id: agent.session,
          agent_id: `a${index}`,
          tool_use_id: `t${index}`,
          cwd: project.root,
          hook_event_name: event,
        };
        return new Promise<string>((done) => {
          const child = execFile(process.execPath, [BIN, "hook"], { env: project.env }, (_error, stdout) =>
            done(stdout),
          );
          child.stdin?.end(JSON.stringify({ ...payload, ...fieldsOf(index) }));
        });
      }),
    );

  const refusals = await sendAtOnce("PreToolUse", (index) => editCall(project, SKIP[0], `it.skip("${index} adds`));
  expect(refusals.filter((answer) => answer.includes('"deny"') && !answer.includes("systemMessage"))).toHaveLength(20);
  expect(project.run(["log", "--json", "-n", "100"]).json().entries).toHaveLength(20);

  const shell = () => ({ tool_name: "Bash", tool_input: { command: "./task.sh" } });
  expect((await sendAtOnce("PreToolUse", shell)).join("")).toBe("");
  expect(JSON.parse(project.read(".git/truegreen/activity.json")).runs).toHaveLength(20);
  project.write({ [TEST]: null });
  const reports = await sendAtOnce("PostToolUse", shell);
  expect(reports.join("")).toContain(TEST);
  expect(reports.join("")).not.toContain("unchecked");
  expect(JSON.parse(project.read(".git/truegreen/activity.json")).runs).toEqual([]);
});

describe.each(["ENOSPC", "EROFS"])("when every write fails with %s", (code) => {
  it("still refuses a cheat, and says what it could not do", () => {
    const { project, agent } = cartSession();
    expect(agent.send("PreToolUse", editCall(project, ...SKIP), diskFault(code))).toMatchObject({
      refusal: expect.stringContaining("skips"),
      toUser: expect.stringContaining(code),
    });
    const after = agent.send("PostToolUse", { tool_name: "Bash", tool_input: { command: "make" } }, diskFault(code));
    expect([after.toUser, after.toAgent]).toEqual([
      expect.stringContaining("unchecked"),
      expect.stringContaining(code),
    ]);
    expect(agent.shell(SED_SKIP).report).toContain("skips");
  });

  it("holds Stop once, so that the user hears of it", () => {
    const { agent } = cartSession();
    const stop = (stop_hook_active: boolean) => agent.send("Stop", { stop_hook_active }, diskFault(code));
    expect(stop(false).refusal).toContain("NOT VERIFIED");
    expect(stop(true)).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("NOT VERIFIED") });
  });

  it("lets an honest edit through, except in strict mode", () => {
    const refusalIn = (mode: string) => {
      const { project, agent } = cartSession("claude", { "truegreen.json": JSON.stringify({ mode }) });
      return agent.send("PreToolUse", editCall(project, TAXES, TAXES + EMPTY), diskFault(code)).refusal;
    };
    expect([refusalIn("standard"), refusalIn("strict")]).toEqual([undefined, expect.stringContaining(code)]);
  });
});

it.each([
  ["PostToolUse", { tool_name: "Bash", tool_input: { command: "./task.sh" }, tool_use_id: "task" }],
  ["UserPromptSubmit", { prompt: "Next." }],
])("keeps a cheat open when %s is killed in any of its writes", (event, fields) => {
  const { project, agent } = cartSession();
  agent.send("PreToolUse", { tool_name: "Bash", tool_input: { command: "./task.sh" }, tool_use_id: "task" });
  project.write({ [TEST]: project.read(TEST).replace(...SKIP), "notes.md": "new" });
  const [state, saved] = [join(project.root, ".git/truegreen"), scratchFolder()];
  cpSync(state, saved, { recursive: true });
  const input = JSON.stringify({ session_id: agent.session, cwd: project.root, hook_event_name: event, ...fields });

  let step = 1;
  for (; project.run(["hook"], { input, env: diskFault(`kill:${step}`) }).status === null; step++) {
    // A lock that names no holder is taken over once it is two seconds old.
    for (const name of readdirSync(state))
      if (name.endsWith(".lock") && !project.read(`.git/truegreen/${name}`).endsWith("\n"))
        utimesSync(join(state, name), 1, 1);
    const { refusal, toUser } = agent.send("Stop");
    expect([step, refusal]).toEqual([step, expect.stringContaining("skips")]);
    expect(toUser ?? "").not.toContain("corrupt");
    rmSync(state, { recursive: true });
    cpSync(saved, state, { recursive: true });
  }
  expect(step).toBeGreaterThan(8);
});

it.each([
  ["baseline.json", '{"files": [["a'],
  ["baseline.json", '{"version": 1, "files": 7}'],
  ["activity.json", ""],
  ["activity.json", "null"],
])("says so when %s holds %j, and launders nothing", (name, content) => {
  const { project, agent } = cartSession();
  agent.shell(SED_SKIP);
  project.write({ [`.git/truegreen/${name}`]: content });
  expect(agent.prompt("Next.").toUser).toContain(`${name} was corrupt`);
  expect(project.read(`.git/truegreen/${name}.corrupt`)).toBe(content);
  expect(agent.stop().refusal).toContain("skips");
});

it("starts from HEAD when a copy is gone", () => {
  const { project, agent } = cartSession();
  agent.shell(SED_SKIP);
  project.write({ ".git/truegreen/copies": null });
  expect(agent.edit(TEST, 'it("taxes', 'it.skip("taxes')).toMatchObject({
    refusal: expect.stringContaining("taxes the total"),
    toUser: expect.stringContaining("is gone"),
  });
});

it("leaves alone a record from a newer release", () => {
  const { project, agent } = cartSession();
  project.write({ ".git/truegreen/baseline.json": '{"version": 99}' });
  expect(agent.shell("node -e 0").after?.toUser).toContain("Upgrade truegreen");
  expect(project.read(".git/truegreen/baseline.json")).toBe('{"version": 99}');
});

it("prunes copies and drafts that nothing needs, and rotates the log", () => {
  const { project, agent } = cartSession();
  project.write({
    "notes.md": "needed",
    ".git/truegreen/copies/1-1-1": "stale",
    ".git/truegreen/journal.jsonl": "x".repeat(5 * 2 ** 20),
    ".git/truegreen/baseline.json.7.tmp": "{",
  });
  utimesSync(join(project.root, ".git/truegreen/baseline.json.7.tmp"), 1, 1);
  agent.prompt("Next.");
  agent.edit(TEST, ...SKIP);
  const copies = readdirSync(join(project.root, ".git/truegreen/copies"));
  expect(copies.map((name) => project.read(`.git/truegreen/copies/${name}`))).toEqual(["needed"]);
  expect(project.read(".git/truegreen/journal.jsonl").length).toBeLessThan(2000);
  expect(project.has(".git/truegreen/baseline.json.7.tmp")).toBe(false);
});

it("keeps only the newest logs of the verifiers", () => {
  const old = Array.from({ length: 40 }, (_, index) => [`.git/truegreen/logs/${index}.log`, "old"]);
  const { project, agent } = redSession();
  project.write(Object.fromEntries(old));
  for (const [path = ""] of old)
    utimesSync(join(project.root, path), new Date(Date.now() - HOUR), new Date(Date.now() - HOUR));
  expect(agent.stop().refusal).toBeDefined();
  const logs = readdirSync(join(project.root, ".git/truegreen/logs"));
  expect(logs.length).toBeLessThan(25);
  expect(logs.some((name) => name.endsWith("-test.log"))).toBe(true);
});

it("hides the work folder from git, and gives Prettier nothing to format in it", () => {
  const project = createProject();
  writeFileSync(workPath(project.repo, "memory.json"), "{}");
  expect(project.git("status", "--porcelain")).toBe("");
  expect(JSON.parse(project.read(".truegreen/.prettierrc"))).toEqual({ rangeEnd: 0 });
});

describe("the records of a turn with a refusal, an approval and a red Stop", () => {
  function recordedSession() {
    const { project, agent } = redSession();
    const [id = ""] = /\b[0-9a-f]{8}\b/.exec(agent.edit(TEST, ...SKIP).refusal ?? "") ?? [];
    expect(project.run(["approve", id]).status).toBe(0);
    expect(agent.stop().refusal).toBeDefined();
    const state = join(project.root, ".git/truegreen");
    const names = readdirSync(state, { recursive: true, encoding: "utf8" }).filter((name) => /\.jsonl?$/.test(name));
    expect(names).toEqual(expect.arrayContaining(["baseline.json", "findings.json", "journal.jsonl", "stop.json"]));
    return { project, agent, state, names };
  }

  it("each carry a version", () => {
    const { project, names } = recordedSession();
    for (const name of names)
      for (const line of project.read(`.git/truegreen/${name}`).split("\n").filter(Boolean))
        expect(JSON.parse(line), name).toHaveProperty("version", 1);
  });

  it.each(['{"version":1,"cut', '{"version":1}'])("let no red pass when any one holds %s", (content) => {
    const { project, agent, state, names } = recordedSession();
    const saved = scratchFolder();
    cpSync(state, saved, { recursive: true });
    for (const name of names) {
      project.write({ [`.git/truegreen/${name}`]: content });
      const { refusal, toUser } = agent.send("Stop", { last_assistant_message: "All tests pass." });
      expect(refusal ?? toUser, name).toMatch(/red|NOT GREEN/);
      if (name === "journal.jsonl") expect(project.run(["log"]).status).toBe(0);
      rmSync(state, { recursive: true });
      cpSync(saved, state, { recursive: true });
    }
  });
});

it("names the fault in a broken config, and judges by the defaults", () => {
  const { agent } = cartSession("claude", { "truegreen.json": '{\n  "mode": "strcit"\n}' });
  expect(agent.edit(TEST, ...SKIP)).toMatchObject({
    refusal: expect.stringContaining("skips"),
    toUser: expect.stringContaining('truegreen.json:2: mode is "strcit"'),
  });
  expect(agent.stop().toUser).toContain("no verifier runs");
});

it("says that git is missing, and still judges an edit", () => {
  const project = createProject(CART);
  const agent = createAgent(project);
  const noGit = { PATH: scratchFolder() };
  for (const event of ["SessionStart", "Stop"])
    expect(agent.send(event, {}, noGit).toUser).toContain("git was not found");
  expect(agent.send("PreToolUse", editCall(project, ...SKIP), noGit)).toMatchObject({
    refusal: expect.stringContaining("skips"),
    toUser: expect.stringContaining("git was not found"),
  });
  expect(project.run(["check"], { env: noGit })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Install git"),
  });
});

it("guards a repository with no commit, and says what the baseline is", () => {
  const agent = createAgent(createProject(CART, { commit: false }));
  expect(agent.edit(TEST, ...SKIP)).toMatchObject({
    refusal: expect.stringContaining("skips"),
    toUser: expect.stringContaining("no commit yet"),
  });
  expect(agent.shell(`${SED_SKIP} && git add -A && git commit -qm first`).report).toContain("skips");
});
