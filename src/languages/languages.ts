export { type Language, languageOf } from "./registry.ts";
