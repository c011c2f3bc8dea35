// Gets an API's own description, and passes it to the gateway to be read.
import {
  descriptionLinks,
  describesPath,
  fixedIn,
  INTROSPECTION_QUERY,
  isOpenApi,
  patternOf,
  type Operation,
  type Shapes,
} from '@sitebridge/discovery';
import { isOrdinaryLink, parseJson } from '@sitebridge/policy';
import { isRefusal, type BrowserData, type Incoming, type RequestTemplate } from '@sitebridge/protocol';
import { canonical, requestEffect, valueAt } from '@sitebridge/site-tools';
import { interval, merge, tap, type Observable } from 'rxjs';
import { send } from '../link/link';
import { isHtml } from '../site-tools/answers';
import { Visit } from '../site-tools/visit';
import { link } from '../state/cells';
import type { Stage } from '../steps/prepared';
import { eachInTurn } from '../streams';
import { redactorFor } from '../watch/known-secrets';
import { acrossPages } from './across-pages';
import { signOns$ } from './drafts';
import { isLearning, stageOf } from './learners';
import { lessonChanges$, lessonOf, reviseLesson } from './lessons';
import { servedPages$, type ServedPage } from './served-pages';

/** For each site, while Learn is on. */
const REQUESTS = 8;
const KEPT = 6;
/** For so long after a description is passed on, its reading operations may be tried without a card. */
const FRESH_MS = 5 * 60_000;

interface Description {
  readonly data: BrowserData<'described'>;
  /** Absent until it is sent. */
  sent?: { readonly at: number; readonly login: string };
}

const descriptions = new Map<string, Description>();

/** The headers with which the site's pages prove to an origin who they are. */
export function loginAt(
  siteId: string,
  address: string,
): { tokens?: Shapes; request?: RequestTemplate; origin?: string } {
  const { origin: own, pathname } = new URL(address);
  const calls = lessonOf(siteId).evidence.filter(({ url }) => url.startsWith(`${own}/`));
  const tokens = Object.fromEntries(
    calls.flatMap(({ headers }) => Object.entries(headers).filter(([, { token }]) => token)),
  );
  const request = { method: 'GET', url: own + pathname, headers: fixedIn(tokens) } as const;
  return Object.keys(tokens).length ? { tokens, request, origin: calls.at(-1)?.origin } : {};
}

/** An OpenAPI description goes again once a page has shown how it signs its requests. */
function tell(): void {
  for (const description of descriptions.values()) {
    const { data, sent } = description;
    const { request, origin } = data.kind === 'openapi' ? loginAt(data.siteId, data.url) : data;
    const login = canonical([request, origin]);
    if (!link.value.online || (sent && (!request || sent.login === login))) continue;
    description.sent = { at: Date.now(), login };
    send({ event: 'described', data: { ...data, request, origin } });
  }
}

function pass(data: BrowserData<'described'>): void {
  descriptions.set(`${data.siteId} ${data.url}`, { data });
  for (const oldest of descriptions.keys()) if (descriptions.size > KEPT) descriptions.delete(oldest);
  reviseLesson(data.siteId, ({ described }) => ({
    described: [...new Set([...described, data.url])].slice(-REQUESTS),
  }));
  tell();
}

function forgetOld(): void {
  for (const [key, { data, sent }] of descriptions)
    if (sent && Date.now() > sent.at + FRESH_MS && !isLearning(data.siteId)) descriptions.delete(key);
}

export function isFreshlyDescribed(siteId: string, { url, query = {} }: RequestTemplate): boolean {
  return [...descriptions.values()].some(
    ({ data: { text, ...about }, sent }) =>
      about.siteId === siteId &&
      about.kind === 'openapi' &&
      Date.now() < (sent?.at ?? 0) + FRESH_MS &&
      describesPath(text, new URL(url).pathname) &&
      Object.keys(query).every((name) => text.includes(name)),
  );
}

