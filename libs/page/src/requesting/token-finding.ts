// Finds where a document keeps the values that its requests carry. Only the places are told.
import { parseJson } from '@sitebridge/policy';
import type { TokenSource } from '@sitebridge/protocol';
import { itemsIn, type TokenPlace } from './tokens';

const PLACES: readonly TokenPlace[] = ['cookie', 'localStorage', 'sessionStorage', 'meta', 'field'];
const DEPTH = 6;
const FOUND = 20;
const NAMED = 200;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function pathsTo(value: string, data: unknown, above: readonly string[]): string[] {
  if (typeof data !== 'object' || data === null)
    return data === value || (typeof data === 'number' && String(data) === value) ? [above.join('.')] : [];
  // A place in a list is not the same from one day to the next.
  if (
    above.length === DEPTH ||
    (Array.isArray(data) && data.length > 1 && data.some((item) => typeof item === 'object'))
  )
    return [];
  return Object.entries(data).flatMap(([key, inner]) =>
    key.includes('.') ? [] : pathsTo(value, inner, [...above, key]),
  );
}

function waysIn(kept: string, value: string): Pick<TokenSource, 'path' | 'decode'>[] {
  if (kept === value) return [{}];
  const mayHold = /^["[{]/.test(kept) && (kept.includes(value) || kept.includes('\\'));
  return mayHold ? pathsTo(value, parseJson(kept), []).map((path) => ({ path })) : [];
}

/** For each value, the places that hold exactly it. */
export function placesOf(values: readonly string[]): TokenSource[][] {
  const items = PLACES.flatMap((from) => itemsIn(from).map(({ name, value }) => ({ from, name, kept: value })));
  return values.map((value) =>
    items
      .flatMap(({ from, name, kept }): TokenSource[] => {
        const plain = waysIn(kept, value);
        // A cookie that needs no decoding today may need it with its next value.
        const isEncoded = !plain.length || (from === 'cookie' && !kept.includes('%'));
        const ways = isEncoded ? waysIn(decoded(kept), value).map((way) => ({ ...way, decode: true })) : plain;
        return ways.map((way) => ({ from, name, ...way }));
      })
      .slice(0, FOUND),
  );
}

/** The cookies, meta tags and hidden fields that have a value. */
export function namedPlaces(): TokenSource[] {
  return (['meta', 'cookie', 'field'] as const).flatMap((from) =>
    [...new Set(itemsIn(from).flatMap(({ name, value }) => (value ? name : [])))]
      .slice(0, NAMED)
      .map((name) => (from === 'cookie' ? { from, name, decode: true } : { from, name })),
  );
}
