import { inScope } from '@sitebridge/policy';
import { refuse } from '@sitebridge/protocol';
import { Interruption } from '../interruption';
import type { Scope } from '../state/scope';
import { dialogIn } from './dialogs';
import { arrival, expectNavigation, LOAD_MS } from './navigation';
import { AWAY, Page, unlessGone } from './page';
import { inject } from './scripts';

const FRAMES_READ = 30;

/** A tab that shows nothing readable. `failedUrl` is the allowed address that did not load. */
export interface NoPage {
  readonly failedUrl?: string;
}

type Frame = chrome.webNavigation.GetAllFrameResultDetails;

function grow(page: Page, frames: readonly Frame[], scope: Scope): Page {
  for (const { documentId, url } of frames.filter(({ parentDocumentId }) => parentDocumentId === page.documentId)) {
    page.frames.push(grow(new Page(page.tabId, documentId, url, scope, page), frames, scope));
  }
  return page;
}

/** Chrome flags a frame also when a navigation was only abandoned, as for a download. Its own error page takes no script. */
function isReadable(tabId: number): Promise<boolean> {
  return inject(tabId).then(
    () => true,
    () => false,
  );
}

/** The tab's document, once any navigation has arrived. A tab that Chrome unloaded to save memory is loaded again. */
export async function currentPage(tabId: number, scope: Scope, patienceMs = LOAD_MS): Promise<Page | NoPage> {
  if (!dialogIn(tabId)) await arrival(tabId, patienceMs);
  const frames = (await chrome.webNavigation.getAllFrames({ tabId })) ?? [];
  const top = frames.find(({ frameId }) => frameId === 0);
  if (!top?.url || top.url === 'about:blank') {
    const tab = await chrome.tabs.get(tabId).catch(() => undefined);
    if (!tab) throw new Interruption(refuse('tab_closed', 'The tab was closed. Call again to go on in another.'));
    if (!tab.discarded) return {};
    expectNavigation(tabId);
    await chrome.tabs.reload(tabId);
    return currentPage(tabId, scope, patienceMs);
  }
  if (!inScope(top.url, scope.origins)) return {};
  if (top.errorOccurred && !(await isReadable(tabId))) return { failedUrl: top.url };
  // A blank frame has no address to judge, and checks its own origin when it is called.
  const readable = frames
    .filter(({ url }) => inScope(url, scope.origins) || url.startsWith('about:'))
    .sort((a, b) => a.frameId - b.frameId);
  return grow(new Page(tabId, top.documentId, top.url, scope), readable.slice(0, FRAMES_READ + 1), scope);
}

export function requirePage(page: Page | NoPage): Page {
  if (page instanceof Page) return page;
  throw new Interruption(
    page.failedUrl
      ? refuse('navigation_failed', 'The page did not load. Navigate to reload, or somewhere else.')
      : AWAY,
  );
}

/** The page and those of its frames that a person can see, each with whether it has the target. */
export async function probeFrames(
  page: Page,
  target?: string,
): Promise<{ readonly page: Page; readonly matches: boolean }[]> {
  const visit = async (frame: Page, shown?: readonly number[]): ReturnType<typeof probeFrames> => {
    const probe = shown ? await unlessGone(frame.call('probe', target)) : await frame.call('probe', target);
    if (!probe || shown?.includes(probe.index) === false) return [];
    frame.index = probe.index;
    const found = [{ page: frame, matches: probe.matches }];
    for (const inner of frame.frames) found.push(...(await visit(inner, probe.shownFrames)));
    return found;
  };
  return visit(page);
}

/** The document that has a target. If none has, it is the page itself, which will say what is wrong. */
export async function documentWith(page: Page, target: string | undefined): Promise<Page> {
  if (!page.frames.length) return page;
  const [found, rival] = (await probeFrames(page, target)).filter(({ matches }) => matches);
  if (rival)
    throw new Interruption(
      refuse('ambiguous_target', `${target} matches in more than one frame. Read the page, and give a ref.`),
    );
  return found?.page ?? page;
}
