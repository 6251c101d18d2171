import type { Dialect } from "../../test-model/dialect.ts";
import { ava } from "./frameworks/ava.ts";
import { chai } from "./frameworks/chai.ts";
import { jest } from "./frameworks/jest.ts";
import { node } from "./frameworks/node.ts";
import { playwright } from "./frameworks/playwright.ts";
import { supertest } from "./frameworks/supertest.ts";
import { testingLibrary } from "./frameworks/testing-library.ts";
import { lowerJavaScript } from "./lower.ts";

export const javascriptTests: Dialect = {
  lower: lowerJavaScript,
  frameworks: [jest, chai, node, ava, playwright, testingLibrary, supertest],
  failureTypes: /^$/,
  hasPromises: true,
};
