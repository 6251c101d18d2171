import type { Dialect } from "../../test-model/dialect.ts";
import { call, type Expr, lit, name } from "../../test-model/ir.ts";
import { gomonkey } from "./frameworks/gomonkey.ts";
import { is } from "./frameworks/is.ts";
import { testify } from "./frameworks/testify.ts";
import { testing } from "./frameworks/testing.ts";
import { lowerGo } from "./lower.ts";

const PLATFORM_SUFFIX =
  /_(windows|darwin|linux|freebsd|plan9|js|wasm|arm64|arm|386|amd64|s390x|solaris|android|ios)_test\.go$/;

export const goTests: Dialect = {
  lower: lowerGo,
  frameworks: [is, testify, testing, gomonkey],
  fileMarks: (path, text): Expr[] => {
    const header = text.slice(0, Math.max(0, text.search(/^package /m)));
    const tags = /^\/\/(?:go:build| ?\+build) +(.*\S)/m.exec(header)?.[1] ?? PLATFORM_SUFFIX.exec(path)?.[1];
    return tags ? [call(name("cfg"), [lit(tags)])] : [];
  },
  failureTypes: /^(?!)/,
  isTyped: true,
};
