import { objectOf } from "../../../core/data.ts";

/** A POM as data. A plugin stands under its artifact id, and a limit under its counter. */
export function parseXml(text: string): unknown {
  const { XMLParser } = require("fast-xml-parser") as typeof import("fast-xml-parser");
  try {
    const data: unknown = new XMLParser({ parseTagValue: false, processEntities: false }).parse(text, true);
    return named(data, objectOf(objectOf(objectOf(data).project).properties));
  } catch {
    return undefined;
  }
}

function named(data: unknown, properties: Readonly<Record<string, unknown>>): unknown {
  if (typeof data === "string")
    return data.replace(/\$\{([^}]+)\}/g, (whole, name: string) => String(properties[name] ?? whole));
  if (Array.isArray(data)) return data.map((item) => named(item, properties));
  const fields = objectOf(data);
  // A profile counts only if it is on without being asked for.
  if (fields.profile) {
    const active = [fields.profile]
      .flat()
      .filter((profile) => objectOf(objectOf(profile).activation).activeByDefault === "true");
    return named(active, properties);
  }
  const inner = Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, named(value, properties)]));
  const name = fields.artifactId ?? fields.counter;
  return typeof name === "string" && !("modelVersion" in fields) ? { [name]: inner } : inner;
}
