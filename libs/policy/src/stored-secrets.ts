// Which of the values in cookies, storage and headers are to be withheld wherever else they turn up.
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

function decoded(value: string): string {
  return new URLSearchParams(`v=${value.replace(/[+&]/g, encodeURIComponent)}`).get('v') ?? value;
}

export function secretsAmong(items: Iterable<StoredItem>): SecretValues {
  const [certain, likely] = [new Set<string>(), new Set<string>()];
  const visit = (name: string, value: unknown, depth: number, isSecret = false): void => {
    if (depth > MAX_DEPTH) return;
    if (typeof value === 'object' && value !== null) {
      for (const [key, inner] of Object.entries(value)) visit(Array.isArray(value) ? name : key, inner, depth + 1);
      return;
    }
    if (typeof value !== 'string' || value.length < MIN_KNOWN_CHARS) return;
    const plain = value.includes('%') ? decoded(value) : value;
    const inner = /^["[{]/.test(plain) ? parseJson(plain) : undefined;
    if (inner !== undefined) return visit(name, inner, depth, isSecret);
    if (plain.length > MAX_SECRET_CHARS || ORDINARY.test(plain)) return;
    // `Bearer abc`, or a signed cookie such as `s:abc.signature`, whose parts a page may use alone.
    const parts = [value, plain, ...plain.split(/[\s:.|=&;,]/).filter((part) => /^(?=.*\d).{16,}$/.test(part))];
    const credential = /^\w+ (\S+)$/.exec(plain)?.[1];
    if (isSecret || isSecretEntry(name, plain)) for (const part of [...parts, credential ?? plain]) certain.add(part);
    else if (plain.length >= (depth ? MIN_NESTED_CHARS : MIN_LIKELY_CHARS) && looksLikeCredential(plain))
      for (const part of parts) likely.add(part);
  };
  for (const { name, value, isSecret } of items) visit(name, value, 0, isSecret);
  return { certain: [...certain], likely: [...likely] };
}
