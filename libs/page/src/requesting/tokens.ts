import type { TokenSource } from '@sitebridge/protocol';
import { storedItems } from '../survey/confidant';

export type TokenPlace = Exclude<TokenSource['from'], 'global'>;

/** All that a document holds in one kind of place, by name. */
export function itemsIn(place: TokenPlace): { readonly name: string; readonly value: string }[] {
  if (place === 'localStorage' || place === 'sessionStorage') return storedItems(place);
  if (place === 'field') return [...document.querySelectorAll<HTMLInputElement>('input[type=hidden][name]')];
  if (place === 'meta')
    return [...document.querySelectorAll<HTMLMetaElement>('meta[name]')].map(({ name, content }) => ({
      name,
      value: content,
    }));
  return document.cookie
    .split('; ')
    .map((pair) => ({ name: pair.split('=', 1)[0] ?? '', value: pair.slice(pair.indexOf('=') + 1) }));
}

/** As it is kept, before any decoding. A global lives in the page's own world, and is not found here. */
export function storedToken({ from, name }: TokenSource): string | undefined {
  return from === 'global' ? undefined : itemsIn(from).find((item) => item.name === name && item.value)?.value;
}
