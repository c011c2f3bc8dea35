// Which of the places that hold a token is the one to read it from.
import { words } from '@sitebridge/policy';
import type { TokenSource } from '@sitebridge/protocol';
import { isCsrfName } from './values';

/** Those that every page of a site has come first. */
const PLACES: readonly TokenSource['from'][] = ['cookie', 'localStorage', 'sessionStorage', 'meta', 'global', 'field'];
/** A shorter value may stand anywhere by chance. */
const TELLING_CHARS = 8;
const SCHEME = /^(?:bearer|token|basic|jwt|oauth|api-?key|session) (?:token=)?(?=\S+$)/i;

/** `Bearer abc` is kept as `abc`, or whole. */
export function spellingsOf(value: string): string[] {
  return [...new Set([value, value.replace(SCHEME, '')])];
}

function isAlike(name: string, source: TokenSource): boolean {
  const said = words(`${source.name} ${source.path ?? ''}`);
  return words(name)
    .split(' ')
    .some((word) => word.length > 2 && said.includes(word));
}

function best(name: string, sources: readonly TokenSource[]): TokenSource | undefined {
  const rank = (source: TokenSource): number => 2 * PLACES.indexOf(source.from) + (isAlike(name, source) ? 0 : 1);
  return [...sources].sort((a, b) => rank(a) - rank(b))[0];
}

/** `placesOf` gives the places that hold exactly a text. */
export function sourceByValue(
  name: string,
  value: string,
  placesOf: (text: string) => readonly TokenSource[],
): TokenSource | undefined {
  const sources = spellingsOf(value).flatMap((text) =>
    placesOf(text)
      .filter((source) => text.length >= TELLING_CHARS || isAlike(name, source))
      .map((source) => (text === value ? source : { ...source, prefix: value.slice(0, -text.length) })),
  );
  return best(name, sources);
}

/** Rails and Django mask their CSRF tokens anew for each page, and take any of them. */
export function sourceByName(name: string, places: readonly TokenSource[]): TokenSource | undefined {
  const kind = /csrf|xsrf|authenticity/i;
  if (!isCsrfName(name)) return undefined;
  const alike = places.filter(
    (source) =>
      source.name === name || (kind.test(name) && kind.test(source.name) && !/param|header/i.test(source.name)),
  );
  // Where there is a tag or a field, the cookie may hold only the secret behind them.
  return (
    best(
      name,
      alike.filter(({ from }) => from !== 'cookie'),
    ) ?? best(name, alike)
  );
}
