// Reads a list to its end, or as far as is wanted, and knows which of the two it did.
import { isOrdinaryLink } from '@sitebridge/policy';
import {
  isRefusal,
  LIMITS,
  refuse,
  type FetchStep,
  type Incoming,
  type Outgoing,
  type Paging,
} from '@sitebridge/protocol';
import { canonical, isFields, textOf, valueAt, withFields, type Args } from '@sitebridge/site-tools';
import { refusalFor } from '../approvals/readiness';
import { complaintIn, dataOf, type Failure } from './answers';
import { htmlBatch } from './html';
import type { Batch } from './intent';
import type { Visit } from './visit';

/** So that the reply comes within the call. */
const READING_MS = LIMITS.callMs - 10_000;
const PAGES_AT_ONCE = 4;
const TOTAL_HEADERS = ['x-total-count', 'x-total', 'x-wp-total', 'total-count', 'x-pagination-total-count'];
const NOT_JSON = refuse('request_failed', 'The site did not answer with JSON. The tool may be out of date.');
const ASTRAY = refuse('request_failed', 'Its address is not one that may be followed.');
const BY_SCRIPT = refuse('request_failed', "Only the page's own control loads it. Narrow the list, or use the page.");
const NOT_THERE = refuse(
  'not_found',
  'The answer holds no such record or list. Check the id; or the tool may be out of date.',
);

export interface Reading {
  readonly rows: readonly unknown[];
  /** The answer was one record, not a list. */
  readonly isRecord: boolean;
  readonly complete: boolean;
  readonly total?: number;
  readonly language?: string;
  /** Why a later page could not be read. */
  readonly stopped?: Failure;
  /** Of the last page. */
  readonly incoming: Incoming;
}

export interface Wanted {
  /** For GraphQL, the fields to ask for. */
  readonly fields?: readonly string[];
  /** The rows that are wanted for certain, and so may be asked for ahead. */
  readonly upTo?: number;
  readonly enough: (rows: readonly unknown[], total?: number) => boolean;
}

interface Answer extends Batch {
  readonly incoming: Incoming;
  readonly isRecord?: boolean;
  readonly cursor?: unknown;
}

function totalIn({ headers }: Incoming, data: unknown, paging?: Paging): number | undefined {
  const told = paging?.total === undefined ? TOTAL_HEADERS.map((name) => headers[name]) : [valueAt(data, paging.total)];
  const text = [...told.map(textOf), /\/(\d+)$/.exec(headers['content-range'] ?? '')?.[1] ?? ''].find((value) =>
    /^\d+$/.test(value),
  );
  return text === undefined ? undefined : Number(text);
}

async function answerTo(visit: Visit, step: FetchStep, outgoing: Outgoing): Promise<Answer | Failure> {
  const incoming = await visit.read(outgoing, step.html !== undefined);
  if (isRefusal(incoming)) return incoming;
  if (step.html) {
    const batch = await htmlBatch(visit, step, incoming);
    return isRefusal(batch) ? batch : { ...batch, incoming, isRecord: step.html === true };
  }
  const data = await dataOf(incoming);
  if (data === undefined) return incoming.status === 204 ? { rows: [], incoming } : NOT_JSON;
  const { paging, at } = step;
  const result = valueAt(data, at);
  const failure = complaintIn(data, result, false);
  const total = totalIn(incoming, data, paging);
  // An empty list may be null, or be left out.
  if (!failure && (result ?? undefined) === undefined && (total === 0 || (paging && result === null)))
    return { rows: [], incoming, total };
  if (failure || result === undefined || result === null) return failure ?? NOT_THERE;
  const told = paging?.next === undefined ? undefined : valueAt(data, paging.next);
  const inHeader = /<([^>]*)>[^,<]*\brel="?next\b/.exec(incoming.headers['link'] ?? '')?.[1];
  const next = inHeader ?? (paging?.by === 'link' && typeof told === 'string' && told ? told : undefined);
  const flag = paging?.more === undefined ? undefined : valueAt(data, paging.more);
  return {
    ...{ incoming, next, cursor: told, isRecord: !Array.isArray(result), total },
    rows: Array.isArray(result) ? result : [result],
    more: typeof flag === 'boolean' ? flag : next ? true : paging?.next === undefined ? undefined : Boolean(told),
  };
}

