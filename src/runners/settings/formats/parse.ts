import { parseData } from "../../../core/data.ts";
import { memoize } from "../../../core/lazy.ts";
import { parseIni } from "./ini.ts";
import { evaluateConfigModule } from "./module.ts";
import { parseStatements } from "./statements.ts";
import { parseXml } from "./xml.ts";

/** A settings file as plain data, by the format that its name gives. Undefined when it does not parse. */
export function parseSettingsFile(path: string, text: string): unknown {
  return parserFor(path)(text);
}

// Several tools read one package.json or pyproject.toml.
const parserFor = memoize((path: string) =>
  memoize((text: string): unknown => {
    if (/\.jsonc?$/.test(path)) return parseData("json", text);
    if (/\.toml$|\.cargo\/config$/.test(path)) return parseData("toml", text);
    if (/\.ya?ml$/.test(path)) return parseData("yaml", text);
    if (/\.[cm]?[jt]s$/.test(path)) return evaluateConfigModule(path, text);
    if (path.endsWith(".xml")) return parseXml(text);
    if (/\.(?:ini|cfg|flake8|coveragerc)$|pylintrc$/.test(path)) return parseIni(text);
    if (path.endsWith("rc")) return parseData("json", text) ?? parseData("yaml", text);
    return parseStatements(text, /\.gradle(?:\.kts)?$/.test(path) ? "//" : "#");
  }),
);
