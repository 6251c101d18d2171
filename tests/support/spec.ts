import { createProject } from "./project.ts";

export const SID = "s-83ev4wwesbwnhnp";
export const OTHER = "s-k7m2qxw9rtbc4fh";
export const NODE = "specs/refund.md";
export const LOG = "specs/confirmations.jsonl";
export const WORDING = "# Refunds never exceed the amount paid\n\nA customer may ask within 30 days of the purchase.";

export function node({ sid = SID, owner = "owner@example.com", status = "unchecked", wording = WORDING } = {}) {
  return `---\nsid: ${sid}\nkind: rule\nowner: ${owner}\nstatus: ${status}\n---\n${wording}\n`;
}

/** A repository whose one node its owner has confirmed and committed. */
export function confirmedProject(files = {}) {
  const project = createProject({ [NODE]: node(), ...files });
  project.run(["spec", "confirm", SID]);
  project.commit("Confirm");
  return {
    ...project,
    replace: (path, old, replacement) => project.write({ [path]: project.read(path).replace(old, replacement) }),
    records: () =>
      project
        .read(LOG)
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    kinds: (...flags) =>
      project
        .run(["check", "--json", ...flags])
        .json()
        .findings.map(({ kind }) => kind),
  };
}
