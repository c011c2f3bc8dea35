// Cookies, and an authorization that Chrome adds, are told apart from their request. Their values are learnt, and never recorded.
import { cookiesIn, type Headers, type RequestRecord } from '@sitebridge/devtools';
import { secretsAmong, WITHHELD } from '@sitebridge/policy';
import type { Hearing } from './hearing';
import { learn } from './known-secrets';

type Side = 'sent' | 'received';

const EXCHANGES_KEPT = 1_000;

/** Chrome tells the hops of a redirect in order, and their headers in order, but either may come first. */
const exchanges = new Map<string, { hops: RequestRecord[] } & Record<Side, (Headers | undefined)[]>>();

function exchangeOf(requestId: string): NonNullable<ReturnType<typeof exchanges.get>> {
  const exchange = exchanges.get(requestId) ?? { hops: [], sent: [], received: [] };
  const [oldest = ''] = exchanges.set(requestId, exchange).keys();
  if (exchanges.size > EXCHANGES_KEPT) exchanges.delete(oldest);
  return exchange;
}

export function learnNamed({ watch }: Hearing, pairs: Iterable<readonly [string, string]>): void {
  const { certain } = secretsAmong([...pairs].map(([name, value]) => ({ name, value })));
  learn(watch.tally.siteId, { certain, likely: [] });
}

function note(hearing: Hearing, request: RequestRecord, side: Side, headers: Headers): void {
  for (const [name, value] of Object.entries(headers)) {
    if (name === 'authorization') learnNamed(hearing, [[name, value]]);
    else {
      // Some sites change their cookies with each answer, and those must not push a password out.
      const { certain, likely } = secretsAmong(cookiesIn(name, value));
      learn(hearing.watch.tally.siteId, { certain: [], likely: [...certain, ...likely] });
    }
    request[side] = { ...request[side], [name]: WITHHELD };
    request.credentialed ||= side === 'sent';
  }
  hearing.watch.requests.save(request);
}

function pair(hearing: Hearing, requestId: string): void {
  const exchange = exchangeOf(requestId);
  for (const side of ['sent', 'received'] as const) {
    exchange.hops.forEach((hop, index) => {
      const headers = exchange[side][index];
      if (headers) note(hearing, hop, side, headers);
      if (headers) exchange[side][index] = undefined;
    });
  }
}

/** `skipsLast`: the hop before it never went out, as when Chrome itself upgrades to https. */
export function addHop(hearing: Hearing, request: RequestRecord, skipsLast: boolean): void {
  const { hops } = exchangeOf(request.requestId);
  hops.splice(skipsLast ? -1 : hops.length, 1, request);
  pair(hearing, request.requestId);
}

export function addWireHeaders(hearing: Hearing, requestId: string, side: Side, headers: Headers): void {
  const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  exchangeOf(requestId)[side].push(
    Object.fromEntries(named.filter(([name]) => /^(?:(?:set-)?cookie|authorization)$/.test(name))),
  );
  pair(hearing, requestId);
}
