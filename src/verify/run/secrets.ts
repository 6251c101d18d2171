const HIDDEN = "[redacted]";

const SECRET_NAME = "(?:secret|token|passw(?:or)?d|passphrase|api[_-]?key|access[_-]?key|private[_-]?key|credentials?)";
const SECRET_VARIABLE = new RegExp(`${SECRET_NAME}|_KEY$|_PASS$|_DSN$`, "i");

/** Each hides its whole match except for its first group. */
const SHAPES: readonly RegExp[] = [
  /()-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /()\b(?:sk|pk|rk)[-_](?:ant-|proj-|live_|test_)?[\w-]{16,}/g,
  /()\b(?:gh[pousr]_|github_pat_|glpat-|npm_(?=[A-Za-z0-9]{30})|pypi-Ag|hf_(?=[A-Za-z0-9]{30})|xox[abprs]-|whsec_|AIza|ya29\.|SG\.)[\w.-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /()\beyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/g,
  /(:\/\/[^\s:/@]{0,100}:)[^\s@/]{1,200}(?=@)/g,
  /(\b(?:Bearer|Authorization["']?:\s{0,3}["']?(?:Basic|Token)) )(?=[a-z]*[^a-z\s])[\w.~+/=-]{8,}/g,
  // A plain word after "token:" is more likely prose, as in "Unexpected token: punc".
  new RegExp(`(${SECRET_NAME}(?:_\\w{1,20})?["']? ?(?:=>|[:=]) ?["'])[^"'\\n]{4,}`, "gi"),
  new RegExp(`(${SECRET_NAME}(?:_\\w{1,20})?(?:=|(?: =|:) ?(?=\\S{0,40}\\d)))(?!\\[redacted)[^\\s"',;&=]{6,}`, "gi"),
];

/**
 * Hides what looks like a credential, and the value of every variable in `env` whose name says that it is one.
 * @spec s-ncykz5smxxngmnn
 */
export function redactSecrets(text: string, env: NodeJS.ProcessEnv = process.env): string {
  let result = text;
  for (const [name, value] of Object.entries(env)) {
    if (value && value.length >= 8 && SECRET_VARIABLE.test(name)) result = result.replaceAll(value, HIDDEN);
  }
  return SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${HIDDEN}`), result);
}
