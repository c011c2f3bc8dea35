import { number as cardNumber } from 'card-validator';
import { isSecretParameter } from './secret-names';

export const WITHHELD = '[withheld]';

/** Strong: shapes that only credentials have. */
export const TOKEN_SHAPES = new RegExp(
  [
    '-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)',
    '(?<![\\w-])eyJ[\\w-]{8,}\\.[\\w-]{4,}\\.[\\w-]*',
    '(?<![\\w-])(?:[sr]k_(?:live|test)_|sk-|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|npm_|whsec_|AIza)(?=[\\w-]{0,100}[\\dA-Z])[\\w-]{16,}',
    '\\b(?:AKIA|ASIA)[A-Z\\d]{16}\\b',
    '(?<=\\bBearer )(?=\\S{0,100}\\d)[\\w.~+/=-]{12,}',
    '(?<=Authorization: Basic )[\\w+/=]{8,}',
    '(?<=[a-z]://[^\\s/:@]{0,64}:)[^\\s/@]{1,200}(?=@)',
  ].join('|'),
  'g',
);
const DIGIT_GROUPS = /(?<![\w.])\d{4,19}(?:[ \u00a0-]\d{1,7}){0,6}(?!\w)/g;
const ADDRESS = /\bhttps?:\/\/[^\s"'<>]+/g;
/** Weak: a value is a secret because of the words before it. */
const LABELLED =
  /(pass(?:word|wd|phrase|code)|pwd|token|secret|(?:api|access|private|secret|licen[cs]e)[ _-]?key|\b(?:otp|pin|cv[cv]2?|ssn|jwt))(["']?(?: ?[:=] ?| is:? )| )("[^"\n]{1,500}"|'[^'\n]{1,500}'|(?!is:? )[^\s"',;&]{3,})/gi;
const STATUS =
  /^(?:[*•.]+|required|optional|none|null|true|false|hidden|unchanged|invalid|incorrect|expired|empty|str(?:ing)?|enabled|disabled)\W?$/i;
/** Program text names a secret more often than it holds one: `token = getToken()`. */
const NOT_A_VALUE = new RegExp(
  `${STATUS.source}|^[a-z_$][\\w$]*(?:\\.[a-z_$]+)*\\(|^[a-z_$]+(?:\\.[a-z_$]+)+$|^[a-z]+(?:Error|Exception)\\W?$`,
  'i',
);
const CODE_AFTER =
  /(\b(?:your|verification|security|one-time|login|sign-in|2fa) (?:pass)?code\b[^\d\n]{0,12})\d{3,4}[ -]?\d{0,4}\b/gi;
const CODE_BEFORE = /\b\d{4,8}(?= is your\b[^.\n]{0,40}\bcode\b)/gi;
/** Most text has none of this, and skips every rule above. */
const SUSPECT = /[\d:=_]|sk-|-----|eyJ|AIza|AKIA|ASIA|glpat|xox| is /;
const LABEL_WORD = /pass|pwd|token|secret|key|code|otp|pin|cv[cv]|csc|credential|ssn|jwt|[cx]srf/i;

const SECRET_PATH =
  /^(?:.*[-_])?(?:reset|tokens?|invite|invitations?|verify|confirm|magic|activate|unsubscribe)(?:[-_].*)?$/i;
/** Bundlers put a hash into their files' names. */
const BUILT_FILE = /\.(?:[cm]?js|css|map)(?::\d+)*$/;
/** It stands beside file names such as `/etc/passwd`. */
const FILE_MODE = /^[-dl](?:[-r][-w][-xst]){3}$/;
/** Shorter values would blank ordinary words and numbers, and give themselves away by where they did. */
export const MIN_KNOWN_CHARS = 6;

/** Unlike "required" or "not set", a credential has digits or symbols, or is too long for a word. */
export function looksLikeCredential(value: string): boolean {
  return (
    /^\S{3,}$/.test(value) &&
    !FILE_MODE.test(value) &&
    (/\d|[a-z][A-Z]|\w[^\w\s.:)]\w/.test(value) || value.length >= 14)
  );
}

