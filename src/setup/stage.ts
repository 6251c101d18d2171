import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { description } from "../../package.json";
import type { ClientManifest } from "../clients/manifest.ts";
import { CLIENTS } from "../clients/registry.ts";
import { MARKETPLACE, MARKETPLACE_FILE } from "../clients/setup.ts";
import { enginePath } from "../core/own-command.ts";
import { packageRoot } from "../core/package-root.ts";
import { writeAtomic } from "../repo/files.ts";

/** The user's local marketplace, which holds the plugin. */
export function marketplaceFolder(): string {
  const chosen = process.platform === "win32" ? process.env.LOCALAPPDATA : process.env.XDG_DATA_HOME;
  return join(chosen && isAbsolute(chosen) ? chosen : join(homedir(), ".local", "share"), "truegreen", "marketplace");
}

/** Brings the marketplace up to this package, file by file, because a running client reads it in place. */
export function stageMarketplace(): string {
  const folder = marketplaceFolder();
  const plugins = [{ name: "truegreen", description, source: "./plugin" }];
  const marketplace = { name: MARKETPLACE, description, owner: { name: "truegreen" }, plugins };
  const files = new Map<string, string | Buffer>([
    [join(MARKETPLACE_FILE), `${JSON.stringify(marketplace, null, 2)}\n`],
  ]);
  for (const client of CLIENTS) {
    files.set(join(client.plugin.folder, "hooks", "engine-path"), `${enginePath()}\n`);
    for (const [path, content] of pluginFiles(client)) files.set(join(client.plugin.folder, path), content);
  }
  for (const [path, content] of files) writeAtomic(join(folder, path), content);
  for (const path of filesAt(folder, ".")) if (!files.has(path)) rmSync(join(folder, path));
  return folder;
}

/** Whether `folder` holds the plugin of this package, rather than of an older or newer one. */
export function isCurrentPlugin(client: ClientManifest, folder: string): boolean {
  return pluginFiles(client).every(
    ([path, content]) => existsSync(join(folder, path)) && readFileSync(join(folder, path)).equals(content),
  );
}

/** The thin plugin. With a lockfile or a .git beside these, the clients would install packages or drop their trust. */
function pluginFiles({ plugin }: ClientManifest): [path: string, content: Buffer][] {
  const shared = ["hooks/launch.cjs", ...filesAt(packageRoot(), "skills")].map((path) => [path, path] as const);
  return [...shared, ...Object.entries(plugin.files)].map(([path, source]) => [
    path,
    readFileSync(join(packageRoot(), source)),
  ]);
}

function filesAt(root: string, path: string): string[] {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path)).flatMap((name) => filesAt(root, join(path, name)));
}
