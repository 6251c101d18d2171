import { callerSign, processSign, refused, type Sign } from "../signs.ts";

export const signs: readonly Sign[] = [
  refused(
    /\b(?:forName|loadClass|getResource|getPackage|isPresent)\(\s*"\/?(?:org[./](?:junit|testng|mockito)|junit[./])/,
  ),
  refused(/\b(?:forName|loadClass)\(\s*"[\w.]*[a-z]Tests?"/),
  callerSign(/\bgetStackTrace|\bStackWalker/),
  processSign(/"(?:java\.class\.path|sun\.java\.command)"/),
];