/** `anew`: even if the gateway has had it. */
export async function passOpenApi(siteId: string, address: string, whole: string, anew = false): Promise<void> {
  const redactor = await redactorFor(siteId, undefined);
  const [url, text] = [redactor.url(address.replace(/[?#].*/s, '')), redactor.known(whole)];
  const isKnown = lessonOf(siteId).described.includes(url) && descriptions.get(`${siteId} ${url}`)?.data.text === text;
  if (anew || !isKnown) pass({ siteId, url, text, kind: 'openapi' });
}

/** Whether the endpoint gave its schema. `request` is how its tools will ask it. */
export async function askSchema(
  stage: Stage,
  request: RequestTemplate,
  method = request.method,
  origin?: string,
): Promise<boolean> {
  const asking = { ...request, method, graphql: INTROSPECTION_QUERY };
  if (requestEffect(asking) !== 'read') return false;
  const visit = new Visit(stage, origin ?? new URL(request.url).origin);
  const outgoing = await visit.outgoing(asking, {});
  const answer = isRefusal(outgoing) ? outgoing : await visit.read(outgoing);
  const data = isRefusal(answer) ? undefined : valueAt(parseJson(answer.text), 'data');
  if (!Array.isArray(valueAt(data, '__schema.types'))) return false;
  const redactor = await visit.redactor();
  // A name with a part withheld would break the schema, and only these are free text.
  const text = JSON.stringify({ data }, (key, value: unknown) =>
    typeof value === 'string' && (key === 'description' || key === 'defaultValue') ? redactor.known(value) : value,
  );
  pass({ siteId: stage.scope.siteId, kind: 'graphql', url: request.url, text, request, origin });
  return true;
}

/** Whether an address may be asked for, which it then has been. */
function mayAsk(siteId: string, address: string, limit = REQUESTS): boolean {
  const { asked } = lessonOf(siteId);
  if (asked.includes(address) || asked.length >= limit) return false;
  reviseLesson(siteId, () => ({ asked: [...asked, address] }));
  return true;
}

/** Once for each endpoint, with the tokens and constants of one of the page's own operations. */
export async function introspect(stage: Stage, { method, url, query, headers, origin }: Operation): Promise<void> {
  // Links that led nowhere must leave room for it.
  if (patternOf(url).url === url && mayAsk(stage.scope.siteId, url, 2 * REQUESTS))
    await askSchema(stage, { method, url, query: fixedIn(query), headers: fixedIn(headers) }, method, origin);
}

/** One GET, signed as the site's pages sign theirs. Undefined unless it succeeds. */
export async function fetchSigned(stage: Stage, url: string, accept: string): Promise<Incoming | undefined> {
  const { request, origin } = loginAt(stage.scope.siteId, url);
  const answer = await acrossPages(stage, async (present) => {
    const visit = new Visit(present, origin ?? new URL(url).origin);
    const signed = request && (await visit.outgoing(request, {}));
    const headers = { ...(signed && !isRefusal(signed) ? signed.headers : {}), accept };
    return visit.once({ method: 'GET', url, headers });
  });
  return !isRefusal(answer) && answer.status === 200 ? answer : undefined;
}

/** A link may lead to a page of documentation, whose own links are followed but lead no further. */
async function follow({ tabId, siteId, url, html }: ServedPage, hops = 1): Promise<void> {
  for (const href of descriptionLinks(html, url)) {
    const stage = await stageOf(tabId);
    if (!stage || !isOrdinaryLink({ href, text: '', scripted: false }, stage.scope.origins) || !mayAsk(siteId, href))
      continue;
    const answer = await fetchSigned(stage, href, '*/*');
    if (answer && isOpenApi(answer.text)) await passOpenApi(siteId, answer.url, answer.text);
    else if (answer && hops && isHtml(answer))
      await follow({ tabId, siteId, url: answer.url, html: answer.text }, hops - 1);
  }
}

export const describing$: Observable<unknown> = merge(
  servedPages$.pipe(eachInTurn((page) => follow(page))),
  merge(signOns$, lessonChanges$).pipe(tap(tell)),
  interval(FRESH_MS).pipe(tap(forgetOld)),
);
