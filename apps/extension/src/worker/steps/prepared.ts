import type { Effect, FileContent, Receipt, Refusal, Step } from '@sitebridge/protocol';
import type { Card, CardStep } from '../../shared/stored';
import type { Scope } from '../state/scope';
import type { NoPage } from '../tab/current-page';
import { observe, type Observation, type Watch } from '../tab/observe';
import type { Page } from '../tab/page';

/** How long a last step that shows nothing yet is given, for a result that comes from a timer. */
const SILENT_MS = 400;
/** For work that a page puts off in ways that cannot be seen. What comes later still is told with the next result. */
const QUIET_MS = 3;
/** A page hears of a scroll only as it draws its next frame. */
export const FRAME_MS = 20;

/** What the steps before this one will have done by the time that it runs. */
export interface Foresight {
  readonly edited: boolean;
  /** The page may be another by then. */
  readonly changed: boolean;
}

/** Where a step runs. */
export interface Stage {
  readonly scope: Scope;
  readonly tabId: number;
  readonly page: Page | NoPage;
  /** Set while a later step of a plan is prepared for the card, ahead of its turn. */
  readonly ahead?: Foresight;
  /** The seal that the person approved, for a step that checks each of its parts against that by itself. */
  readonly approvedSeal?: string;
}

export interface Turn {
  /** To be called just before anything can reach the page. */
  readonly sending: () => void;
  readonly last: boolean;
  /** No later step will wait for its result, though it is not the last. */
  readonly patient?: boolean;
  readonly file?: FileContent;
}

export interface Outcome extends Receipt {
  /** The step was done, but things went another way than a next step would count on. */
  readonly detour?: Refusal;
  /** The step opened this tab, and the plan goes on there. */
  readonly openedTab?: number;
  /** A change was sent, and what came of it is not known. */
  readonly inDoubt?: boolean;
}

/** What a card says of a step. */
export interface Foreseen {
  readonly effect: Effect;
  readonly shown: CardStep;
  /** Equal between two preparations only if they would do the same thing. */
  readonly seal: string;
  readonly page?: Card['page'];
  /** It concerns the person's own browsing, so it gets a card whatever the mode. */
  readonly alwaysAsks?: boolean;
  /** The step with its target or address fixed to what was shown. */
  readonly pinned?: Step;
  /** It loads another page. */
  readonly leaves?: boolean;
  /** The document and ref of its target. */
  readonly frame?: Page;
  readonly ref?: number;
}

/** A step whose target or address is resolved. Preparing changes nothing. */
export interface Prepared extends Foreseen {
  /** Does exactly what was shown. */
  commit(turn: Turn): Promise<Outcome>;
}

export const UNSENT_WARNING = 'This page has input that was not sent. Leaving it may lose that.';

export function watchFor({ tabId, scope, page }: Stage, { last, patient }: Turn): Watch {
  // Any other step ends once the page has nothing in hand. The next one then waits for its own target.
  const waits = last || patient;
  return { tabId, scope, page, reports: last, silentMs: waits ? SILENT_MS : 0, quietMs: waits ? QUIET_MS : 0 };
}

export function outcomeOf({ receipt, detour }: Observation): Outcome {
  return { ...receipt, detour };
}

/** Gives a step's input, and reports what came of it. */
export async function perform(
  stage: Stage,
  turn: Turn,
  input: Parameters<typeof observe>[1],
  more: Partial<Watch> = {},
): Promise<Outcome> {
  return outcomeOf(await observe({ ...watchFor(stage, turn), ...more }, input));
}

/** A step that only looks. */
export function looking(verb: string, look: (turn: Turn) => Promise<Outcome>, target?: string): Prepared {
  return { effect: 'read', shown: { verb, target }, seal: '', commit: look };
}
