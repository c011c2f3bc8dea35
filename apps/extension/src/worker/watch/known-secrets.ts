// The secret values that a watched site has been seen to hold, which are withheld wherever else they turn up.
import { MAX_SECRET_CHARS, Redactor, secretsAmong, type SecretValues } from '@sitebridge/policy';
import { auditTime, Subject, type Observable } from 'rxjs';
import { storageKey } from '../../shared/storage-key';
import { Cell } from '../state/cell';
import { eachInTurn } from '../streams';
import { command, isAttached } from '../tab/debugger';
import { Page } from '../tab/page';
import { allWatches } from './record';

/** For each site and kind. What the page still holds is asked for again at each read, however much that is. */
const KEPT_CHARS = 100_000;
const SAVE_MS = 100;
const KINDS = ['certain', 'likely'] as const;

const stored = new Cell(storageKey<Readonly<Record<string, SecretValues>>>('session', 'knownSecrets', {}));
const sites = new Map<string, Record<keyof SecretValues, Set<string>>>();
const changes = new Subject<void>();

function knownTo(siteId: string): Record<keyof SecretValues, Set<string>> {
  const { certain, likely } = stored.value[siteId] ?? {};
  const known = sites.get(siteId) ?? { certain: new Set(certain), likely: new Set(likely) };
  sites.set(siteId, known);
  return known;
}

export function learn(siteId: string, values: SecretValues): void {
  const known = knownTo(siteId);
  for (const kind of KINDS) {
    const { size } = known[kind];
    // Less than is kept, or a large cache would push itself out and be learnt again without end.
    let room = KEPT_CHARS / 2;
    for (const value of values[kind])
      if (value.length <= MAX_SECRET_CHARS && (room -= value.length) >= 0) known[kind].add(value);
    if (known[kind].size > size) changes.next();
  }
}

export function forgetSecrets(keeps: (siteId: string) => boolean): void {
  const gone = [...Object.keys(stored.value), ...sites.keys()].filter((siteId) => !keeps(siteId));
  for (const siteId of gone) sites.set(siteId, { certain: new Set(), likely: new Set() });
  if (gone.some((siteId) => siteId in stored.value)) changes.next();
}

async function cookiesFor(tabId: number, urls: readonly string[]): Promise<SecretValues> {
  const { cookies } = await command(tabId, 'Network.getCookies', { urls: [...urls] });
  return secretsAmong(cookies.map(({ name, value, httpOnly }) => ({ name, value, isSecret: httpOnly })));
}

/** Asks a tab for the secrets that it holds now. `thorough` looks at every field. */
export async function gatherSecrets(siteId: string, page: Page, thorough: boolean): Promise<SecretValues[]> {
  const urls = page.all.map(({ url }) => url).filter((url) => url.startsWith('http'));
  const [inPage, cookies] = await Promise.all([
    page.callAll('secretValues', thorough),
    isAttached(page.tabId) ? cookiesFor(page.tabId, urls) : secretsAmong([]),
  ]);
  const found = [...inPage, cookies];
  for (const values of found) learn(siteId, values);
  return found;
}

/** Call it after reading what is to be shown, so that it knows every secret that is as old as that. */
export async function redactorFor(siteId: string, page: unknown, more: Iterable<string> = []): Promise<Redactor> {
  const present = page instanceof Page ? await gatherSecrets(siteId, page, true) : [];
  return new Redactor([
    ...more,
    ...[knownTo(siteId), ...present].flatMap(({ certain, likely }) => [...certain, ...likely]),
  ]);
}

/** Over every text in a record. */
export function scrubbed<Value>(value: Value, redactor: Redactor): Value {
  const scrub = (key: string, inner: unknown): unknown =>
    typeof inner === 'string' && !/^(?:requestId|sessionId|origin|script)$/.test(key) ? redactor.known(inner) : inner;
  return JSON.parse(JSON.stringify(value, scrub)) as Value;
}

/** The oldest values go, once they are out of everything that was recorded. */
function trim(siteId: string, values: Set<string>): void {
  let chars = [...values].reduce((sum, { length }) => sum + length, 0);
  if (chars <= KEPT_CHARS) return;
  const old = [...values].filter(({ length }) => (chars -= length) + length > KEPT_CHARS / 2);
  const redactor = new Redactor(old);
  for (const lane of allWatches().flatMap(({ tally, lanes }) => (tally.siteId === siteId ? lanes : []))) {
    for (const entry of lane.all.filter((candidate) => redactor.spans(JSON.stringify(candidate)).length)) {
      lane.remove(entry);
      lane.add(Object.assign(entry, scrubbed(entry, redactor)));
    }
  }
  for (const value of old) values.delete(value);
}

function save(): Promise<void> {
  for (const [siteId, known] of sites) for (const kind of KINDS) trim(siteId, known[kind]);
  const all = [...new Set([...Object.keys(stored.value), ...sites.keys()])].map((siteId) => {
    const { certain, likely } = knownTo(siteId);
    return [siteId, { certain: [...certain], likely: [...likely] }] as const;
  });
  return stored.set(Object.fromEntries(all.filter(([, { certain, likely }]) => certain.length + likely.length)));
}

export const savingSecrets$: Observable<unknown> = changes.pipe(auditTime(SAVE_MS), eachInTurn(save));
