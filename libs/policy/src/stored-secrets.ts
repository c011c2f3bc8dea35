// Which of the values in cookies, storage and headers are to be withheld wherever else they turn up.
import { percentDecoded } from './address';
import { looksLikeCredential, MIN_KNOWN_CHARS } from './redact';
import { isSecretEntry } from './secret-names';

export interface SecretValues {
  /** From secret fields, or called a secret by their names. */
  readonly certain: readonly string[];
  /** They only look like one. A page's cache may hold thousands. */
  readonly likely: readonly string[];
}

export interface StoredItem {
  readonly name: string;
  readonly value: string;
  /** As for a cookie that the page's own scripts may not read. */
  readonly isSecret?: boolean;
}

export const MAX_SECRET_CHARS = 8_192;
const MIN_LIKELY_CHARS = 8;
/** Inside a structure, short values are mostly a cache's ids. */
const MIN_NESTED_CHARS = 12;
const RECORD_KEY = /^(?:_?id|uuid|slug|sku|name|title|type|__\w+)$|[a-z](?:Ids?|_ids?)$/;
/** `shippingAddress`, `dark-theme`, `project-42`. */
const IDENTIFIER = /^(?=.{0,16}$)[A-Za-z][a-z]+(?:[A-Z][a-z]+|[-_][a-z]+|[-_]\d{1,4}$)+$/;
const MAX_DEPTH = 12;
/** Addresses, paths, dates, times, versions, e-mail addresses and time zones. */
const ORDINARY =
  /^(?:https?:\/\/.*|#?\/[a-z\d_./-]*|\d{4}-\d\d-\d\d[\dT:.Z+-]*|1\d{9}(?:\d{3})?|v?\d+(?:\.\d+){1,3}|[\w.+-]+@[\w-]+\.[\w.]+|[A-Z][a-z]+\/[A-Z][A-Za-z_]+|undefined|deleted)$/;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isLikely(name: string, value: string, isNested: boolean): boolean {
  if (!looksLikeCredential(value) || IDENTIFIER.test(value)) return false;
  return isNested ? value.length >= MIN_NESTED_CHARS && !RECORD_KEY.test(name) : value.length >= MIN_LIKELY_CHARS;
}

export function secretsAmong(items: Iterable<StoredItem>): SecretValues {
  const [certain, likely] = [new Set<string>(), new Set<string>()];
  const visit = (name: string, value: unknown, depth: number, isSecret = false): void => {
    if (depth > MAX_DEPTH) return;
    if (typeof value === 'object' && value !== null) {
      // In `token = {"value": "…"}` the name above says what the value is.
      const nameOf = (key: string): string =>
        Array.isArray(value) || /^(?:v|val|value|data|current)$/.test(key) ? name : key;
      const isUnderSecret = isSecret || isSecretEntry(name, '');
      for (const [key, inner] of Object.entries(value))
        visit(nameOf(key), inner, depth + 1, isUnderSecret && (typeof inner !== 'string' || /\d/.test(inner)));
      return;
    }
    if (typeof value !== 'string' || value.length < MIN_KNOWN_CHARS) return;
    const plain = value.includes('%') ? percentDecoded(value) : value;
    const inner = /^["[{]/.test(plain) ? parseJson(plain) : undefined;
    if (inner !== undefined) return visit(name, inner, depth, isSecret);
    if (plain.length > MAX_SECRET_CHARS || ORDINARY.test(plain)) return;
    // `Bearer abc`, or a signed cookie such as `s:abc.signature`, whose parts a page may use alone.
    const parts = [value, plain, ...plain.split(/[\s:.|=&;,]/).filter((part) => /^(?=.*\d).{16,}$/.test(part))];
    const credential = /^\w+ (\S+)$/.exec(plain)?.[1];
    const isWord = /^[a-z]{1,7}$/.test(plain);
    if ((isSecret || isSecretEntry(name, plain)) && !isWord)
      for (const part of [...parts, credential ?? plain]) certain.add(part);
    else if (isLikely(name, plain, depth > 0)) for (const part of parts) likely.add(part);
  };
  for (const { name, value, isSecret } of items) visit(name, value, 0, isSecret);
  return { certain: [...certain], likely: [...likely] };
}
