// What each site has shown since its Learn switch went on. It outlives the worker, and not the switch.
import { Seen, type Operation } from '@sitebridge/discovery';
import { auditTime, Subject, type Observable } from 'rxjs';
import { storageKey } from '../../shared/storage-key';
import { Cell } from '../state/cell';
import { eachInTurn } from '../streams';
import { isLearning } from './learners';

const SAVE_MS = 100;

interface Saved {
  evidence: readonly Operation[];
  skipped: readonly string[];
  /** The addresses that were asked for a description, each once. */
  asked: readonly string[];
  /** Those that gave one. */
  described: readonly string[];
  hasAskedToProbe: boolean;
  readonly hashes: readonly number[];
}

export type Lesson = Omit<Saved, 'hashes'> & { readonly seen: Seen };

const NOTHING: Saved = { evidence: [], skipped: [], asked: [], described: [], hasAskedToProbe: false, hashes: [] };

const saved = new Cell(storageKey<Readonly<Record<string, Saved>>>('session', 'lessons', {}));
const lessons = new Map<string, Lesson>();
const changes = new Subject<string>();
/** The ids of sites that have shown something new. */
export const lessonChanges$: Observable<string> = changes;

export function lessonOf(siteId: string): Lesson {
  const known = lessons.get(siteId);
  if (known) return known;
  const { hashes, ...rest } = saved.value[siteId] ?? NOTHING;
  const lesson = { ...rest, seen: new Seen(hashes) };
  if (isLearning(siteId)) lessons.set(siteId, lesson);
  return lesson;
}

export function reviseLesson(siteId: string, change: (lesson: Lesson) => Partial<Lesson>): void {
  if (!isLearning(siteId)) return;
  const lesson = lessonOf(siteId);
  Object.assign(lesson, change(lesson));
  changes.next(siteId);
}

export function dropLesson(siteId: string): Promise<void> {
  lessons.delete(siteId);
  return saved.update((all) => Object.fromEntries(Object.entries(all).filter(([id]) => id !== siteId)));
}

function save(): Promise<void> {
  const all = [...lessons].map(([siteId, { seen, ...rest }]) => [siteId, { ...rest, hashes: seen.saved }] as const);
  return saved.update((before) => ({ ...before, ...Object.fromEntries(all.filter(([siteId]) => isLearning(siteId))) }));
}

export const savingLessons$: Observable<unknown> = changes.pipe(auditTime(SAVE_MS), eachInTurn(save));
