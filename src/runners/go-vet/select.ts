import { packageOf } from "../go/select.ts";
import type { Selector } from "../narrowing/selector.ts";

/** It checks whole packages. */
export const selector: Selector = {
  commands: /^/,
  takes: /\.go$/,
  select: (request) => ({
    flags: [],
    operands: [...new Set(request.files.flatMap((file) => packageOf(file, request) ?? []))],
  }),
};
