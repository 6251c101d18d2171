import type { Config } from "../core/config/schema.ts";
import { isForeign, isTestPath } from "../core/file-roles.ts";
import { matchesAny } from "../core/globs.ts";
import { once } from "../core/lazy.ts";
import type { Tree } from "../core/tree.ts";
import { type Declaration, fingerprintOf, outlineOf } from "../languages/outline.ts";
import { parseSource, type SyntaxNode } from "../languages/parse.ts";
import { languageOf } from "../languages/registry.ts";
import { MAX_NEEDLES } from "./nodes.ts";
import { sidsTaggedIn } from "./tag-lines.ts";

/** The code under one `@spec` tag. */
export interface TaggedCode {
  readonly sid: string;
  readonly path: string;
  /** The line of the tag. */
  readonly line: number;
  /** The declaration's name, or the start of a statement that declares nothing. */
  readonly name: string;
  /** The line on which `text` starts. */
  readonly textLine: number;
  /** Its code as written, which is cheaper to compare. */
  text(): string;
  /** Its code without comments or spacing. */
  fingerprint(): string;
}

interface Tag {
  readonly sid: string;
  readonly line: number;
}

/** The rules' code in a source file. A tag on a test says that the test carries the sid, and is left out. */
export function taggedCodeIn(tree: Tree, path: string): TaggedCode[] {
  const text = isTestPath(path) ? undefined : tree.read(path);
  const outline = text?.includes("@spec") ? outlineOf(path, text) : undefined;
  if (!text || !outline) return [];
  const lines = text.split("\n");
  const tags = lines.flatMap((line, index) => sidsTaggedIn(line).map((sid): Tag => ({ sid, line: index + 1 })));
  const inlineTests = languageOf(path) === "rust" ? outline.declarations.filter((it) => isRustTest(it, lines)) : [];
  return tags.flatMap((tag): TaggedCode[] => {
    const declaration = declarationUnder(tag, outline.declarations, lines);
    const at = declaration?.line ?? tag.line;
    if (inlineTests.some(({ line, endLine }) => line <= at && at <= endLine)) return [];
    const node = declaration?.node ?? statementUnder(tag, path, text);
    if (!node) return [];
    return [
      {
        ...tag,
        path,
        name: declaration?.qualifiedName ?? /.{0,60}/.exec(node.text())?.[0] ?? "",
        textLine: declaration?.line ?? node.range().start.line + 1,
        text: once(() =>
          declaration ? lines.slice(declaration.line - 1, declaration.endLine).join("\n") : node.text(),
        ),
        fingerprint: once(() => (declaration ? attributesOf(declaration, lines) : "") + fingerprintOf(node)),
      },
    ];
  });
}

/** The project's own tagged code among the files that hold one of `needles`. */
export function findTaggedCode(tree: Tree, config: Config, needles: readonly string[]): TaggedCode[] {
  return filesWithTags(tree, config, needles).flatMap((path) => taggedCodeIn(tree, path));
}

/** The project's own source files that may hold a tag with one of `needles`. */
export function filesWithTags(tree: Tree, config: Config, needles: readonly string[]): string[] {
  const paths = needles.length > 0 ? tree.search(needles.length > MAX_NEEDLES ? ["@spec"] : needles) : [];
  return paths.filter((path) => !isForeign(path, tree.read(path)) && !matchesAny(path, config.ignore)).sort();
}

/** The declaration whose comment or docstring holds the tag; the innermost, where a class and its method both do. */
function declarationUnder(tag: Tag, declarations: readonly Declaration[], lines: string[]): Declaration | undefined {
  const tagLine = lines[tag.line - 1]?.trim() ?? "";
  const holders = declarations.filter(
    ({ commentLine, endLine, comment }) => commentLine <= tag.line && tag.line <= endLine && comment.includes(tagLine),
  );
  // Several declarations can start on one line, and the outermost of them owns the comment.
  return holders.find(({ commentLine }) => commentLine === holders.at(-1)?.commentLine);
}

function isRustTest({ line, node }: Declaration, lines: string[]): boolean {
  return /#\[(?:cfg\((?:all\()?test\b|[\w:]*test\b|test_case\b)/.test(
    lines.slice(line - 1, node.range().start.line + 1).join(""),
  );
}

/** Attributes and decorators that the grammar puts beside the declaration rather than in it. */
function attributesOf({ line, node }: Declaration, lines: string[]): string {
  const above = lines.slice(line - 1, node.range().start.line);
  return above.map((text) => text.replace(/^\s*(?:\/[/*]|\*).*|\s+/g, "")).join("");
}

/** For a tag that is set off by a blank line, or stands at a route, a branch or another statement. */
function statementUnder(tag: Tag, path: string, text: string): SyntaxNode | undefined {
  const language = languageOf(path);
  const kinds = language === "rust" || language === "java" ? ["line_comment", "block_comment"] : ["comment"];
  const comment = parseSource(path, text)
    ?.findAll({ rule: { any: kinds.map((kind) => ({ kind })), regex: "@spec" } })
    .findLast((node) => node.range().start.line < tag.line && tag.line - 1 <= node.range().end.line);
  if (!comment) return undefined;
  const before = comment.prev();
  if (before?.isNamed() && before.range().end.line === tag.line - 1 && !isAside(before)) return before;
  return comment.nextAll().find((node) => node.isNamed() && !isAside(node));
}

function isAside(node: SyntaxNode): boolean {
  return /comment$|^attribute_item$|^decorator$/.test(String(node.kind()));
}