/** The site chooses the address, and it is asked for with the tool's tokens, so it must be more of the same list. */
function following(first: Outgoing, { next = '', incoming }: Answer): Outgoing | Failure {
  const [from, to] = [new URL(first.url), URL.parse(next, incoming.url)];
  if (!next || !to || first.method !== 'GET') return ASTRAY;
  // A server behind a proxy often names itself wrongly.
  if (to.pathname === from.pathname) return { ...first, url: from.origin + to.pathname + to.search };
  return isOrdinaryLink({ href: to.href, text: '', scripted: false }, [from.origin])
    ? { ...first, url: to.href }
    : ASTRAY;
}

function pagingArgs(paging: Paging | undefined, page: number, offset: number, cursor: unknown): Args {
  const { by, param, sizeParam, size, first = 1 } = paging ?? {};
  const place = by === 'page' ? first + page : by === 'offset' ? offset : by === 'cursor' ? cursor : undefined;
  return { ...(param && { [param]: place }), ...(sizeParam && { [sizeParam]: size }) };
}

export async function readPages(visit: Visit, step: FetchStep, args: Args, wanted: Wanted): Promise<Reading | Failure> {
  const { request, paging } = step;
  const document = request.graphql && withFields(request.graphql, wanted.fields ?? step.shown ?? []);
  const deadline = performance.now() + READING_MS;
  const counts = paging?.by === 'page' || paging?.by === 'offset';
  const rows: unknown[] = [];
  const ask = async (page: number, offset: number, last?: Answer): Promise<Answer | Failure> => {
    const own = await visit.outgoing(
      request,
      { ...args, ...pagingArgs(paging, page, offset, last?.cursor) },
      { document },
    );
    const outgoing = isRefusal(own) || !last || counts || paging?.by === 'cursor' ? own : following(own, last);
    return isRefusal(outgoing) ? outgoing : answerTo(visit, step, outgoing);
  };
  const first = await ask(0, 0);
  if (isRefusal(first)) return first;
  const { total, language, isRecord = false } = first;
  const end = ({ incoming }: Answer, complete: boolean, stopped?: Failure): Reading => ({
    ...{ rows, incoming, language, isRecord, stopped, total },
    complete: complete && (isRecord || rows.length >= (total ?? 0)),
  });
  // Where the pages are numbered and the total is known, the next few are on their way while one is read.
  const size = first.rows.length;
  const pages = counts && size ? Math.min(total ?? 0, wanted.upTo ?? 0, LIMITS.maxRows) / size : 0;
  const early = new Map<number, Promise<Answer | Failure>>();
  const askAhead = (page: number, last: Answer): Promise<Answer | Failure> => {
    if (rows.length !== page * size || page >= pages) return ask(page, rows.length, last);
    for (let ahead = page; ahead < Math.min(page + PAGES_AT_ONCE, pages); ahead++)
      if (!early.has(ahead)) early.set(ahead, ask(ahead, ahead * size).catch(refusalFor));
    const answer = early.get(page) as Promise<Answer | Failure>;
    return (early.delete(page), answer);
  };
  for (let [page, last] = [1, first]; ; page++) {
    for (const row of last.rows) rows.push(row);
    // A site may give fewer than it was asked for, so only a page shorter than its own first is the last.
    const goesOn = counts && (total === undefined ? last.rows.length >= first.rows.length : rows.length < total);
    if (isRecord || !(last.more ?? (goesOn && last.rows.length > 0))) return end(last, true);
    if (!last.rows.length && counts) return end(last, false);
    if (wanted.enough(rows, total) || rows.length >= LIMITS.maxRows || performance.now() > deadline)
      return end(last, rows.length === total);
    if (step.html && !last.next) return rows.length === total ? end(last, true) : end(last, false, BY_SCRIPT);
    const next = await askAhead(page, last);
    // Some sites answer 404 for the page after the last.
    if (isRefusal(next))
      return next.code === 'not_found' && counts && !last.more ? end(last, true) : end(last, false, next);
    // The site took no notice of the paging, or gives its last page for any later one.
    if (next.incoming.text === last.incoming.text || (step.html && canonical(next.rows) === canonical(last.rows)))
      return end(last, !last.more && (page > 1 || rows.length !== paging?.size));
    last = next;
  }
}

/** A record that is not an object still has a column. */
export function asFields(row: unknown): Readonly<Record<string, unknown>> {
  return isFields(row) ? row : { value: row };
}
