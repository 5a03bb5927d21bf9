// Takes secrets out of what people typed or pasted. They are often cut short or made up on the spot, so this goes by how
// they are introduced and how they look, and not by each issuer's exact format.

const MARK = "[redacted]";

/** The keys of a table or a cache are no secret, and are often what a fact is about. */
const KEY = "(?<!primary|foreign|partition|sort|unique|cache)_key";
const NAME = `(?:pass(?:word|wd|phrase)|pwd|_pass|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|account)[ _-]?key|${KEY})`;
const VALUE = `(?!(?:await|true|false|null|none)(?![^\\s,;.)]))(?:"[^"\\n]{4,200}"|'[^'\\n]{4,200}'|\`[^\`\\n]{4,200}\`|[^\\s"'\`]{4,})`;

/** The first group stays. */
const SECRETS = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:.*?-----END [A-Z ]{0,50}-----|(?:(?:\s|\\n)+[\w+/=]{16,})*)/gs,
  /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)/g,
  /((?:authorization["']?\s?[:=]\s?["']?\w{1,12}|\bbearer(?= \S{0,40}\d)) )[\w.~+/=-]{8,}/gi,
  /(\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,100}:)[^\s"']+/g,
  /()\b(?:sk-(?:ant|proj)-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AIza|whsec_|SG\.|ya29\.|eyJ)[\w.-]{11,}[\w-]/g,
  /()\b(?:(?:sk-|npm_|hf_|gsk_)[A-Za-z0-9]{20,}[\w-]*|A[KS]IA[A-Z0-9]{16}\b)/g,
  /(\b(?:mysql\w*|mariadb) (?:[^\n]{0,200}? )?-p)\S{4,}/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]+/g,
  new RegExp(
    `(${NAME}(?:["']?[ \\t]{0,4}=(?![=>])|["'][ \\t]{0,4}:)[ \\t]{0,4}|--[\\w-]{0,20}${NAME} (?!-))${VALUE}`,
    "gi",
  ),
  new RegExp(`((?:pass(?:word|wd|phrase)|[_-]${NAME}|${KEY}):[ \\t]{0,4})${VALUE}`, "gi"),
  // In a sentence, what follows the name is only a secret if it is no word.
  new RegExp(`(${NAME}(?::| is:?| was| to)? )(?=["'\`]?[^\\s\\d]{0,40}\\d)(?=\\S{0,40}[a-z])(?=\\S{8})${VALUE}`, "gi"),
];

const LONG_TOKEN = /[\w+/-]{24,}={0,2}/g;
/** Commits and UUIDs are worth keeping. */
const IDENTIFIER = /\b(?:[\da-f]{40}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\b/g;
/** Names and paths are made of words. In random text a run of letters or digits is about two characters long. */
const MIN_WORD_CHARS = 2.9;

export function redact(text: string): string {
  const known = SECRETS.reduce((rest, secret) => rest.replace(secret, `$1${MARK}`), text);
  return known.replace(LONG_TOKEN, (token) => (isRandom(token.replace(IDENTIFIER, "")) ? MARK : token));
}

function isRandom(token: string): boolean {
  if (/(?:^|[^a-z\d])[\da-f]{32,}(?![a-z\d])/i.test(token) && /\d/.test(token)) return true;
  const runs = token.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  return token.length >= 24 && runs.length * MIN_WORD_CHARS > token.length;
}
