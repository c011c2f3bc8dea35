// Tells the gateway of the tools that each source has found so far.
import type { Draft, Findings } from '@sitebridge/discovery';
import { auditTime, distinctUntilChanged, filter, map, merge, Subject, tap, type Observable } from 'rxjs';
import { storageKey } from '../../shared/storage-key';
import { send } from '../link/link';
import { Cell } from '../state/cell';
import { link } from '../state/cells';
import { eachInTurn } from '../streams';
import { isLearning, learningEnds$ } from './learners';

const OFFER_MS = 200;

interface Offer {
  readonly siteId: string;
  readonly source: string;
  readonly findings: Findings;
  isSent: boolean;
}

/** By site and source, the keys that the gateway has been told since Learn went on. What was learnt before that is never retired. */
const told = new Cell(
  storageKey<Readonly<Record<string, Readonly<Record<string, readonly string[]>>>>>('session', 'toldDrafts', {}),
);
const offers = new Map<string, Offer>();
const changes = new Subject<string>();
/** The ids of sites that have other drafts than before. */
export const draftChanges$: Observable<string> = changes;

/** `findings` are all that the source has. Those of its earlier drafts that are not among them are retired. */
export function offerDrafts(siteId: string, source: string, findings: Findings): void {
  const name = `${siteId} ${source}`;
  if (JSON.stringify(offers.get(name)?.findings) === JSON.stringify(findings)) return;
  offers.set(name, { siteId, source, findings, isSent: false });
  changes.next(siteId);
}

/** What the sources have on offer. */
export function draftsOf(siteId: string): Draft[] {
  return [...offers.values()].flatMap((offer) => (offer.siteId === siteId ? offer.findings.drafts : []));
}

export function hasFoundTools(siteId: string): boolean {
  return draftsOf(siteId).length > 0 || Object.values(told.value[siteId] ?? {}).some(({ length }) => length);
}

async function tell(offer: Offer): Promise<void> {
  const { siteId, source, findings } = offer;
  const keys = findings.drafts.map(({ key }) => key);
  const standing = new Set(draftsOf(siteId).map(({ key }) => key));
  const retired = told.value[siteId]?.[source]?.filter((key) => !standing.has(key)) ?? [];
  // Each message's notes replace those of the last, whatever its source.
  const skipped = [...offers.values()].flatMap((other) => (other.siteId === siteId ? other.findings.skipped : []));
  offer.isSent = true;
  if (keys.length + retired.length + findings.skipped.length)
    send({ event: 'learned', data: { siteId, retired, drafts: [...findings.drafts], skipped } });
  await told.update((all) => ({ ...all, [siteId]: { ...all[siteId], [source]: keys } }));
}

async function flush(): Promise<void> {
  for (const offer of offers.values()) if (!offer.isSent && link.value.online) await tell(offer);
  for (const [name, { siteId, isSent }] of offers) if (isSent && !isLearning(siteId)) offers.delete(name);
  const isOver = (siteId: string): boolean => !isLearning(siteId) && !draftsOf(siteId).length;
  await told.update((all) =>
    Object.keys(all).some(isOver) ? Object.fromEntries(Object.entries(all).filter(([id]) => !isOver(id))) : all,
  );
}

export const signOns$: Observable<unknown> = link.value$.pipe(
  map(({ online }) => online),
  distinctUntilChanged(),
  filter(Boolean),
);

export const offering$: Observable<unknown> = merge(
  changes,
  learningEnds$,
  // What was sent just before the link broke may not have arrived.
  signOns$.pipe(tap(() => offers.forEach((offer) => (offer.isSent = false)))),
).pipe(auditTime(OFFER_MS), eachInTurn(flush));
