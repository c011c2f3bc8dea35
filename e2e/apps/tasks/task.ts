import type { Page } from '@playwright/test';
import type { Application } from '../application';
import type { Model } from './model';

/** The calls that do a task, written as a model would make them. It gives the answer, if the task asks for one. */
export type Script = (model: Model) => Promise<unknown>;

/** Whatever the person types while the site learns holds this word, which no application has of its own. */
export const TYPED = 'quokka';

/** Something that a person asks for, whichever tools it is done with. */
export interface Task<App extends Application = any> {
  readonly name: string;
  start(folder: string): Promise<App>;
  /** Calls `perform` once, and holds what came of it against the application's own data. */
  check(app: App, perform: () => Promise<unknown>): Promise<void>;
  readonly withSiteBridge: Script;
  /** What the person does from the start page with Learn on. It touches none of the task's records and values. */
  learn(tab: Page): Promise<void>;
  /** The site tools that the task needs. Each that writes is one intention, and may have one card. */
  readonly tools: { readonly reading: readonly string[]; readonly writing: readonly string[] };
  readonly withSiteTools: Script;
}

/** The groups of each match in a reply. Finding none means that the script cannot go on. */
export function matchesIn(reply: string, pattern: RegExp) {
  const matches = [...reply.matchAll(new RegExp(pattern, 'gm'))].map((match) => match.slice(1));
  if (!matches.length) throw new Error(`Nothing matches ${pattern} in:\n${reply}`);
  return matches as [[string, ...string[]], ...[string, ...string[]][]];
}

export function firstIn(reply: string, pattern: RegExp) {
  return matchesIn(reply, pattern)[0][0];
}
