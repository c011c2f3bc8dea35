// The second half of every plan: run its steps in order, each checked again at its turn, and write the receipt.
import { highest, verdict } from '@sitebridge/policy';
import {
  isDevtoolsStep,
  isRefusal,
  refusalLine,
  refuse,
  type ActionState,
  type Effect,
  type FileContent,
  type Receipt,
  type Refusal,
  type Step,
} from '@sitebridge/protocol';
import { unrecorded } from '../recording/listening';
import { Transcript } from '../recording/recent-plans';
import { scopeOf, type Scope } from '../state/scope';
import { prepare, type TabStep } from '../steps/prepare';
import type { Outcome, Prepared } from '../steps/prepared';
import { currentPage } from '../tab/current-page';
import { Page, PAGE_GONE } from '../tab/page';
import { sharedTab } from '../tab/site-tabs';
import { until } from '../until';
import { READ_ONLY, refusalFor, type Ready } from './readiness';

/** How long a step waits for a target that the steps before it are to bring up. */
const TARGET_MS = 3_000;
const NOT_THERE_YET = ['target_not_found', 'target_disabled', 'target_covered', 'value_rejected'];
const COVER_PAUSE_MS = 100;
const READ_TRIES = 3;
const TAB_GONE = refuse('tab_closed', 'The tab was closed, or taken back.');
/** Steps that say for themselves what they saw. */
const SELF_REPORTING = new Set([
  'status',
  'read',
  'read_selection',
  'extract',
  'screenshot',
  'tabs',
  'site_tool',
  'probe',
  'wait',
  'wait_gone',
  'wait_url',
]);

/** Steps that wait for no target, so that the one before must wait for its own result. */
const HASTY = new Set(['read', 'goto']);

export interface Ending {
  readonly state: ActionState;
  readonly receipt: Receipt;
}

export interface Mandate {
  readonly ready: Ready;
  /** The effect that the person approved, or granted a site tool. Without it, each step must need no card on its own. */
  readonly approved?: Effect;
  /** By the index of the upload step. */
  readonly files: ReadonlyMap<number, FileContent>;
}

function reportsItself(step: Step | undefined): boolean {
  return step !== undefined && (SELF_REPORTING.has(step.do) || isDevtoolsStep(step));
}

function progress(state: ActionState, done: number, count: number): string[] {
  const ran = count > 1 ? `${done} of ${count} steps ran. Step ${done + 1}` : 'It';
  if (state === 'unknown') return [`${ran} may or may not have happened. Read the page before anything else.`];
  return state === 'failed' && count > 1 ? [`${ran}${done + 1 < count ? ' and those after it' : ''} did not.`] : [];
}

class Execution {
  readonly #notes: string[] = [];
  #tabId: number | undefined;
  #sent = false;

  constructor(
    private readonly mandate: Mandate,
    private readonly transcript?: Transcript,
  ) {
    this.#tabId = mandate.ready.tabId;
  }