export function isOpaque(value: string): boolean {
  return /^[\w%+/=.~]{32,}$/.test(value.replace(/-/g, '')) && /\d/.test(value) && /[a-z][A-Z]/.test(value);
}

function withholdCard(groups: string): string {
  // An expiry date or a quantity may follow the number, so each leading run of groups is tried.
  for (const { index, 0: group } of [...groups.matchAll(/\d+/g)].reverse()) {
    const end = index + group.length;
    const digits = groups.slice(0, end).replace(/\D/g, '');
    if (digits.length >= 13 && cardNumber(digits, { luhnValidateUnionPay: true }).isValid)
      return WITHHELD + groups.slice(end);
  }
  return groups;
}

function withholdShapes(text: string): string {
  return text.replace(TOKEN_SHAPES, WITHHELD).replace(DIGIT_GROUPS, withholdCard);
}

/** Whether text holds a card number, a key or a token, whatever it is called. */
export function holdsSecret(text: string): boolean {
  return withholdShapes(text) !== text;
}

function withholdParameters(address: string): string {
  return address.replace(/([?&#;])([^=&#?;]+)=([^&#;]+)/g, (whole, mark: string, name: string, value: string) => {
    if (isSecretParameter(name) || isOpaque(value)) return `${mark}${name}=${WITHHELD}`;
    // A return address inside a parameter can carry a token of its own.
    const inner = value.replace(/%(?:3[dfDF]|2[36fF])/g, decodeURIComponent);
    return inner.includes('=') && withholdParameters(inner) !== inner ? `${mark}${name}=${WITHHELD}` : whole;
  });
}

function withholdPath(address: string): string {
  let afterSecretWord = false;
  return address.replace(/(?<=\/)[^/?#&=]+(?=[/?#]|$)/g, (segment) => {
    const secret =
      (isOpaque(segment) && !BUILT_FILE.test(segment)) ||
      (afterSecretWord && segment.length >= 12 && /^[^.]*[\dA-Z]/.test(segment));
    afterSecretWord ||= SECRET_PATH.test(segment);
    return secret ? WITHHELD : segment;
  });
}

function withholdKnown(text: string, known: Iterable<string>): string {
  let safe = text;
  for (const secret of known) if (secret.length >= MIN_KNOWN_CHARS) safe = safe.replaceAll(secret, WITHHELD);
  return safe;
}

/** `known` are values seen in the page's secret fields, withheld wherever else they turn up. */
export function redactUrl(address: string, known: Iterable<string> = []): string {
  const spellings = [...known].flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed())]);
  const anonymous = withholdKnown(address, spellings).replace(/^(\w+:\/\/)[^/?#]*@/, '$1');
  return withholdShapes(withholdPath(withholdParameters(anonymous)));
}

export function redactText(text: string, known: Iterable<string> = []): string {
  const unknown = withholdKnown(text, known);
  if (!SUSPECT.test(unknown)) return unknown;
  const shapeless = withholdShapes(unknown.replace(ADDRESS, (address) => redactUrl(address)));
  if (!LABEL_WORD.test(shapeless)) return shapeless;
  return withholdLabelled(shapeless).replace(CODE_AFTER, `$1${WITHHELD}`).replace(CODE_BEFORE, WITHHELD);
}

function withholdLabelled(text: string): string {
  return text.replace(LABELLED, (whole, label: string, joint: string, written: string, offset: number) => {
    const quote = /^["']/.exec(written)?.[0] ?? '';
    const value = quote ? written.slice(1, -1) : written;
    const endsLine = /^\.?(?:\n|$)/.test(text.slice(offset + whole.length, offset + whole.length + 2));
    const assigned = /[:=]/.test(joint) && (quote !== '' || (endsLine && /^pass|pwd/i.test(label)));
    const secret = joint === ' ' ? value.length >= 12 && /\d/.test(value) : assigned || looksLikeCredential(value);
    return secret && !value.startsWith(WITHHELD) && !(quote ? STATUS : NOT_A_VALUE).test(value)
      ? label + joint + quote + WITHHELD + quote
      : whole;
  });
}
