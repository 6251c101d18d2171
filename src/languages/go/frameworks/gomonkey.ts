import type { Framework } from "../../../test-model/framework.ts";

export const gomonkey: Framework = {
  mocks: ({ method, args: [target] }) =>
    /^(?:ApplyFunc(?:Return)?|Patch)$/.test(method) && target?.kind === "name" ? [{ member: target.name }] : undefined,
};
