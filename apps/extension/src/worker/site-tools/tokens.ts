import { parseJson, percentDecoded } from '@sitebridge/policy';
import type { TokenSource } from '@sitebridge/protocol';
import { textOf, valueAt } from '@sitebridge/site-tools';
import { unlessBlocked, type Page } from '../tab/page';

/** Runs in the page's own world, so it can use nothing from here. */
function globalAt(path: string): string | null {
  const value = path
    .split('.')
    .reduce<unknown>((owner, key) => (owner as Record<string, unknown> | undefined)?.[key], window);
  return typeof value === 'string' ? value : null;
}

async function fromGlobal({ tabId, documentId }: Page, { name }: TokenSource): Promise<string | null> {
  const target = { tabId, documentIds: [documentId] };
  const asked = chrome.scripting.executeScript({
    target,
    world: 'MAIN',
    injectImmediately: true,
    func: globalAt,
    args: [name],
  });
  return (await unlessBlocked(tabId, asked))[0]?.result ?? null;
}

/** A token as it is sent, less its prefix, from the way that it is kept. */
export function tokenFrom(kept: string, { path, decode }: TokenSource): string {
  const plain = decode ? percentDecoded(kept) : kept;
  return path === undefined ? plain : textOf(valueAt(parseJson(plain), path));
}

/** Each source's token, or undefined where the document holds none. */
export async function readTokens(page: Page, sources: readonly TokenSource[]): Promise<(string | undefined)[]> {
  const kept = sources.length ? await page.call('tokens', sources) : [];
  return Promise.all(
    sources.map(async (source, index) => {
      const value = source.from === 'global' ? await fromGlobal(page, source) : kept[index];
      return (value && tokenFrom(value, source)) || undefined;
    }),
  );
}
