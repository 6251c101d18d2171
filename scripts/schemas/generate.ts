import * as z from "zod/mini";
import { configSchema } from "../../src/core/config/schema.ts";
import { SID_SOURCE } from "../../src/spec/sid.ts";
import { contractSchema } from "../../src/workflow/contract/schema.ts";
import { unitsSchema } from "../../src/workflow/partition/units.ts";
import { CONFIG, CONTRACT, NODE, UNITS } from "./descriptions.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const sid = z.string().check(z.regex(new RegExp(`^${SID_SOURCE}$`)));
const sids = z.optional(z.union([z.string(), z.array(sid)]));

/** The hooks read front matter without zod, for speed. A test keeps this in step with that reader. */
export const nodeSchema = z.looseObject({
  sid,
  kind: z._default(z.string(), "rule"),
  owner: z.optional(z.string().check(z.regex(/\S@\S/))),
  status: z._default(z.enum(["checked", "unchecked"]), "unchecked"),
  title: z.optional(z.string()),
  links: sids,
  refs: sids,
});

const FILES: Record<string, [z.ZodMiniType, Record<string, string>]> = {
  "config.schema.json": [configSchema, CONFIG],
  "contract.schema.json": [contractSchema, CONTRACT],
  "units.schema.json": [unitsSchema, UNITS],
  "node.schema.json": [nodeSchema, NODE],
};

/** The text of each file in schemas/. Throws for a key with no description, and for a description with no key. */
export function generateSchemas(): Record<string, string> {
  const files = Object.entries(FILES).map(([name, [schema, descriptions]]) => {
    const json = z.toJSONSchema(schema, { io: "input", target: "draft-7" }) as JsonSchema;
    const keys = keysOf(json, "");
    const paths = keys.map(([path]) => path);
    const unmatched = [
      ...paths.filter((path) => !descriptions[path]),
      ...Object.keys(descriptions).filter((path) => !paths.includes(path)),
    ];
    if (unmatched.length > 0) {
      throw new Error(`${name}: bring scripts/schemas/descriptions.ts in step for ${unmatched.join(", ")}.`);
    }
    for (const [path, key] of keys) key.description = descriptions[path];
    // VS Code reads these two, and then accepts what truegreen accepts.
    const leniency = schema === nodeSchema ? {} : { allowComments: true, allowTrailingCommas: true };
    return [name, `${JSON.stringify({ ...json, ...leniency }, null, 2)}\n`];
  });
  return Object.fromEntries(files);
}

function keysOf(schema: JsonSchema, path: string): [string, JsonSchema][] {
  const below = (inner: JsonSchema): [string, JsonSchema][] => [
    ...Object.entries(inner.properties ?? {}).flatMap(([key, value]) =>
      keysOf(value as JsonSchema, path ? `${path}.${key}` : key),
    ),
    ...[...(inner.anyOf ?? []), ...(inner.items ? [inner.items as JsonSchema] : [])].flatMap(below),
  ];
  return [[path, schema], ...below(schema)];
}
