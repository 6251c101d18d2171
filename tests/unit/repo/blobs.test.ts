import { rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { stashMark } from "../../../src/repo/baseline/marks.ts";
import { withoutOtherSide } from "../../../src/repo/baseline/merging.ts";
import { readBlobs } from "../../../src/repo/blobs.ts";
import { stagedChange } from "../../../src/repo/changes.ts";
import { commitTree } from "../../../src/repo/trees.ts";
import { createProject, type Project } from "../../support/project.ts";
import { CONDA_BIN, hasToolchain } from "../../support/toolchains.ts";

const textsAtHead = (project: Project, paths: string[]) =>
  readBlobs(project.repo, "HEAD:", paths).map((bytes) => bytes?.toString());

function useNewGit(project: Project) {
  project.env.PATH = [CONDA_BIN, process.env.PATH].join(delimiter);
  vi.stubEnv("PATH", project.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
}

it("reads files as a checkout writes them, whatever their names", () => {
  const files = { "a.csv": "1\r\n2\r\n", " two words.csv": "3\r\n", "line\nend.txt": "4", "é.dat": "5\n", empty: "" };
  const project = createProject({ ".gitattributes": "*.csv text eol=crlf\n*.dat filter=b64\n" });
  project.git("config", "filter.b64.clean", "base64");
  project.git("config", "filter.b64.smudge", "base64 -d");
  project.write({ ...files, "folder/x": "" });
  project.commit();
  expect(project.git("show", "HEAD:é.dat")).toBe("NQo=");
  const paths = ["gone", "folder", ...Object.keys(files), "gone too"];
  expect(textsAtHead(project, paths)).toEqual([undefined, undefined, ...Object.values(files), undefined]);
});

it("reads the stored bytes where a required filter is not installed", () => {
  const project = createProject({ ".gitattributes": "*.dat filter=lost\n", "a.dat": "stored" });
  project.git("config", "filter.lost.smudge", "false");
  project.git("config", "filter.lost.required", "true");
  expect(textsAtHead(project, ["a.dat"])).toEqual(["stored"]);
});

it.skipIf(!hasToolchain("git-lfs"))(
  "reads an LFS file's content, and its pointer where that would take a download",
  () => {
    const [project, remote] = [createProject(), createProject()];
    useNewGit(project);
    project.git("lfs", "install", "--local");
    project.git("lfs", "track", "*.dat");
    project.write({ "a.dat": "content" });
    project.commit();
    project.git("remote", "add", "origin", `file://${remote.root}`);
    project.git("lfs", "push", "--all", "origin");
    expect(textsAtHead(project, ["a.dat"])).toEqual(["content"]);
    rmSync(join(project.repo.gitDir, "lfs/objects"), { recursive: true });
    expect(textsAtHead(project, ["a.dat"])).toEqual([expect.stringContaining("oid sha256:")]);
  },
);

it("gives each file its own content when it fetches neighbours along", () => {
  const paths = Array.from({ length: 40 }, (_, at) => `package${at % 20}/file${at}.go`);
  const project = createProject(Object.fromEntries(paths.map((path) => [path, path])));
  expect(paths.map(commitTree(project.repo, "HEAD").read)).toEqual(paths);
});

it.skipIf(!hasToolchain("new-git")).each(["files", "reftable"])("notices a stash with refs kept in %s", (format) => {
  const project = createProject({ "a.txt": "1" });
  useNewGit(project);
  if (format === "reftable") project.git("refs", "migrate", "--ref-format=reftable");
  const before = stashMark(project.repo);
  project.write({ "a.txt": "2" });
  project.git("stash");
  expect(stashMark(project.repo)).not.toBe(before);
  project.git("stash", "pop");
  expect(stashMark(project.repo)).toBe(before);
});

it("leaves out of a merge's staged change what the other side did, but not what the resolution drops of it", () => {
  const project = createProject({ both: "1\n", theirs: "1\n" });
  project.git("switch", "-qc", "side");
  project.write({ both: "theirs\n", theirs: null, added: "1\n", dropped: "1\n" });
  project.commit();
  project.git("switch", "-q", "main");
  project.write({ both: "ours\n" });
  project.commit();
  expect(() => project.git("merge", "side")).toThrow();
  project.write({ both: "merged\n", dropped: null });
  project.git("add", "-A");
  const { change, merges } = withoutOtherSide(project.repo, stagedChange(project.repo));
  expect([change.paths, merges.map(({ paths }) => paths)]).toEqual([["both", "dropped"], [["both"]]]);
});
