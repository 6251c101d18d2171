export function goFlagsOf(env: NodeJS.ProcessEnv): string | undefined {
  return env.GOFLAGS;
}
