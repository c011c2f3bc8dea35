import { inScope, redactUrl, clip } from '@sitebridge/policy';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { Subject, type Observable, type Subscription } from 'rxjs';
import { requestsIn, type RequestEvent } from './requests';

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

function writes({ method }: Request): boolean {
  return !['GET', 'HEAD', 'OPTIONS'].includes(method);
}

/** Watches a tab's requests for the length of one step. */
export class Traffic {
  /** The status of the last document that arrived. */
  documentStatus: number | undefined;
  readonly #requests: Request[] = [];
  readonly #open = new Map<string, Request>();
  readonly #listening: Subscription;
  readonly #answers = new Subject<void>();
  readonly answers$: Observable<void> = this.#answers;
  #causedUntil = Infinity;
  #turnedAt: number | undefined;

  constructor(
    tabId: number,
    private readonly origins: readonly string[],
  ) {
    this.#listening = requestsIn(tabId).subscribe((event) =>
      event.stage === 'started' ? this.#started(event) : this.#answered(event),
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
  /** The requests whose answers its scripts have to work through. A new document's own scripts end with its load. */
  toDigest = 0;

  /** A new document has arrived. What it sends is waited for, but is not the step's own doing. */
  turnPage(): void {
    this.#turnedAt = performance.now();
    this.toDigest = 0;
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
    this.#listening.unsubscribe();
  }

  #started({ requestId, method, url, type }: RequestEvent): void {
    const now = performance.now();
    const request: Request = {
      method,
      url,
      isDocument: type === 'main_frame',
      caused: now < this.#causedUntil && this.#turnedAt === undefined,
      awaitedUntil: 0,
    };
    this.fetched ||= type === 'xmlhttprequest';
    if (type === 'xmlhttprequest' || (!request.isDocument && this.#turnedAt === undefined)) this.toDigest++;
    if (now < this.#causedUntil) request.awaitedUntil = now + (writes(request) ? WRITE_MS : READ_MS);
    this.#requests.push(request);
    this.#open.set(requestId, request);
  }

  #answered({ requestId, stage, statusCode, error }: RequestEvent): void {
    const request = this.#open.get(requestId);
    if (!request) return;
    // An answer to a page that is starting often leads to its next request.
    const now = performance.now();
    if (request.awaitedUntil > now && now - (this.#turnedAt ?? -Infinity) < ROUNDS_MS)
      this.#causedUntil = Math.max(this.#causedUntil, now + CAUSED_MS / 4);
    request.outcome ??= error ?? String(statusCode);
    request.awaitedUntil = Math.min(request.awaitedUntil, now + (stage === 'answered' ? BODY_MS : 0));
    if (request.isDocument && !error) this.documentStatus = statusCode;
    if (!this.busy) this.#answers.next();
  }
}
