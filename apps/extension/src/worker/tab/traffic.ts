import { inScope, redactUrl, clip } from '@sitebridge/policy';
import { refuse, type Refusal } from '@sitebridge/protocol';

const READ_MS = 2_000;
const WRITE_MS = 10_000;
/** A body that the page never reads, or that streams, never completes. */
const BODY_MS = 200;
/** Requests that start later than this after a step or a load are the page's own business, such as polling. */
const CAUSED_MS = 1_000;
const ROUNDS_MS = 5_000;
const WRITES_LISTED = 5;

interface Request {
  readonly method: string;
  readonly url: string;
  readonly isDocument: boolean;
  readonly caused: boolean;
  awaitedUntil: number;
  outcome?: string;
}

interface Details {
  readonly requestId: string;
  readonly method: string;
  readonly url: string;
  readonly type: string;
  readonly statusCode?: number;
  readonly error?: string;
}

function writes({ method }: Request): boolean {
  return !['GET', 'HEAD', 'OPTIONS'].includes(method);
}

/** Watches a tab's requests for the length of one step. It needs no debugger, and sees only origins that Chrome has granted. */
export class Traffic {
  /** The status of the last document that arrived. */
  documentStatus: number | undefined;
  readonly #requests: Request[] = [];
  readonly #open = new Map<string, Request>();
  readonly #stops: (() => void)[];
  #causedUntil = Infinity;
  #turnedAt: number | undefined;

  constructor(
    tabId: number,
    private readonly origins: readonly string[],
  ) {
    const { onBeforeRequest, onBeforeRedirect, onResponseStarted, onCompleted, onErrorOccurred } = chrome.webRequest;
    const filter: chrome.webRequest.RequestFilter = {
      urls: ['<all_urls>'],
      tabId,
      types: ['main_frame', 'sub_frame', 'xmlhttprequest', 'script', 'stylesheet'],
    };
    const listeners = [
      [onBeforeRequest, (details: Details) => this.#started(details)],
      [onResponseStarted, (details: Details) => this.#answered(details, BODY_MS)],
      ...[onBeforeRedirect, onCompleted, onErrorOccurred].map((event) => [
        event,
        (details: Details) => this.#answered(details, 0),
      ]),
    ] as [typeof onCompleted, (details: Details) => void][];
    for (const [event, listener] of listeners) event.addListener(listener, filter);
    this.#stops = listeners.map(
      ([event, listener]) =>
        () =>
          event.removeListener(listener),
    );
  }

  get count(): number {
    return this.#requests.length;
  }

  get busy(): boolean {
    const now = performance.now();
    return this.#requests.some(({ awaitedUntil }) => awaitedUntil > now);
  }

  /** The page has asked its server for data. */
  fetched = false;

  /** A new document has arrived. What it sends is waited for, but is not the step's own doing. */
  turnPage(): void {
    this.#turnedAt = performance.now();
  }

  get wrote(): boolean {
    return this.#writes.length > 0;
  }

  /** A write that the step caused went out, and the connection broke before any answer. */
  get lostWrite(): boolean {
    return this.#writes.some(
      ({ caused, outcome = '' }) =>
        caused && /ERR_(?!ABORTED|BLOCKED|CONNECTION_REFUSED|NAME_|INTERNET_)/.test(outcome),
    );
  }

  get refusedWrite(): Refusal | undefined {
    const refused = this.#writes.find(({ caused, outcome }) => caused && Number(outcome) >= 400);
    return (
      refused && refuse('value_rejected', `The site answered a write with ${refused.outcome}. See what the page says.`)
    );
  }

  get #writes(): Request[] {
    return this.#requests.filter((request) => writes(request) && inScope(request.url, this.origins));
  }

  /** Marks the moment of a step or a load, whose requests are worth waiting for. */
  expect(): void {
    this.#causedUntil = performance.now() + CAUSED_MS;
  }

  /** A line for each request that wrote, with how the server answered. */
  report(): string[] {
    const sent = this.#writes.filter(({ caused, outcome }) => caused || !/^[23]/.test(outcome ?? '2'));
    const lines = sent.slice(0, WRITES_LISTED).map(({ method, url, outcome }) => {
      // Without the query, which may repeat a secret that only the page knows of.
      const { pathname } = new URL(url);
      return `${method} ${clip(redactUrl(pathname), 120)} ${outcome ?? '(no answer yet)'}`;
    });
    return sent.length > WRITES_LISTED ? [...lines, `${sent.length - WRITES_LISTED} more requests wrote.`] : lines;
  }

  stop(): void {
    for (const stop of this.#stops) stop();
  }

  #started({ requestId, method, url, type }: Details): void {
    const now = performance.now();
    const request: Request = {
      method,
      url,
      isDocument: type === 'main_frame',
      caused: now < this.#causedUntil && this.#turnedAt === undefined,
      awaitedUntil: 0,
    };
    this.fetched ||= type === 'xmlhttprequest';
    if (now < this.#causedUntil) request.awaitedUntil = now + (writes(request) ? WRITE_MS : READ_MS);
    this.#requests.push(request);
    this.#open.set(requestId, request);
  }

  #answered({ requestId, statusCode, error }: Details, bodyMs: number): void {
    const request = this.#open.get(requestId);
    if (!request) return;
    // An answer to a page that is starting often leads to its next request.
    const now = performance.now();
    if (request.awaitedUntil > now && now - (this.#turnedAt ?? -Infinity) < ROUNDS_MS)
      this.#causedUntil = Math.max(this.#causedUntil, now + CAUSED_MS / 4);
    request.outcome ??= error ?? String(statusCode);
    request.awaitedUntil = Math.min(request.awaitedUntil, performance.now() + bodyMs);
    if (request.isDocument && !error) this.documentStatus = statusCode;
  }
}
