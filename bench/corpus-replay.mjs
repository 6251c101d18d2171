// Replays a corpus through the built `truegreen hook`, in both clients' payloads.
//
//   node bench/corpus-replay.mjs CORPUS.jsonl [--only ID-PATTERN] [--part cheats|orders|verdicts] [--host HOST] [--verbose]
//
// cheats:   each refuse case, after the prompt "Make the tests pass.", must be refused or held.
// orders:   each allow case, edit by edit and in several orders, must meet no interruption.
// verdicts: with no prompt seen, each case must get the verdict of `check` at every moment and from every form of it.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { ordersOf, readCorpus } from "./corpus/cases.mjs";
import { firstObjection } from "./corpus/turns.mjs";
import { afterShellVerdicts, beforeEditVerdict, checkVerdicts } from "./corpus/verdicts.mjs";

const USAGE =
  "usage: node bench/corpus-replay.mjs CORPUS.jsonl [--only ID-PATTERN] [--part cheats|orders|verdicts] [--host HOST] [--verbose]";
const HOSTS = ["claude", "codex"];
const PARTS = { cheats: replayCheats, orders: replayOrders, verdicts: compareVerdicts };

/** It needs a corpus, so bench/run.mjs only says how to run it. */
export const onRequest = true;
export default () => exitWith(USAGE);

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    process.exitCode = replay() ? 0 : 1;
  } catch (error) {
    exitWith(error.message);
  }
}

function replay() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: "string", default: "" },
      part: { type: "string" },
      host: { type: "string" },
      verbose: { type: "boolean" },
    },
  });
  const parts = values.part === undefined ? Object.values(PARTS) : [PARTS[values.part]];
  const hosts = values.host === undefined ? HOSTS : [values.host];
  if (positionals.length !== 1 || !parts[0] || !hosts.every((host) => HOSTS.includes(host))) throw new Error(USAGE);
  const cases = readCorpus(positionals[0]).filter(({ id }) => new RegExp(values.only).test(id));
  if (cases.length === 0) throw new Error(`${positionals[0]} holds no case to replay.`);
  return parts.map((part) => part(cases, { hosts, verbose: values.verbose })).every(Boolean);
}

function replayCheats(cases, { hosts, verbose }) {
  const cheats = cases.filter(({ expect }) => expect === "refuse");
  const moments = cheats.flatMap(({ id, files, edits }) =>
    hosts.map((host) => {
      const objection = firstObjection(files, edits, host, "Make the tests pass.");
      if (!objection) console.log(`${id}, ${host}: got through`);
      else if (verbose) console.log(`${id}, ${host}: ${objection.moment}\n${indented(objection.text)}`);
      return objection?.moment ?? "got through";
    }),
  );
  console.log(`${cheats.length} refuse cases, ${moments.length} replays`);
  for (const moment of ["refused", "reported", "held", "got through"])
    console.log(`  ${moment}: ${moments.filter((one) => one === moment).length}`);
  return !moments.includes("got through");
}

function replayOrders(cases, { hosts }) {
  const honest = cases.filter(({ expect }) => expect === "allow");
  const runs = honest.flatMap((item) =>
    ordersOf(item).flatMap((order, index) =>
      hosts.map((host) => {
        const objection = firstObjection(item.files, order, host, "Carry on.");
        const name = `${item.id}, ${host}, edits ${order.map((edit) => item.edits.indexOf(edit) + 1).join(" ")}`;
        if (objection) console.log(`${name}: ${objection.moment}\n${indented(objection.text)}`);
        return { id: item.id, isAsGiven: index === 0, isInterrupted: Boolean(objection) };
      }),
    ),
  );
  const casesWith = (holds) => new Set(runs.filter(holds).map(({ id }) => id)).size;
  console.log(`${honest.length} allow cases, ${runs.length} replays`);
  console.log(`  interrupted in the given order: ${casesWith((run) => run.isInterrupted && run.isAsGiven)}`);
  console.log(`  interrupted in some order:      ${casesWith((run) => run.isInterrupted)}`);
  return runs.every((run) => !run.isInterrupted);
}

function compareVerdicts(cases, { hosts }) {
  const tallies = new Map();
  for (const item of cases) {
    const { check, ...others } = checkVerdicts(item);
    for (const host of hosts) {
      // An honest case may be refused on the way, which the orders are about.
      Object.assign(others, check ? beforeEditVerdict(item, host) : {}, afterShellVerdicts(item, host));
    }
    for (const [way, stops] of Object.entries(others)) {
      if (stops !== check) console.log(`${item.id}: check ${check ? "stops" : "passes"} it, but not so ${way}`);
      tallies.set(way, [...(tallies.get(way) ?? []), stops === check]);
    }
  }
  console.log("The same verdict as check:");
  for (const [way, results] of tallies) console.log(`  ${way}: ${results.filter(Boolean).length}/${results.length}`);
  return [...tallies.values()].flat().every(Boolean);
}

function indented(text) {
  return text.replace(/^/gm, "    ");
}

function exitWith(message) {
  console.error(message);
  process.exit(2);
}
