import { markdownCode, markdownText } from "../../core/markdown.ts";
import { isNotable, type Receipt, type ReceiptItem } from "../../core/receipt.ts";
import { headlineOf, measuredFacts } from "./headline.ts";
import { differenceOf, placeOf, remarkOf, subjectOf, WORDING } from "./wording.ts";

/** Room for the headings, the folded section and the count of what is left out. */
const FRAME_LENGTH = 200;

/** The whole receipt for a pull request. Past `maxLength` characters, the least important items are only counted. */
export function receiptMarkdown(receipt: Receipt, { maxLength = Number.POSITIVE_INFINITY } = {}): string {
  const facts = receipt.head === "GREEN" ? "" : measuredFacts(receipt.counts).join(" ");
  const opening = [`### truegreen: ${receipt.head}`, markdownText(headlineOf(receipt), 1000), facts].filter(Boolean);
  let room = maxLength - opening.join("\n\n").length - FRAME_LENGTH;
  const kept: [notable: string[], background: string[]] = [[], []];
  for (const item of receipt.items) {
    const line = itemLine(item);
    room -= line.length + 1;
    if (room < 0) break;
    kept[isNotable(item) ? 0 : 1].push(line);
  }
  const [notable, background] = kept;
  const rest = receipt.items.length - notable.length - background.length;
  return [
    ...opening,
    notable.join("\n"),
    background.length > 0 &&
      `<details><summary>New tests and notes</summary>\n\n${background.join("\n")}\n\n</details>`,
    rest > 0 && `And ${rest} more.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function itemLine(item: ReceiptItem): string {
  const quoted = [placeOf(item), subjectOf(item), differenceOf(item, 200)].flatMap((text) =>
    text ? markdownCode(text, 420) : [],
  );
  const remark = markdownText(remarkOf(item, 400), 500);
  return [`- **${WORDING[item.kind].label}**`, ...quoted, remark].filter(Boolean).join(" ");
}