  async run(): Promise<Ending> {
    const { ready } = this.mandate;
    const { steps } = ready;
    for (let index = 0; ; index++) {
      const last = index === ready.plan.length - 1;
      let outcome: Outcome;
      try {
        outcome = await this.#step(index, last);
      } catch (error) {
        return this.#end(index, { refusal: refusalFor(error) }, this.#sent ? 'unknown' : 'failed');
      }
      const { detour, refusal } = outcome;
      if (refusal) return this.#end(index, outcome, outcome.inDoubt ? 'unknown' : 'failed');
      if (last)
        return this.#end(
          index + 1,
          { ...outcome, notes: [...(detour ? [refusalLine(detour)] : []), ...(outcome.notes ?? [])] },
          'completed',
        );
      const answered = detour?.code === 'dialog_open' && steps[index + 1]?.do === 'dialog';
      if (detour && !answered) return this.#end(index + 1, { ...outcome, refusal: detour }, 'failed');
      this.#notes.push(...(outcome.notes ?? []));
    }
  }

  /** `done` steps ran. Unless the last of them has said how the page stands, that is added. */
  async #end(
    done: number,
    { detour, openedTab: _opened, inDoubt: _inDoubt, ...receipt }: Outcome,
    state: ActionState,
  ): Promise<Ending> {
    const { ready } = this.mandate;
    const { steps } = ready;
    const saidItself =
      steps[0]?.do === 'site_tool' ||
      (state === 'completed' && (reportsItself(steps[done - 1]) || (this.#sent && !detour)));
    const changes = receipt.page || saidItself || (done === 0 && !this.#sent) ? undefined : await this.#changes();
    const notes = [
      ...(steps[0]?.do === 'site_tool' && receipt.page ? [] : progress(state, done, ready.plan.length)),
      ...this.#notes,
      ...(receipt.notes ?? []),
      ...(changes?.notes ?? []),
    ];
    return { state, receipt: { ...receipt, notes: summarized(notes), page: receipt.page ?? changes?.page } };
  }

  async #step(index: number, last: boolean): Promise<Outcome> {
    const { ready, files } = this.mandate;
    const { steps } = ready;
    const patience = performance.now() + TARGET_MS;
    for (let tries = 1; ; tries++) {
      this.#sent = false;
      const prepared = index === 0 && tries === 1 ? ready.first : await this.#resolve(index);
      if (isRefusal(prepared)) return { refusal: prepared };
      await this.transcript?.take(index, prepared);
      const sending = (): unknown => (this.#sent = true);
      try {
        const outcome = await prepared.commit({
          sending,
          last,
          patient: HASTY.has(steps[index + 1]?.do ?? ''),
          file: files.get(index),
        });
        // The step before may still be taking its dialog away. A covered target got no input, but a dropdown was opened for its option.
        const mayClear = index > 0 && outcome.refusal?.code === 'target_covered' && steps[index]?.do !== 'select';
        if (mayClear && performance.now() < patience) {
          await new Promise((resolve) => setTimeout(resolve, COVER_PAUSE_MS));
          continue;
        }
        this.#tabId = outcome.openedTab ?? this.#tabId;
        return outcome;
      } catch (error) {
        // A move that is cut short has changed nothing, so its outcome is never in doubt.
        if (prepared.effect === 'move') this.#sent = false;
        // Only reading is tried again, and only when the page changed under it.
        if (
          prepared.effect !== 'read' ||
          this.#tabId === undefined ||
          tries >= READ_TRIES ||
          refusalFor(error) !== PAGE_GONE
        )
          throw error;
      }
    }
  }

  async #resolve(index: number): Promise<Prepared | Refusal> {
    const { ready } = this.mandate;
    const { steps } = ready;
    const step = (ready.plan[index]?.pinned ?? steps[index]) as TabStep;
    const look = async (): Promise<Prepared | Refusal> => {
      const scope = scopeOf(ready.scope);
      if (isRefusal(scope)) return scope;
      const tabId = this.#tabId;
      if (tabId === undefined || sharedTab(tabId)?.holder !== scope.connectionId) return TAB_GONE;

      const prepared = await prepare(step, { scope, tabId, page: await currentPage(tabId, scope) });
      return isRefusal(prepared)
        ? prepared
        : (this.#objection(prepared, scope) ?? this.#difference(prepared, index) ?? prepared);
    };
    const isFinal = (found: Prepared | Refusal): boolean =>
      !isRefusal(found) || !(NOT_THERE_YET.includes(found.code) || found === PAGE_GONE);
    return until(() => look().catch(refusalFor), isFinal, TARGET_MS);
  }

  /** A target that the card showed must still be that one. Its form must be as shown too, unless the plan itself has been at work. */
  #difference({ shown, seal }: Prepared, index: number): Refusal | undefined {
    const { plan } = this.mandate.ready;
    const seen = plan[index];
    if (!seen?.frame) return undefined;
    const untouched =
      plan.slice(0, index).every(({ effect }) => effect === 'read' || effect === 'move') && shown.fields !== undefined;
    const same =
      shown.target === seen.shown.target &&
      shown.destination === seen.shown.destination &&
      (!untouched || seal === seen.seal);
    return same
      ? undefined
      : refuse(
          'stale_target',
          `${seen.shown.target} or its form is no longer as it was when the plan began. Read the page again.`,
        );
  }

  #objection({ effect, alwaysAsks, shown }: Prepared, { mode, editsGranted }: Scope): Refusal | undefined {
    const { approved } = this.mandate;
    const ruling = verdict(mode, effect, editsGranted);
    if (ruling === 'refused') return READ_ONLY;
    if (!alwaysAsks && (ruling !== 'card' || (approved && highest([effect, approved]) === approved))) return undefined;
    const what = [shown.verb, shown.target].filter(Boolean).join(' ');
    return refuse(
      'access_denied',
      `${what} turned out to need ${approved ? 'more than the card showed' : 'a card'} (${effect}). Send the rest of the plan again.`,
    );
  }

  async #changes(): Promise<Receipt | undefined> {
    const scope = scopeOf(this.mandate.ready.scope);
    if (isRefusal(scope) || this.#tabId === undefined) return undefined;
    try {
      const page = await currentPage(this.#tabId, scope, 0);
      return page instanceof Page ? await page.callWithFrames({}, 'changes') : undefined;
    } catch {
      // The receipt already says what is in the way.
      return undefined;
    }
  }
}

/** A long plan repeats its notes. */
function summarized(notes: readonly string[]): string[] {
  return [...Map.groupBy(notes, (note) => note)].map(([note, { length }]) =>
    length > 1 && /^[A-Z]+ \//.test(note) ? `${note} (${length} times)` : note,
  );
}

export async function execute(mandate: Mandate): Promise<Ending> {
  const { ready, approved } = mandate;
  const transcript = Transcript.of(ready, approved !== undefined);
  const run = (): Promise<Ending> => new Execution(mandate, transcript).run();
  const ending = await (ready.effect === 'read' ? run() : unrecorded(ready.tabId, run));
  if (ending.state === 'completed') transcript?.offer().catch(console.error);
  return ending;
}
