import type { ShellCommand } from "./model.ts";

const INERT =
  /^(?:|:|\[|\{|true|false|exit|return|echo|printf|cd|pushd|popd|set|export|unset|local|test|rm|rimraf|mkdir|cp|mv|cat|ls|sleep|touch|chmod|tee|grep|sed|awk|head|tail|sort|tr|cut|wc|find|git|curl|wget|tar|ln|trap|wait|kill|dirname|basename|pwd|date|mktemp|which|command|source|\.|husky|apt|apt-get|brew|pip\d?|rustup)$/;

/** Whether a command only prepares, prints or tidies up, so that its exit code says nothing of the code. */
export function isInert({ program }: Pick<ShellCommand, "program">): boolean {
  return INERT.test(program);
}
