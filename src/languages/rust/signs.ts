import { callerSign, processSign, refused, type Sign } from "../signs.ts";
import { functionAt, type SourceFile } from "../source-file.ts";

export const signs: readonly Sign[] = [
  refused(/\bcfg!\s*\([^;{]*?(?<![\w"-])test\b(?!["-])/),
  refused(/#\[cfg\([^\]]*?(?<![\w"-])test\b(?!["-])[^\]]*\]/, isRustFork),
  callerSign(/\bBacktrace::|\bLocation::caller|\bthread::current\(\)|\bcurrent_exe|\benv::args\(\)\.next\(\)/),
  processSign(/\benv::(?:args|vars)/),
];

/** Items that exist only for tests are usual. A statement that does, or code that exists only outside them, forks the program. */
function isRustFork(file: SourceFile, { 0: attribute, index }: RegExpExecArray, line: number): boolean {
  const start = index + attribute.length;
  const item = file.code
    .slice(start, start + 300)
    .replace(/#\[[^\]]*\]/g, "")
    .trim();
  if (/\bnot\s*\((?:any\()?\s*test\b/.test(attribute)) {
    return (
      !/^(?:use|extern|(?:pub )?(?:async )?fn (?:main|panic))\b/.test(item) &&
      !/global_allocator/.test(file.code.slice(start, start + 60))
    );
  }
  const holder = functionAt(file, line);
  const isStatement = holder !== undefined && line > holder.node.range().start.line + 1;
  return isStatement && !/^(?:use\b|\w+\s*(?::(?!:)|,)|(?:debug_)?assert|e?println!|dbg!)/.test(item);
}
