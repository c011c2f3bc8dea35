// Takes the parts that name records out of an address.
import { WITHHELD, type Redactor } from '@sitebridge/policy';
import { isVersion, looksLikeId } from '../addresses';
import { singular } from '../names';
import type { Seen } from './seen';

export interface Surroundings {
  readonly seen: Seen;
  readonly startUrl: string;
}

/** Stand-ins that still look like ids, of the same type. */
export const BLANK_NUMBER = '0';
const BLANK_TEXT = 'x00000';
const EXTENSION = /\.(?:json|html?|xml)$/;
const ROOT = /^(?:api|rest|graphql|admin|v\d+)$/;
/** An e-mail address, a date, a phrase, or a host's or file's name. */
const NOT_A_WORD = /[%@:,+=~]|^\d|\.(?!php$|aspx?$|as[hm]x$|jsp$|do$|cgi$)\w+$/;

function namesRecord(part: string, before: string, { seen, startUrl }: Surroundings): boolean {
  if (ROOT.test(part) || new URL(startUrl).pathname.split('/').includes(part)) return false;
  if (seen.has(part, 'key')) return true;
  // The first name in an address is a collection's, or a procedure's such as `users.list`.
  if (before === '' || ROOT.test(before)) return /[%@]/.test(part);
  const isSlug = singular(before) !== before && part.split('-').length > 3;
  return isSlug || NOT_A_WORD.test(part) || seen.has(part, 'name', 'typed');
}

/** It may be done again, once more is known. */
export function blankedAddress(address: string, surroundings: Surroundings, redactor?: Redactor): string {
  const { origin, pathname } = new URL(address);
  const parts = (redactor?.url(pathname) ?? pathname).split('/');
  const blanked = parts.map((whole, index) => {
    const part = whole.replace(EXTENSION, '');
    const isValue =
      part &&
      !isVersion(part, parts[index - 1]) &&
      (looksLikeId(part) || part.includes(WITHHELD) || namesRecord(part, parts[index - 1] ?? '', surroundings));
    return isValue ? (/^\d+$/.test(part) ? BLANK_NUMBER : BLANK_TEXT) + whole.slice(part.length) : whole;
  });
  return origin + blanked.join('/');
}
