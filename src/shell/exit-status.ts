import { forEachChild, type SyntaxNode } from "unbash";

const FAILING_PROGRAM = /^(?:false|die|fail|fatal|abort|error|err|bail|kill)$/;

/** Whether code that runs after a failure passes it on: by exiting non-zero, or by keeping a status for later. */
export function passesFailureOn(node: SyntaxNode): boolean {
  if (node.type === "Command") {
    const name = node.name?.value;
    if (name === "exit" || name === "return") return node.args[0]?.text !== "0";
    if (name === undefined || name === "local") return /=["']?(?:\$|[1-9(]|true)/.test(assignmentsOf(node));
    return FAILING_PROGRAM.test(name);
  }
  if (node.type === "ArithmeticCommand") return true;
  let isPassedOn = false;
  forEachChild(node, (child) => {
    isPassedOn ||= passesFailureOn(child);
  });
  return isPassedOn;
}

/** The status of a command or condition that can end only one way, such as `true` or `[ 1 = 0 ]`. */
export function constantStatus(source: string): "success" | "failure" | undefined {
  const text = source.trim().replace(/;$/, "");
  if (/^(?:true|:|echo(?: [^;|&\n]*)?)$/.test(text)) return "success";
  if (text === "false") return "failure";
  const [, left, right] = /^\[\[? +"?(\w+)"? +(?:==?|-eq) +"?(\w+)"? +\]\]?$/.exec(text) ?? [];
  if (left === undefined) return undefined;
  return left === right ? "success" : "failure";
}

function assignmentsOf(command: Extract<SyntaxNode, { type: "Command" }>): string {
  return [...command.prefix, ...command.args].map((part) => (part.type === "Assignment" ? part.text : "")).join(" ");
}
