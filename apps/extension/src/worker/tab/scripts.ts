import { matchPattern } from '@sitebridge/policy';
import { siteTabs } from '../state/cells';
import { originsOf } from '../state/scope';

const PAGE_WORLD = {
  id: 'page-world',
  js: ['page-world.js'],
  world: 'MAIN',
  runAt: 'document_start',
  allFrames: true,
  persistAcrossSessions: false,
} as const;

/** Sites whose first tab is being opened. */
export const opening = new Set<string>();
let registered: string | undefined;
let registering: Promise<unknown> = Promise.resolve();

const injections = new Map<string, Promise<unknown>>();

/** Puts both scripts into a document, or into the tab's top one. */
export function inject(tabId: number, documentId?: string): Promise<unknown> {
  const target = documentId === undefined ? { tabId } : { tabId, documentIds: [documentId] };
  const run = (): Promise<unknown> =>
    Promise.all([
      chrome.scripting.executeScript({ target, files: [...PAGE_WORLD.js], world: 'MAIN', injectImmediately: true }),
      chrome.scripting.executeScript({ target, files: ['content.js'], injectImmediately: true }),
    ]);
  if (documentId === undefined) return run();
  const underway = injections.get(documentId) ?? run().finally(() => injections.delete(documentId));
  injections.set(documentId, underway);
  return underway;
}

/** Waits for scripts that are on their way into a document. */
export function injection(documentId: string): Promise<unknown> | undefined {
  return injections.get(documentId)?.catch(() => undefined);
}

async function register(): Promise<void> {
  const sites = new Set([...opening, ...siteTabs.value.map(({ siteId }) => siteId)]);
  const matches = [...new Set([...sites].flatMap(originsOf).map(matchPattern))].sort();
  if (matches.join() === registered) return;
  await chrome.scripting.unregisterContentScripts();
  if (matches.length)
    await chrome.scripting.registerContentScripts([{ ...PAGE_WORLD, js: [...PAGE_WORLD.js], matches }]);
  registered = matches.join();
}

/** Listeners can be noted only by a script that runs before the page's own, which takes a registration. It lasts while the site has a tab. */
export function registerPageWorld(): Promise<unknown> {
  return (registering = registering.then(register).catch(console.error));
}
