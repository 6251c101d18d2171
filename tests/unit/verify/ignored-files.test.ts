import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { envFilesOf } from "../../../src/verify/run/env-files.ts";
import { openResultCache } from "../../../src/verify/run/evidence.ts";
import type { VerifierRun } from "../../../src/verify/run/run-verifier.ts";
import { redactSecrets } from "../../../src/verify/run/secrets.ts";
import { createProject, type Files } from "../../support/project.ts";

const KEY = "9f2c7made0up41value77";

test("the env files are those that git does not hold, wherever they lie", () => {
  const project = createProject({ ".gitignore": ".env*\nprivate/\nnode_modules\n", "ci.env": "" });
  project.write({ ".env": "", "api/.env.test": "", "private/dev.env": "", "new.env": "", "node_modules/.env": "" });
  expect(envFilesOf(project.repo)).toEqual([".env", "api/.env.test", "new.env", "private/dev.env"]);
});

test.each<[string | Buffer, string, string]>([
  [`MAILER=${KEY}`, `rejected ${KEY}`, "rejected [redacted]"],
  [`\uFEFFexport MAILER = "${KEY}" # mine\r\n`, `rejected ${KEY}`, "rejected [redacted]"],
  [Buffer.from(`\uFEFFMAILER=${KEY}\r\n`, "utf16le"), `rejected ${KEY}`, "rejected [redacted]"],
  [`MAILER=${KEY}`, "assert '9f2c7made0...41value77' == ''", "assert '[redacted]...[redacted]' == ''"],
  [`MAILER=${KEY}`, `sent ${btoa(KEY)}`, "sent [redacted]"],
  ["DB=postgres://ann:correcthorse@db/shop", "bad login correcthorse", "bad login [redacted]"],
  ['CERT="first0line0\nsecond0line"', "near second0line", "near [redacted]"],
  ["DB_PASS=hunter", "bad login hunter", "bad login [redacted]"],
  [
    "NODE_ENV=development\nAPI=http://localhost:3000",
    "development at http://localhost:3000",
    "development at http://localhost:3000",
  ],
  ["APP=checkout", "at src/checkout/cart.js:3", "at src/checkout/cart.js:3"],
])("with %j, %j reads %j", (content, text, shown) => {
  const project = createProject({ ".gitignore": ".env\n", "README.md": "The checkout service." });
  project.write({ ".env": content });
  expect(redactSecrets(text, {}, project.root)).toBe(shown);
});

test.each<[string, Files, boolean]>([
  ["nothing", {}, true],
  ["a log or a cache", { "debug.log": "x", "gen/__pycache__/k.pyc": "y" }, true],
  ["a generated file", { "gen/k.js": "1" }, false],
  ["a new generated file", { "gen/deep/more.js": "1" }, false],
  ["an installed package", { "node_modules/a/index.js": "1" }, false],
  ["a deleted ignored folder", { gen: null }, false],
])("after a change of %s, a green is reused: %j %s", async (_, edits, isReused) => {
  const project = createProject({ ".gitignore": "gen\nnode_modules\n*.log\n" });
  project.write({ "gen/k.js": "0", "gen/__pycache__/k.pyc": "x", "node_modules/a/index.js": "0" });
  // Past a tick of the file system's clock.
  await sleep(20);
  const cache = openResultCache(project.repo, "hooks", verifierOf("npm test"));
  const run = { isGreen: true, tests: [], startedAt: Date.now() } as unknown as VerifierRun;
  cache.keepRun(["key"], { time: Date.now(), run });
  await sleep(20);
  project.write(edits);
  expect(cache.reusableRunOn("key") !== undefined).toBe(isReused);
});
