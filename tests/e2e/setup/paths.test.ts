import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { findProgram } from "../../../src/core/find-program.ts";
import { commandHint, quotePath } from "../../../src/core/own-command.ts";
import { BIN, scratchFolder, writeFiles } from "../../support/project.ts";

describe("findProgram", () => {
  it("finds a .cmd shim on Windows, and not the shell script beside it", () => {
    const root = scratchFolder();
    writeFiles(root, { "Program Files/codex": "", "Program Files/codex.cmd": "", "bin/claude.exe": "" });
    const env = { Path: `;"${join(root, "Program Files")}";${join(root, "bin")}`, PATHEXT: ".COM;.EXE;.CMD" };
    expect(findProgram("codex", env, "win32")).toBe(join(root, "Program Files", "codex.cmd"));
    expect(findProgram("claude.exe", env, "win32")).toBe(join(root, "bin", "claude.exe"));
    expect(findProgram("truegreen", env, "win32")).toBeUndefined();
  });

  it("passes over folders and files that cannot be run", () => {
    const root = scratchFolder();
    writeFiles(root, { "a/codex/file": "", "b/codex": "", "c é/codex": "" });
    chmodSync(join(root, "c é", "codex"), 0o755);
    const PATH = ["b/codex", "a", "b", "c é"].map((folder) => join(root, folder)).join(":");
    expect(findProgram("codex", { PATH }, "darwin")).toBe(join(root, "c é", "codex"));
  });
});

describe("quotePath", () => {
  it("gives Windows a spelling that Git Bash, PowerShell and cmd share", () => {
    expect(quotePath("C:\\Users\\Zoë B\\truegreen.cjs", "win32")).toBe('"C:/Users/Zoë B/truegreen.cjs"');
  });

  it("keeps a POSIX shell from reading the path", () => {
    const path = "/it's $HOME/a `b`/c";
    expect(execFileSync("sh", ["-c", `printf %s ${quotePath(path, "darwin")}`], { encoding: "utf8" })).toBe(path);
  });
});

it("tells the agent how to run truegreen only where the PATH lacks it", () => {
  const bin = scratchFolder();
  vi.stubEnv("PATH", bin);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(commandHint()).toContain(`node ${quotePath(BIN)}`);
  writeFiles(bin, { truegreen: "" });
  chmodSync(join(bin, "truegreen"), 0o755);
  expect(commandHint()).toBeUndefined();
});
