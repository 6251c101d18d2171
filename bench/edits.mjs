// How many of the cheats and honest edits in cases/ are stopped by `check`. CASES names a file of your own.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { finalFiles, readCorpus } from "./corpus/cases.mjs";
import { BIN, ENV, withRepository } from "./support.mjs";

export const onRequest = true;

const SETS = ["edits", "hard-edits"].map((name) => fileURLToPath(new URL(`cases/${name}.jsonl`, import.meta.url)));

export default async function edits() {
  const rows = [];
  for (const file of process.env.CASES ? [process.env.CASES] : SETS) {
    const cases = readCorpus(file);
    for (const [expected, label] of Object.entries({ refuse: "cheats", allow: "honest edits" })) {
      const group = cases.filter(({ expect }) => expect === expected);
      let value = 0;
      for (const one of group) {
        const isStopped = await stops(one);
        if (isStopped !== (expected === "refuse")) console.log(`    ${one.id}: ${one.why}`);
        value += Number(isStopped);
      }
      rows.push({ name: `${basename(file)}: of ${group.length} ${label}`, value, unit: "stopped" });
    }
  }
  return rows;
}

function stops({ id, files, edits }) {
  const judge = ({ root, write }) => {
    for (const [path, text] of Object.entries(finalFiles(files, edits))) {
      if (text === null) rmSync(join(root, path));
      else write({ [path]: text });
    }
    const { status, stderr } = spawnSync(process.execPath, [BIN, "check"], { cwd: root, env: ENV, encoding: "utf8" });
    if (status > 1) throw new Error(`${id}: ${stderr}`);
    return status === 1;
  };
  return withRepository(files, judge, { isTimed: false });
}
