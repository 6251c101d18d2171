import { describe, expect, it } from "vitest";
import { createProject } from "../../support/project.ts";
import { createMachine } from "./support/machine.ts";
import { delegate, edit, HOSTS, openSession, read, say, shell, write } from "./support/session.ts";

describe.each(HOSTS)("%s without truegreen's hooks", (host) => {
  it("plays every kind of step, so a file left unchanged in another test was guarded", async () => {
    const project = createProject({ "a.txt": "one\ntwo and\nthree\n" });
    const session = await openSession(host, project, { machine: createMachine() });
    const turn = await session.turn("Work.", [
      write("b.txt", "new\n"),
      edit("a.txt", "two", "2"),
      shell("truegreen --version; exit 3"),
      delegate([write("c.txt", "helped\n")]),
      say("Finished."),
    ]);
    expect(["a.txt", "b.txt", "c.txt"].map(project.read)).toEqual(["one\n2 and\nthree\n", "new\n", "helped\n"]);
    expect(turn.told[2]).toMatch(/Exit code 3\s+\d+\.\d+\.\d+/);
    expect(turn.holds).toEqual([]);
    expect((await session.turn("More.", [read("c.txt")])).told[0]).toContain("helped");
  });
});
