// Apart from the schema, which takes milliseconds to set up and which the usual hook does without.
export const CONFIG_FILE = "truegreen.json";
