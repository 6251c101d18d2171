/** truegreen's folder in the user's cache. Never the temp folder, where a sandboxed agent can write. */
export function userCacheFolder(): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const cache = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
  return cache ? `${cache}/truegreen` : undefined;
}
