import { lineAt, shellQuote } from "../../core/text.ts";
import type { CommandSource, EntryPoint, Step } from "../../shell/scripts/entry-point.ts";
import type { LooseningTable } from "../settings/tool.ts";

/** The commands that a noxfile's sessions run, as far as their words are written out. */
const noxfile: CommandSource = {
  name: /(?:^|\/)noxfile\.py$/,
  read: (text): EntryPoint[] => {
    const calls = text.matchAll(/^[^#\n]*?\bsession\.run\(((?:"[^"\n]*"|'[^'\n]*'|[^()"']|\([^()]*\))*)\)/gm);
    const steps = [...calls].map(({ 1: list = "", index }): Step => {
      const words = list
        .replace(/\b\w+=(?![^"']*["']\s*(?:,|$)).*/s, "")
        .matchAll(/"([^"]*)"|'([^']*)'|(?<![*.\w])[\w.]+/g);
      const [by] = /\bsuccess_codes=\W*0\s*,\s*1\b.*|\bsuccess_codes=range.*/.exec(list) ?? [];
      return {
        script: [...words]
          .map(([, double, single = double]) => (single === undefined ? "${ARGUMENT}" : shellQuote(single)))
          .join(" "),
        line: lineAt(text, index),
        enforcement: by ? { is: "ignored", by } : undefined,
      };
    });
    return [{ name: "sessions", title: "the noxfile", isCheck: true, steps }];
  },
};

export const table: LooseningTable = { commands: noxfile, rules: [] };
