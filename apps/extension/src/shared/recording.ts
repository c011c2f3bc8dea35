// Tasks on their way to becoming site tools. They hold what was typed, so they are in session storage only.
import type { RecordedStep } from '@sitebridge/protocol';
import { storageKey } from './storage-key';

export interface Recording {
  readonly id: string;
  /** As they were seen: with no holes yet, and their braces not doubled. */
  readonly steps: readonly RecordedStep[];
  /** What was left out, and why it ended if the person did not end it. */
  readonly notes: readonly string[];
  /** The tab that is being recorded. Without it, the recording waits for its review. */
  readonly tabId?: number;
  /** The path of the page that is listening, redacted. */
  readonly listening?: string;
}

/** A plan that an AI app has completed. */
export interface RecentPlan {
  readonly id: string;
  readonly siteId: string;
  readonly connection: string;
  /** Its steps in a few words. */
  readonly summary: string;
  readonly until: number;
  readonly steps: readonly RecordedStep[];
  /** Why it cannot be kept. */
  readonly obstacle?: string;
}

/** By site. */
export const RECORDINGS = storageKey<Readonly<Record<string, Recording>>>('session', 'recordings', {});
/** The latest first. */
export const RECENT_PLANS = storageKey<readonly RecentPlan[]>('session', 'recentPlans', []);
