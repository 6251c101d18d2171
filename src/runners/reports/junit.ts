import { XMLParser } from "fast-xml-parser";
import type { Report, ReportedTest } from "../results.ts";

type Element = Record<string, unknown>;

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const MAX_DEPTH = 50;

/** JUnit XML, as pytest, Maven, Gradle and most other runners can write it. Undefined for anything else. */
export function readJunit(text: string): Report | undefined {
  const root = parse(text);
  if (!root || !("testsuites" in root || "testsuite" in root)) return undefined;
  const isPytest = /<testsuite [^>]{0,200}name="pytest"/.test(text.slice(0, 1000));
  const tests = casesIn(root, 0).map((element) => (isPytest ? fromPytest(testOf(element)) : testOf(element)));
  return { runner: isPytest ? "pytest" : "junit", tests };
}

function parse(text: string): Element | undefined {
  // Entities are decoded here, so that a document cannot define its own.
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    parseTagValue: false,
    processEntities: false,
    stopNodes: ["*.system-out", "*.system-err"],
  });
  try {
    return parser.parse(text);
  } catch {
    return undefined;
  }
}

function casesIn(element: Element, depth: number): Element[] {
  if (depth > MAX_DEPTH) return [];
  const groups = [...childrenOf(element, "testsuites"), ...childrenOf(element, "testsuite")];
  const own = childrenOf(element, "testcase").map((child) => ({ "@file": element["@file"], ...child }));
  return [...own, ...groups.flatMap((group) => casesIn(group, depth + 1))];
}

function testOf(element: Element): ReportedTest {
  const faults = [...childrenOf(element, "failure"), ...childrenOf(element, "error")];
  const messages = faults.map((fault) => {
    const [summary, body] = [textOf(fault["@message"]), textOf(fault["#text"])];
    return body.includes(summary.split("\n")[0] ?? "") ? body : `${summary}\n${body}`.trim();
  });
  // node:test marks a to-do that failed as both.
  const isSkipped = childrenOf(element, "skipped").some((mark) => faults.length === 0 || mark["@type"] === "todo");
  const className = textOf(element["@classname"]);
  return {
    title: textOf(element["@name"]),
    suites: className ? [className] : [],
    file: textOf(element["@file"]) || (/\/.*\.\w+$/.test(className) ? className : undefined),
    status: isSkipped ? "skipped" : faults.length > 0 ? "failed" : "passed",
    message: messages.join("\n") || undefined,
  };
}

/** pytest's class name is the module and then the classes. A module that did not load has none. */
function fromPytest(test: ReportedTest): ReportedTest {
  const steps = (test.suites[0] ?? test.title).split(".");
  const firstClass = steps.findIndex(
    (step, at) => /^[A-Z]/.test(step) && steps.slice(at).every((rest) => /^[A-Z]/.test(rest)),
  );
  const suites = firstClass > 0 ? steps.splice(firstClass) : [];
  const module = `${steps.join("/")}.py`;
  // The file that pytest names is where the function stands, which for an inherited test is another module.
  const file =
    test.file?.replace(/\.py$/, "").replace(/[\\/]/g, ".") === steps.join(".") || !test.file?.endsWith(".py")
      ? (test.file ?? module)
      : module;
  return test.suites.length === 0 ? { ...test, title: file, file, isWholeFile: true } : { ...test, suites, file };
}

function childrenOf(element: Element, name: string): Element[] {
  if (!Object.hasOwn(element, name)) return [];
  return [element[name]]
    .flat()
    .map((child) => (typeof child === "object" && child ? (child as Element) : { "#text": child }));
}

function textOf(value: unknown): string {
  if (typeof value !== "string") return "";
  return value.replace(
    /&(?:#(x[\da-f]{1,5}|\d{1,6})|(lt|gt|amp|quot|apos));/gi,
    (entity, code?: string, name?: string) =>
      code ? String.fromCodePoint(Number(code.replace(/^x/i, "0x"))) : (ENTITIES[name ?? ""] ?? entity),
  );
}
