import type { PageAgent } from '@sitebridge/page';
import { inScope } from '@sitebridge/policy';
import { refuse } from '@sitebridge/protocol';
import { filter, firstValueFrom, from, map, merge, timeout, throwError, type Observable } from 'rxjs';
import type { PageAnswer, PageCall, PageMethod } from '../../shared/page-call';
import { Interruption } from '../interruption';
import type { Scope } from '../state/scope';
import { dialogOpenings$, openDialog } from './debugger';
import { arrival, expectNavigation, LOAD_MS } from './navigation';
import { inject, reviseTrail, trailOf } from './site-tabs';

const ANSWER_MS = 15_000;
/** For calls that do next to nothing. Without the debugger, silence is the only sign of a dialog. */
const PROMPT_ANSWER_MS = 3_000;
const PROMPT_METHODS: readonly PageMethod[] = ['pulse', 'press', 'landing'];

export const AWAY = refuse(
  'origin_not_allowed',
  'The tab is outside the allowed origins, and nothing there is read. If the person is signing in, wait for them; otherwise navigate back.',
);
export const PAGE_GONE = refuse('stale_target', 'The tab went to another page. Read the page again.');
const SILENT = refuse(
  'page_unresponsive',
  'The page does not answer. It may be busy, or showing a dialog. Ask the person to look at the tab.',
);

/** Waits for work in a tab, but not past a deadline or a dialog, either of which leaves it hanging. */
export function unlessBlocked<Result>(
  tabId: number,
  work: Promise<Result>,
  patienceMs = PROMPT_ANSWER_MS,
): Promise<Result> {
  const dialog$ = dialogOpenings$.pipe(
    filter((id) => id === tabId),
    map(() => {
      throw new Interruption(openDialog(tabId) ?? SILENT);
    }),
  );
  const late = (): Observable<never> => throwError(() => new Interruption(SILENT));
  return firstValueFrom(merge(from(work), dialog$).pipe(timeout({ first: patienceMs, with: late })));
}

/** One document inside the allowed origins. Calls reach that document or fail; they never reach its successor. */
export class Page {
  constructor(
    readonly tabId: number,
    readonly documentId: string,
    readonly url: string,
    private readonly scope: Scope,
  ) {}

  async call<Method extends PageMethod>(
    method: Method,
    ...args: Parameters<PageAgent[Method]>
  ): Promise<ReturnType<PageAgent[Method]>> {
    const { tabId, scope } = this;
    const dialog = openDialog(tabId);
    if (dialog) throw new Interruption(dialog);
    const patienceMs = PROMPT_METHODS.includes(method) ? PROMPT_ANSWER_MS : ANSWER_MS;
    const { nextRef } = trailOf(tabId);
    const call = {
      method,
      args,
      origins: scope.origins,
      connection: scope.connectionId,
      nextRef,
      deadline: Date.now() + patienceMs,
    };
    const answer = await unlessBlocked(tabId, this.#deliver(call), patienceMs);
    if (answer.outcome === 'out_of_scope') throw new Interruption(AWAY);
    if (answer.outcome === 'crashed') throw new Error(answer.reason);
    if (answer.nextRef > nextRef) await reviseTrail(tabId, () => ({ nextRef: answer.nextRef }));
    return answer.value as ReturnType<PageAgent[Method]>;
  }

  async #deliver(call: PageCall): Promise<PageAnswer> {
    const { tabId, documentId } = this;
    const message = (): Promise<PageAnswer> => chrome.tabs.sendMessage(tabId, call, { documentId });
    try {
      return await message().catch(async (error: Error) => {
        // Only a message that found no listener is sent again: any other may have been acted on.
        if (!error.message.includes('Receiving end does not exist')) throw error;
        await inject({ tabId, documentIds: [documentId] });
        return message();
      });
    } catch {
      throw new Interruption(PAGE_GONE);
    }
  }
}

/** A tab that shows nothing readable. `failedUrl` is the allowed address that did not load. */
export interface NoPage {
  readonly failedUrl?: string;
}

/** The tab's document, once any navigation has arrived. A tab that Chrome unloaded to save memory is loaded again. */
export async function currentPage(tabId: number, scope: Scope, patienceMs = LOAD_MS): Promise<Page | NoPage> {
  const topFrame = async (): Promise<chrome.webNavigation.GetFrameResultDetails | null> => {
    if (!openDialog(tabId)) await arrival(tabId, patienceMs);
    return chrome.webNavigation.getFrame({ tabId, frameId: 0 });
  };
  let frame = await topFrame();
  if (!frame?.url || frame.url === 'about:blank') {
    const tab = await chrome.tabs.get(tabId).catch(() => undefined);
    if (!tab)
      throw new Interruption(
        refuse('tab_closed', 'The tab was closed. Call again, and the person is asked to open the site.'),
      );
    if (tab.discarded) {
      expectNavigation(tabId);
      await chrome.tabs.reload(tabId);
      frame = await topFrame();
    }
  }
  if (!frame || !inScope(frame.url, scope.origins)) return {};
  return frame.errorOccurred && !(await isReadable(tabId))
    ? { failedUrl: frame.url }
    : new Page(tabId, frame.documentId, frame.url, scope);
}

/** Chrome flags a frame also when a navigation was only abandoned, as for a download. Its own error page takes no script. */
function isReadable(tabId: number): Promise<boolean> {
  return inject({ tabId }).then(
    () => true,
    () => false,
  );
}

export function requirePage(page: Page | NoPage): Page {
  if (page instanceof Page) return page;
  throw new Interruption(
    page.failedUrl
      ? refuse('navigation_failed', 'The page did not load. Navigate to reload, or somewhere else.')
      : AWAY,
  );
}
