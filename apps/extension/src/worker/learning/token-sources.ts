// Finds where a page keeps the tokens that it has just sent.
import { sourceByName, sourceByValue, spellingsOf, type Knowledge, type Suspect } from '@sitebridge/discovery';
import type { TokenSource } from '@sitebridge/protocol';
import { unlessBlocked, type Page } from '../tab/page';

const REMEMBERED = 200;

/** By site, origin, name and value: a page may replace a token while a request with the old one is under way. */
const found = new Map<string, TokenSource>();

/** Runs in the page's own world, so it can use nothing from here. It calls no getter. */
function globalsHolding(values: string[]): string[][] {
  const paths = values.map((): string[] => []);
  const visited = new Set<unknown>([window]);
  let [level, room] = [[[window, '']] as [object, string][], 50_000];
  for (let depth = 0; depth < 3; depth++) {
    const next: typeof level = [];
    for (const [owner, above] of level) {
      try {
        for (const key of Object.keys(owner).slice(0, 2_000)) {
          if (room-- < 0) return paths;
          const value: unknown = /^[A-Za-z_$][\w$-]*$/.test(key) && Object.getOwnPropertyDescriptor(owner, key)?.value;
          if (typeof value === 'string') paths[values.indexOf(value)]?.push(above + key);
          else if (
            Object(value) === value &&
            !(value instanceof Node) &&
            !ArrayBuffer.isView(value) &&
            !visited.has(value)
          )
            next.push([value as object, `${above}${key}.`]);
          visited.add(value);
        }
      } catch {
        // Another origin's window, or a revoked proxy.
      }
    }
    level = next;
  }
  return paths;
}

async function globalsOf({ tabId, documentId }: Page, values: string[]): Promise<TokenSource[][]> {
  const target = { tabId, documentIds: [documentId] };
  const asked = chrome.scripting.executeScript({
    target,
    world: 'MAIN',
    injectImmediately: true,
    func: globalsHolding,
    args: [values],
  });
  const paths = (await unlessBlocked(tabId, asked))[0]?.result ?? [];
  return paths.map((names) => names.map((name) => ({ from: 'global', name })));
}

export function forgetTokenSources(siteId: string): void {
  for (const key of found.keys()) if (key.startsWith(`${siteId} `)) found.delete(key);
}

export async function findTokenSources(
  siteId: string,
  page: Page,
  suspects: readonly Suspect[],
): Promise<Knowledge['sourceOf']> {
  const keyOf = (name: string, value: string): string => [siteId, new URL(page.url).origin, name, value].join(' ');
  const unknown = suspects.filter(({ name, value }) => !found.has(keyOf(name, value)));
  const texts = [...new Set(unknown.flatMap(({ value }) => spellingsOf(value)))];
  if (texts.length) {
    const [{ holding, named }, globals] = await Promise.all([page.call('tokenPlaces', texts), globalsOf(page, texts)]);
    const placesOf = (text: string): TokenSource[] =>
      [holding, globals].flatMap((all) => all[texts.indexOf(text)] ?? []);
    for (const { name, value } of unknown) {
      const source = sourceByValue(name, value, placesOf) ?? sourceByName(name, named);
      if (source) found.set(keyOf(name, value), source);
    }
    for (const oldest of found.keys()) if (found.size > REMEMBERED) found.delete(oldest);
  }
  return (name, value) => found.get(keyOf(name, value));
}
