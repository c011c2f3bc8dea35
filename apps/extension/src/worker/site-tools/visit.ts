// Sends a site tool's requests from the site's tab, to allowed origins only.
import { inScope, type Redactor } from '@sitebridge/policy';
import {
  isRefusal,
  LIMITS,
  refuse,
  type Incoming,
  type Outgoing,
  type Refusal,
  type RequestTemplate,
  type Unanswered,
} from '@sitebridge/protocol';
import { canonical, requestFrom, tokensIn, type Args } from '@sitebridge/site-tools';
import { Interruption } from '../interruption';
import { scopeOf } from '../state/scope';
import type { Stage } from '../steps/prepared';
import { requirePage } from '../tab/current-page';
import type { Page } from '../tab/page';
import { requestsIn, type RequestEvent } from '../tab/requests';
import { until } from '../until';
import { redactorFor } from '../watch/known-secrets';
import { isSignInAddress, LOST, statusFailure, wallIn, type Failure } from './answers';
import { readTokens } from './tokens';

const MAX_REDIRECTS = 5;
/** Chrome tells the worker of a redirect at about the time that it tells the page. */
const REDIRECT_NEWS_MS = 200;
const DEFAULT_RETRY_MS = 1_000;

const OUTSIDE = refuse(
  'origin_not_allowed',
  'The request, or its redirect, leads outside the allowed origins, and was not sent there.',
);
const UNANSWERED: Readonly<Record<Unanswered['failure'], Refusal>> = {
  network: refuse('request_failed', 'The request got no answer that the page may read. Try again later.'),
  redirected: refuse('request_failed', 'The request was redirected in a way that cannot be followed.'),
  timeout: refuse('request_failed', `The site did not answer within ${LIMITS.requestMs / 1_000} s.`),
  too_large: refuse('too_large', `The answer is over ${LIMITS.answerBytes / 2 ** 20} MiB. Ask for less.`),
};

function retryMs({ headers }: Incoming, tries: number): number {
  const after = headers['retry-after'] ?? '';
  const ms = /^\d+$/.test(after) ? Number(after) * 1_000 : Date.parse(after) - Date.now();
  return Number.isNaN(ms) ? DEFAULT_RETRY_MS * 2 ** tries : Math.max(ms, DEFAULT_RETRY_MS / 10);
}

/** Unless asked for JSON, some frameworks answer a failed validation with a redirect to a page. */
function accepting(outgoing: Outgoing, wantsPage: boolean): Outgoing {
  const isSaid = wantsPage || Object.keys(outgoing.headers).some((name) => /^accept$/i.test(name));
  return isSaid ? outgoing : { ...outgoing, headers: { ...outgoing.headers, accept: 'application/json, */*;q=0.1' } };
}

/** One run of a tool in a tab. */
export class Visit {
  readonly page: Page;
  /** Tokens that it has read, and whatever else no reply may repeat. */
  readonly secrets = new Set<string>();
  /** Called just before each write. */
  sending: () => void = () => undefined;
  /** After a 429, no request is sent before this time. */
  #quietUntil = 0;
  #patientUntil: number | undefined;

  /** `home` is the origin whose document holds the tool's tokens. */
  constructor(
    readonly stage: Stage,
    private readonly home: string,
  ) {
    const top = requirePage(stage.page);
    this.page = top.all.find(({ url }) => inScope(url, [home])) ?? top;
  }

  /** Tokens are read anew for each request, since sites replace them. */
  async outgoing(
    template: RequestTemplate,
    args: Args,
    more: { record?: unknown; document?: string } = {},
  ): Promise<Outgoing | Refusal> {
    const sources = tokensIn(template);
    if (sources.length && !inScope(this.page.url, [this.home]))
      return refuse('wrong_target', `The tool takes its token from a page of ${this.home}. Navigate there first.`);
    const values = await readTokens(this.page, sources);
    const missing = sources.find((_source, index) => !values[index]);
    if (missing)
      return refuse(
        'signed_out',
        `This page holds no token in its ${missing.from}. Navigate to the site's start page, or hand over to the person to sign in.`,
      );
    const tokens = new Map(
      sources.map((source, index) => [canonical(source), `${source.prefix ?? ''}${values[index]}`]),
    );
    for (const value of values) this.secrets.add(value ?? '');
    return requestFrom(template, { args, tokens, record: more.record }, more.document);
  }

