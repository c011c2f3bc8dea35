// The watches' bounded buffers. Memory is read, and session storage is kept a moment behind it, for the next worker.
import type { MessageRecord, RequestRecord } from '@sitebridge/devtools';
import { LIMITS } from '@sitebridge/protocol';
import { auditTime, Subject, type Observable } from 'rxjs';
import { eachInTurn } from '../streams';

const SAVE_MS = 100;
const SCRIPTS_KEPT = 1_000;
const PREFIX = 'watch ';

/** How the request for a script ended. `asked` is the address that it began with. */
type ScriptAnswer = RequestRecord & { readonly asked: string };

interface Lanes {
  requests: RequestRecord;
  errors: MessageRecord;
  messages: MessageRecord;
  scripts: ScriptAnswer;
}
type Entry = Lanes[keyof Lanes];

interface Tally {
  readonly siteId: string;
  readonly lastIds: Record<'requests' | 'messages', number>;
  dropped: Record<keyof Lanes, number>;
  /** The debugger was away for a while, so something may be missing. */
  interrupted: boolean;
  /** The time of the latest console message. */
  heardUntil: number;
}

/** By storage key. What has no value is to be removed. */
const unsaved = new Map<string, Entry | Tally | undefined>();
/** The bytes that each saved key takes. */
const saved = new Map<string, number>();
const changes = new Subject<void>();
const watches = new Map<number, Watch>();

function mark(key: string, value?: Entry | Tally): void {
  if (value || saved.has(key)) unsaved.set(key, value);
  else unsaved.delete(key);
  changes.next();
}

/** The latest entries of one kind, the least recently touched first. */
export class Lane<Value extends Entry> {
  readonly #entries = new Map<string, Value>();

  constructor(
    private readonly prefix: string,
    private readonly limit: number,
    private readonly keyOf: (entry: Value) => string,
    private readonly onDropped: () => void,
  ) {}

  get all(): Value[] {
    return [...this.#entries.values()];
  }

  get bytes(): number {
    return this.all.reduce((sum, { id }) => sum + (saved.get(this.prefix + id) ?? 0), 0);
  }

  get(key: string): Value | undefined {
    return this.#entries.get(key);
  }

  add(entry: Value): void {
    this.#entries.delete(this.keyOf(entry));
    this.#entries.set(this.keyOf(entry), entry);
    this.save(entry);
    if (this.#entries.size > this.limit) this.dropOldest();
  }

  /** After a change to an entry. */
  save(entry: Value): void {
    if (this.get(this.keyOf(entry)) === entry) mark(this.prefix + entry.id, entry);
  }

  remove(entry: Value): void {
    this.#entries.delete(this.keyOf(entry));
    mark(this.prefix + entry.id);
  }

  /** Gives the bytes that this frees. */
  dropOldest(): number {
    const [oldest] = this.#entries.values();
    if (!oldest) return 0;
    this.remove(oldest);
    this.onDropped();
    return saved.get(this.prefix + oldest.id) ?? 0;
  }

  clear(): void {
    for (const entry of this.all) this.remove(entry);
  }
}

/** The record of one tab. */
export class Watch {
  readonly requests: Lane<RequestRecord>;
  readonly errors: Lane<MessageRecord>;
  readonly messages: Lane<MessageRecord>;
  readonly scripts: Lane<ScriptAnswer>;
  /** Console messages up to this time were recorded before the debugger last came. */
  retoldUntil = 0;

  constructor(
    readonly tabId: number,
    readonly tally: Tally,
  ) {
    this.requests = this.#lane('requests', LIMITS.watchedRequests, ({ requestId }) => requestId);
    this.errors = this.#lane('errors', LIMITS.watchedErrors, ({ group }) => group);
    this.messages = this.#lane('messages', LIMITS.watchedMessages, ({ group }) => group);
    this.scripts = this.#lane('scripts', SCRIPTS_KEPT, ({ id }) => String(id));
  }

  get lanes(): Lane<Entry>[] {
    return [this.requests, this.errors, this.messages, this.scripts] as unknown as Lane<Entry>[];
  }

  newId(kind: keyof Tally['lastIds']): number {
    this.saveTally();
    return ++this.tally.lastIds[kind];
  }

  saveTally(): void {
    if (watches.get(this.tabId) === this) mark(PREFIX + this.tabId, this.tally);
  }

  #lane<Name extends keyof Lanes>(name: Name, limit: number, keyOf: (entry: Lanes[Name]) => string): Lane<Lanes[Name]> {
    const dropped = (): void => (this.tally.dropped[name]++, this.saveTally());
    return new Lane(`${PREFIX}${this.tabId} ${name} `, limit, keyOf, dropped);
  }
}

export function watchOf(tabId: number): Watch | undefined {
  return watches.get(tabId);
}

export function allWatches(): Watch[] {
  return [...watches.values()];
}

export function beginWatch(tabId: number, siteId: string): Watch {
  const dropped = { requests: 0, errors: 0, messages: 0, scripts: 0 };
  const watch = new Watch(tabId, {
    siteId,
    lastIds: { requests: 0, messages: 0 },
    dropped,
    interrupted: false,
    heardUntil: 0,
  });
  watches.set(tabId, watch);
  watch.saveTally();
  return watch;
}

export function endWatch(watch: Watch): void {
  for (const lane of watch.lanes) lane.clear();
  watches.delete(watch.tabId);
  mark(PREFIX + watch.tabId);
}

/** At the worker's start. */
export async function loadWatches(): Promise<void> {
  const stored = Object.entries(await chrome.storage.session.get<Record<string, string>>(null))
    .filter(([key]) => key.startsWith(PREFIX))
    .map(
      ([key, text]) => (saved.set(key, bytesOf(text)), { names: key.split(' '), value: JSON.parse(text) as unknown }),
    );
  const { 2: tallies = [], 4: entries = [] } = Object.groupBy(stored, ({ names }) => names.length);
  for (const { names, value } of tallies) watches.set(Number(names[1]), new Watch(Number(names[1]), value as Tally));
  for (const { names, value } of entries.sort((a, b) => (a.value as Entry).at - (b.value as Entry).at))
    (watches.get(Number(names[1]))?.[names[2] as keyof Lanes] as Lane<Entry> | undefined)?.add(value as Entry);
  unsaved.clear();
}

function bytesOf(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** The fullest lane gives way, so that one tab's flood costs the others nothing. */
function makeRoom(): void {
  const lanes = allWatches().flatMap((watch) => watch.lanes.map((lane) => ({ lane, bytes: lane.bytes })));
  for (let total = lanes.reduce((sum, { bytes }) => sum + bytes, 0); total > LIMITS.watchBytes;) {
    const fullest = lanes.reduce((a, b) => (b.bytes > a.bytes ? b : a));
    const freed = fullest.lane.dropOldest();
    [fullest.bytes, total] = [fullest.bytes - freed, total - freed];
  }
}

async function save(): Promise<void> {
  // As text, whose size in storage is known.
  const texts = new Map<string, string>();
  for (const [key, value] of unsaved) if (value) texts.set(key, JSON.stringify(value));
  for (const [key, text] of texts) saved.set(key, bytesOf(text));
  makeRoom();
  const gone = [...unsaved].filter(([, value]) => !value).map(([key]) => key);
  for (const key of gone) for (const map of [saved, texts]) map.delete(key);
  unsaved.clear();
  await Promise.all([chrome.storage.session.remove(gone), chrome.storage.session.set(Object.fromEntries(texts))]);
}

export const saving$: Observable<unknown> = changes.pipe(auditTime(SAVE_MS), eachInTurn(save));
