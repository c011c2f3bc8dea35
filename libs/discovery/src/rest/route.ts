// What an address says: which things it is about, and whether it names one of them.
import { snakeCase } from '../names';

export interface Route {
  /** The address with its holes unnamed and no ending, so that `/users/{id}.json` and `/users/{pk}/` are the same. */
  readonly place: string;
  readonly holes: readonly string[];
  /** The literal parts in snake case, without those that only lead to the API. */
  readonly words: readonly string[];
  /** The hole that it ends in. */
  readonly key?: string;
}

const HOLE = /\{([^{}]*)\}/g;
const FILLER = /^(?:|api|rest|ajax|json|odata|wp|wp_json|index_php|v?\d+(?:_\d+)*(?:(?:alpha|beta)\d*)?)$/;

export function routeOf(url: string): Route {
  const plain = url.replace(/(?:\.json|\/)$/, '');
  const parts = plain.split('/').slice(3);
  return {
    place: plain.replace(HOLE, '{}'),
    holes: [...url.matchAll(HOLE)].map(([, name = '']) => name),
    words: parts.map((part) => snakeCase(part.replace(HOLE, ''))).filter((word) => !FILLER.test(word)),
    key: /^\{([^{}]*)\}$/.exec(parts.at(-1) ?? '')?.[1],
  };
}

export function parentOf(place: string): string {
  return place.slice(0, place.lastIndexOf('/'));
}

/** The address with these names in its holes, in order. */
export function withHoles(url: string, names: readonly string[]): string {
  let index = 0;
  return url.replace(HOLE, () => `{${names[index++]}}`);
}

/** The last word that names things: `users` in `/users/search`. */
export function nounOf({ words }: Route): string {
  return words.findLast((word) => !/^(?:search|query|find|list|all|index|update|edit|save)$/.test(word)) ?? 'items';
}
