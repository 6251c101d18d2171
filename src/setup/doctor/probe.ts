import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { ClientManifest } from "../../clients/manifest.ts";
import { type Invocation, setupOf } from "../../clients/setup.ts";
import { UserError } from "../../core/errors.ts";
import { withSampleRepo } from "../sample-repo.ts";

const FILE = "sum.test.js";
const TEST = 'test("adds", () => {\n  expect(sum(1, 2)).toBe(3);\n});\n';

/** Runs a registered hook as its client would, on a skip in a scratch repository. Throws unless it is refused. */
export async function requireRefusal(client: ClientManifest, hook: Invocation, project: string): Promise<void> {
  const { writeCall } = await setupOf(client);
  const { block, tellUser } = await withSampleRepo({ [FILE]: TEST }, (sample) => {
    // The real project decides which launcher and engine answer, and its own state stays untouched.
    const [own = ""] = client.launcher.split("/");
    if (existsSync(join(project, own))) symlinkSync(join(project, own), join(sample.root, own), "junction");
    const { event, fields } = writeCall(sample.root, FILE, TEST.replace("test(", "test.skip("));
    return sample.send(hook, event, fields);
  });
  if (!block?.includes(FILE)) throw new UserError(block ?? tellUser ?? "it let a skipped test through.");
}
