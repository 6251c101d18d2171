import { expect, it } from "vitest";
import { applyReplace } from "../../../src/clients/gemini/replace.ts";

it.each([
  ["an exact match, literally", "a = 1\n", "1", "$& 2", "a = $& 2\n"],
  ["CRLF line ends", "a\r\nb\r\nc\r\n", "a\nb", "x\ny", "x\r\ny\r\nc\r\n"],
  ["the final newline", "a\nb\n", "b\n", "c", "a\nc\n"],
  ["the lack of a final newline", "a\nb", "b", "c\n", "a\nc"],
  ["lines that differ in indentation", "f {\n    a\n    b\n}\n", "a\nb", "if x\n  y", "f {\n    if x\n      y\n}\n"],
  ["a deletion of such lines", "f {\n    a\n    b\n}\n", "a\nb", "", "f {\n}\n"],
  [
    "other spacing around brackets",
    "  it( 'a', () => {\n",
    "it('a', ()=>{",
    "it.skip('a', () => {",
    "  it.skip('a', () => {\n",
  ],
  ["a new file", undefined, "", "new", "new"],
  ["two matches", "a\na\n", "a", "b", undefined],
  ["no match", "a\n", "z", "b", undefined],
  ["an empty old string in a file that exists", "a\n", "", "b", undefined],
])("follows Gemini's replace tool on %s", (_, text, oldString, newString, expected) => {
  expect(applyReplace(text, { oldString, newString, allowsMany: false })).toBe(expected);
});

it("replaces every match where the call allows several", () => {
  expect(applyReplace("a\na\n", { oldString: "a", newString: "b", allowsMany: true })).toBe("b\nb\n");
});