  /** The answer to a request that only reads, if it is a success. It waits as long as a 429 asks, within a limit. */
  async read(outgoing: Outgoing, wantsPage = false): Promise<Incoming | Failure> {
    for (let tries = 0; ; tries++) {
      while (performance.now() < this.#quietUntil)
        await new Promise((resolve) => setTimeout(resolve, this.#quietUntil - performance.now()));
      const incoming = await this.#send(accepting(outgoing, wantsPage));
      if (isRefusal(incoming)) return incoming;
      if ('failure' in incoming) return UNANSWERED[incoming.failure];
      const pause = retryMs(incoming, tries);
      if (incoming.status !== 429) return wallIn(incoming, wantsPage) ?? statusFailure(incoming) ?? incoming;
      this.#patientUntil ??= performance.now() + LIMITS.retryAfterMs;
      if (performance.now() + pause > this.#patientUntil)
        return refuse(
          'rate_limited',
          `The site answered 429, too many requests. Wait ${Math.ceil(pause / 1_000)} s before trying again.`,
        );
      this.#quietUntil = Math.max(this.#quietUntil, performance.now() + pause);
    }
  }

  /** The answer to one request that only reads, whatever its status. */
  async once(outgoing: Outgoing): Promise<Incoming | Refusal> {
    const incoming = await this.#send(outgoing);
    return 'failure' in incoming ? UNANSWERED[incoming.failure] : incoming;
  }

  /** Sends a write, once. The answer may still be a failure; `LOST` is for one that does not tell. */
  async write(outgoing: Outgoing, wantsPage = false): Promise<Incoming | Refusal> {
    this.sending();
    try {
      const incoming = await this.#send(accepting(outgoing, wantsPage), true);
      if (isRefusal(incoming)) return incoming;
      return 'failure' in incoming || [502, 504].includes(incoming.status)
        ? LOST
        : (wallIn(incoming, wantsPage) ?? incoming);
    } catch (error) {
      return error instanceof Interruption && error.undelivered ? error.refusal : LOST;
    }
  }

  /** Call it after reading what is to be shown. */
  redactor(): Promise<Redactor> {
    return redactorFor(this.stage.scope.siteId, this.stage.page, this.secrets);
  }

  async #send(outgoing: Outgoing, isWrite = false, hops = 0): Promise<Incoming | Unanswered | Refusal> {
    const scope = scopeOf({ ...this.stage.scope, connectionId: this.stage.scope.connectionId || null });
    if (isRefusal(scope) || !inScope(outgoing.url, scope.origins)) return isRefusal(scope) ? scope : OUTSIDE;
    const events: RequestEvent[] = [];
    const listening = requestsIn(this.page.tabId).subscribe((event) => events.push(event));
    const own = (): RequestEvent[] => {
      const id = events.find(
        ({ url, method }) => url === new URL(outgoing.url).href && method === outgoing.method,
      )?.requestId;
      return events.filter(({ requestId, stage }) => requestId === id && stage === 'ended');
    };
    try {
      const incoming = await this.page.call('request', outgoing);
      if (!('failure' in incoming)) return hops ? { ...incoming, redirected: true } : incoming;
      const ended = await until(
        () => Promise.resolve(own()),
        ({ length }) => length > 0,
        REDIRECT_NEWS_MS,
      );
      const { redirectUrl: url, statusCode = 0 } = ended.findLast(({ redirectUrl }) => redirectUrl) ?? {};
      if (!url || hops === MAX_REDIRECTS) return incoming;
      if (isSignInAddress(url))
        return refuse('signed_out', 'The site sends the request to a sign-in. Hand over to the person.');
      // A write that is sent on may have been made, and is never sent a second time.
      if (isWrite && (statusCode > 303 || !inScope(url, scope.origins))) return incoming;
      if (!isWrite && outgoing.method !== 'GET') return incoming;
      // As in a browser, tokens do not follow a request to another origin.
      const next = await this.#send({ method: 'GET', url, headers: {} }, false, hops + 1);
      return isWrite && isRefusal(next) ? incoming : next;
    } finally {
      listening.unsubscribe();
    }
  }
}
