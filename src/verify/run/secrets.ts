import { memoize } from "../../core/lazy.ts";
import { git } from "../../repo/git.ts";
import { findRepo } from "../../repo/locate.ts";
import { envFileValues } from "./env-files.ts";

const HIDDEN = "[redacted]";

const SECRET_NAME = "(?:secret|token|passw(?:or)?d|passphrase|api[_-]?key|access[_-]?key|private[_-]?key|credentials?)";
const SECRET_VARIABLE = new RegExp(`${SECRET_NAME}|_(?:KEY|PASS|PW|DSN|SALT|AUTH)$`, "i");
/** Settings that are no secret in any env file, and that a failure is hard to read without. */
const PLAIN_SETTING =
  /^(?:development|production|disabled|localhost|[\d.:]{1,15}|\w+:\/\/(?:localhost|127\.0\.0\.1)(?::\d+)?[a-z_/]*|\.{1,2}\/\S*)$/i;
const MIN_LENGTH = 8;
/** A value that is named as a secret in an env file is hidden even when it is this short. */
const MIN_NAMED_LENGTH = 5;

/** Each hides its whole match except for its first group. */
const SHAPES: readonly RegExp[] = [
  /()-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /()\b(?:sk|pk|rk)[-_](?:ant-|proj-|live_|test_)?[\w-]{16,}/g,
  /()\b(?:gh[pousr]_|github_pat_|glpat-|[a-z]{2,3}_(?=[A-Za-z0-9]{30})|pypi-Ag|xox[abprs]-|whsec_|AIza|ya29\.|SG\.)[\w.-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /()\beyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/g,
  /(:\/\/[^\s:/@]{0,100}:)[^\s@/]{1,200}(?=@)/g,
  /(\b(?:Bearer|Authorization["']?:\s{0,3}["']?(?:Basic|Token)) )(?=[a-z]*[^a-z\s])[\w.~+/=-]{8,}/g,
  // A plain word after "token:" is more likely prose, as in "Unexpected token: punc".
  new RegExp(`(${SECRET_NAME}(?:_\\w{1,20})?["']? ?(?:=>|[:=]) ?["'])[^"'\\n]{4,}`, "gi"),
  new RegExp(`(${SECRET_NAME}(?:_\\w{1,20})?(?:=|(?: =|:) ?(?=\\S{0,40}\\d)))(?!\\[redacted)[^\\s"',;&=]{6,}`, "gi"),
];

/**
 * Hides what looks like a credential, the value of every variable in `env` whose name says that it is one, and the
 * values in the untracked env files of the repository that holds `folder`.
 * @spec s-ncykz5smxxngmnn
 */
export function redactSecrets(text: string, env: NodeJS.ProcessEnv = process.env, folder = process.cwd()): string {
  const fromEnv = Object.entries(env).flatMap(([name, value = ""]) =>
    value.length >= MIN_LENGTH && SECRET_VARIABLE.test(name) ? [value] : [],
  );
  const fromFiles = envFileValues(folder).flatMap(([name, value]) => {
    const isNamed = SECRET_VARIABLE.test(name) && value.length >= MIN_NAMED_LENGTH && value !== "false";
    if (!isNamed && (value.length < MIN_LENGTH || PLAIN_SETTING.test(value))) return [];
    return !isNamed && text.includes(value) && isCommittedIn(folder)(value) ? [] : [value];
  });
  const secrets = [...fromEnv, ...fromFiles].flatMap(printedForms).sort((one, other) => other.length - one.length);
  const hidden = [...new Set(secrets)].reduce(hideSecret, text);
  return SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${HIDDEN}`), hidden);
}

/** A setting that git holds too, such as the project's name, is public. Hiding it would garble paths and messages. */
const isCommittedIn = memoize((folder: string) =>
  memoize((value: string): boolean => {
    const repo = value.includes("\n") ? undefined : findRepo(folder);
    const search = ["grep", "--files-with-matches", "--fixed-strings", "-f", "-", "HEAD"];
    return repo !== undefined && git(repo, search, { input: value, accept: [1, 128] }) !== "";
  }),
);

/** A value as programs print it: whole, escaped, encoded, line by line, or only the password of a URL. */
function printedForms(value: string): string[] {
  const password = /:\/\/[^\s:/@]*:([^\s@]+)@/.exec(value)?.[1] ?? "";
  const encoded = [
    JSON.stringify(value).slice(1, -1),
    new URLSearchParams({ "": value }).toString().slice(1),
    Buffer.from(value).toString("base64"),
  ];
  const parts = [password, ...value.split(/\n|\\n/), ...encoded];
  return [value, ...parts.filter((part) => part.length >= MIN_LENGTH)];
}

/** Runners shorten a long value to its start and its end, as in `'9f2c7a1b...e41d77c0'`, so those are hidden too. */
function hideSecret(text: string, secret: string): string {
  const whole = text.replaceAll(secret, HIDDEN);
  if (!whole.includes(secret.slice(0, MIN_LENGTH)) && !whole.includes(secret.slice(-MIN_LENGTH))) return whole;
  const pieces = whole.split(/(\.{3}|…)/);
  return pieces
    .map((piece, at) => {
      let rest = piece;
      for (let length = Math.min(secret.length, 200); length >= MIN_LENGTH; length--) {
        if (at < pieces.length - 1 && rest.endsWith(secret.slice(0, length))) rest = rest.slice(0, -length) + HIDDEN;
        if (at > 0 && rest.startsWith(secret.slice(-length))) rest = HIDDEN + rest.slice(length);
      }
      return rest;
    })
    .join("");
}
