import type { FrameLines, PageAgent, Point } from '@sitebridge/page';
import { isRefusal, LIMITS, refuse, type ReadOptions, type Refusal } from '@sitebridge/protocol';
import { filter, firstValueFrom, from, map, merge, throwError, timeout, type Observable } from 'rxjs';
import type { Display, PageAnswer, PageCall, PageMethod } from '../../shared/page-call';
import { Interruption } from '../interruption';
import { nextRefs, paused } from '../state/cells';
import type { Scope } from '../state/scope';
import { dialogOpenings$, dialogRefusal } from './dialogs';
import { sendTo } from './ports';
import { inject, injection } from './scripts';
import { sharedTab } from './site-tabs';

const ANSWER_MS = 15_000;

export const AWAY = refuse(
  'origin_not_allowed',
  'The tab is outside the allowed origins, and nothing there is read. If the person is signing in, wait for them; otherwise navigate back.',
);
export const PAGE_GONE = refuse('stale_target', 'The tab went to another page. Read the page again.');
const TAKEN = refuse('access_denied', 'The person has paused SiteBridge, or the tab was closed or taken back.');
/** These only finish or undo what was begun, so they go through even then. */
const TIDYING: readonly PageMethod[] = ['unmask', 'highlight', 'follow', 'landing'];
const SILENT = refuse(
  'page_unresponsive',
  'The page does not answer. It may be busy, or showing a dialog. Ask the person to look at the tab.',
);

type Result<Method extends PageMethod> = Promise<Awaited<ReturnType<PageAgent[Method]>>>;

/** Waits for work in a tab, but not past a deadline or a dialog, either of which leaves it hanging. */
export function unlessBlocked<Value>(tabId: number, work: Promise<Value>, patienceMs = ANSWER_MS): Promise<Value> {
  const dialog$ = dialogOpenings$.pipe(
    filter((id) => id === tabId),
    map(() => {
      throw new Interruption(dialogRefusal(tabId) ?? SILENT);
    }),
  );
  const late = (): Observable<never> => throwError(() => new Interruption(SILENT));
  return firstValueFrom(merge(from(work), dialog$).pipe(timeout({ first: patienceMs, with: late })));
}

/** For a frame, which may go away or prove to be out of scope without harm to the page. */
export function unlessGone<Value>(work: Promise<Value>): Promise<Value | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof Interruption && (error.refusal === PAGE_GONE || error.refusal === AWAY)) return undefined;
    throw error;
  });
}

/** One document inside the allowed origins. Calls reach that document or fail; they never reach its successor. */
export class Page {
  /** Its frames of allowed origins. */
  readonly frames: Page[] = [];
  /** Its place among its parent's frames, once it has said. */
  index = -1;
  #display: Display | undefined;

  constructor(
    readonly tabId: number,
    readonly documentId: string,
    readonly url: string,
    private readonly scope: Scope,
    readonly parent?: Page,
  ) {}

  get top(): Page {
    return this.parent?.top ?? this;
  }

  /** Itself and all the frames below it. */
  get all(): Page[] {
    return [this, ...this.frames.flatMap((frame) => frame.all)];
  }

  call<Method extends PageMethod>(method: Method, ...args: Parameters<PageAgent[Method]>): Result<Method> {
    return this.#call({}, method, args);
  }

  /** As of its last answer. A page is looked up anew for each step. */
  async display(): Promise<Display> {
    if (!this.#display) await this.call('whereabouts');
    return this.#display as Display;
  }

  /** A call for which the document is given its frames' text, to put in its place. */
  async callWithFrames<Method extends PageMethod>(
    options: ReadOptions,
    method: Method,
    ...args: Parameters<PageAgent[Method]>
  ): Result<Method> {
    const frames: Record<number, readonly string[]> = {};
    // One after another, since the documents of a tab count their refs together.
    for (const frame of this.frames) {
      const framed = await unlessGone(frame.callWithFrames(options, 'asFrame', options));
      if (framed && framed.index >= 0) frames[framed.index] = framed.lines;
    }
    return this.#call(frames, method, args);
  }

  /** The same call in each document that still answers. The page itself must. */
  async callAll<Method extends PageMethod>(
    method: Method,
    ...args: Parameters<PageAgent[Method]>
  ): Promise<Awaited<Result<Method>>[]> {
    const answers = await Promise.all(
      this.all.map((page) => (page === this ? page.call(method, ...args) : unlessGone(page.call(method, ...args)))),
    );
    return answers.filter((answer) => answer !== undefined) as Awaited<Result<Method>>[];
  }

  /** Where a point of this document's viewport lies in the tab's. `reachable`: it is brought into view, and must be uncovered. */
  async toTab(point: Point, reachable: boolean): Promise<Point | Refusal> {
    if (!this.parent) return point;
    const outer = await this.parent.call('frameSpot', this.index, point, reachable);
    return isRefusal(outer) ? outer : this.parent.toTab(outer, reachable);
  }

  async #call<Method extends PageMethod>(frames: FrameLines, method: Method, args: readonly unknown[]): Result<Method> {
    const { tabId, scope } = this;
    const obstacle = dialogRefusal(tabId) ?? (TIDYING.includes(method) || this.#isStillOurs() ? undefined : TAKEN);
    if (obstacle) throw new Interruption(obstacle, true);
    const nextRef = nextRefs.value[scope.siteId] ?? 1;
    const call = {
      method,
      args,
      origins: scope.origins,
      connection: scope.connectionId,
      frames,
      nextRef,
      deadline: Date.now() + ANSWER_MS,
    };
    const answer = await unlessBlocked(
      tabId,
      this.#deliver(call),
      ANSWER_MS + (method === 'request' ? LIMITS.requestMs : 0),
    );
    if (answer.outcome === 'out_of_scope') throw new Interruption(AWAY);
    if (answer.outcome === 'crashed') throw new Error(answer.reason);
    this.#display = answer.display;
    if (answer.nextRef > nextRef)
      await nextRefs.update((all) => ({ ...all, [scope.siteId]: Math.max(all[scope.siteId] ?? 1, answer.nextRef) }));
    return answer.value as Awaited<Result<Method>>;
  }

  #isStillOurs(): boolean {
    const { siteId, connectionId } = this.scope;
    const tab = sharedTab(this.tabId);
    return (
      !paused.value && tab?.siteId === siteId && (connectionId === '' || (tab.holder ?? connectionId) === connectionId)
    );
  }

  async #deliver(call: PageCall): Promise<PageAnswer> {
    const { tabId, documentId } = this;
    await injection(documentId);
    let answer = await sendTo(tabId, documentId, call);
    // Only a call that found no listener is sent again: any other may have been acted on.
    if (answer === 'unheard')
      answer = await inject(tabId, documentId).then(
        () => sendTo(tabId, documentId, call),
        () => 'unheard',
      );
    if (typeof answer === 'string') throw new Interruption(PAGE_GONE, answer === 'unheard');
    return answer;
  }
}
