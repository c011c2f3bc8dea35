// The plans that AI apps have just completed, in a form that the person can keep as a tool.
import { parseNumbers, parseRef, type Sighting } from '@sitebridge/page';
import { clip } from '@sitebridge/policy';
import { LIMITS, randomHex, RecordedStep, refuse, type Refusal, type Step } from '@sitebridge/protocol';
import { combineLatest, EMPTY, switchMap, timer, type Observable } from 'rxjs';
import { RECENT_PLANS, type RecentPlan } from '../../shared/recording';
import type { Ready } from '../approvals/readiness';
import { Cell } from '../state/cell';
import { allowances } from '../state/cells';
import type { Prepared } from '../steps/prepared';
import { eachInTurn } from '../streams';
import { currentPage, requirePage } from '../tab/current-page';
import { gotoFor } from './listening';
import { REASONS, recordings, reviseRecording } from './recordings';

const PLANS_PER_SITE = 3;
/** They change nothing, and the step after each waits for its own target. */
const PASSED_OVER: readonly Step['do'][] = ['read', 'scroll', 'scroll_into_view', 'highlight', 'wait_url'];
const OBSTACLES: Partial<Record<Step['do'], string>> = {
  upload: 'it uploads a file',
  eval: 'it runs a script',
  download: 'it downloads a file',
  drag: 'it drags',
  replace: 'it replaces a phrase',
  handover: 'it hands over to you',
};

const recentPlans = new Cell(RECENT_PLANS);

function isRecordable({ do: kind }: Step): boolean {
  return RecordedStep.shape.do.safeParse(kind).success;
}

function obstacleIn(step: Step): string | undefined {
  const target = ('target' in step && step.target) || '';
  if (PASSED_OVER.includes(step.do)) return undefined;
  if (parseNumbers(target)) return 'it points at coordinates';
  if (step.do === 'click' && step.value) return `it has a ${step.value} click`;
  if (step.do === 'dialog' && step.text !== undefined) return 'it answers a prompt';
  return step.do.startsWith('wait') && parseRef(target) !== undefined ? 'it waits for a ref' : OBSTACLES[step.do];
}

/** Takes a plan's steps down as they run. */
export class Transcript {
  readonly #steps: RecordedStep[] = [];
  #obstacle: string | undefined;
  #taken = -1;

  private constructor(private readonly ready: Ready) {
    this.#obstacle = ready.steps.map(obstacleIn).find(Boolean);
  }

  /** Only for a plan that may be worth keeping: one that had a card, or does several things. */
  static of(ready: Ready, hadCard: boolean): Transcript | undefined {
    const acts = ready.steps.filter((step) => isRecordable(step) || OBSTACLES[step.do]);
    const isTask = acts.length > (hadCard ? 0 : 1) && ready.effect !== 'read';
    return isTask && !ready.tool && ready.tabId !== undefined ? new Transcript(ready) : undefined;
  }

  /** Just before a step is committed, while its target is as the step found it. */
  async take(index: number, prepared: Prepared): Promise<void> {
    const step = prepared.pinned ?? this.ready.steps[index];
    if (!step || !isRecordable(step) || this.#obstacle || index === this.#taken) return;
    this.#taken = index;
    const sightings = await this.#sight(step as RecordedStep, prepared).catch(() => undefined);
    if (!sightings) this.#obstacle = 'its page could not be read';
    for (const seen of sightings ?? []) {
      if ('leftOut' in seen) this.#obstacle = `of ${seen.target ?? 'a step'}: ${REASONS[seen.leftOut]}`;
      else this.#steps.push(seen);
    }
  }

  /** For a plan that has completed. */
  offer(): Promise<void> {
    const { scope, plan } = this.ready;
    const { siteId, connection } = scope;
    const obstacle = this.#steps.length > LIMITS.stepsPerPlan ? 'it has too many steps' : this.#obstacle;
    const summary = clip(plan.map(({ shown }) => [shown.verb, shown.target].join(' ').trim()).join(', '), 200);
    const until = Date.now() + LIMITS.receiptMs;
    const latest = {
      id: randomHex(8),
      siteId,
      connection,
      summary,
      until,
      steps: obstacle ? [] : this.#steps,
      obstacle,
    };
    return recentPlans.update((all) => {
      const surplus = all.filter((other) => other.siteId === siteId).slice(PLANS_PER_SITE - 1);
      return [latest, ...all.filter((other) => !surplus.includes(other))];
    });
  }

  async #sight(step: RecordedStep, { frame, shown }: Prepared): Promise<Sighting[]> {
    if (step.do === 'goto') {
      const isWhole = shown.destination === step.value || !URL.canParse(step.value ?? '');
      return [isWhole && shown.destination ? gotoFor(shown.destination) : { leftOut: 'secret', target: 'an address' }];
    }
    const { tabId = 0, scope } = this.ready;
    const top = this.#steps.length ? undefined : (frame?.top ?? requirePage(await currentPage(tabId, scope)));
    const start = top ? [gotoFor((await top.call('whereabouts')).page.url)] : [];
    const { do: kind, target, value = kind === 'check' ? 'true' : undefined } = step;
    return [...start, frame ? await frame.call('nameStep', { do: kind, target, value }) : { do: kind, target, value }];
  }
}

export async function keepPlan(planId: string): Promise<Refusal | null> {
  const plan = recentPlans.value.find(({ id, obstacle }) => id === planId && !obstacle);
  if (!plan) return refuse('not_found', 'That plan is no longer there. Have the AI app run it again.');
  if (recordings.value[plan.siteId])
    return refuse('conflict', 'There is a recording already. Save or discard it first.');
  await reviseRecording(plan.siteId, () => ({ id: plan.id, steps: plan.steps, notes: [] }));
  return null;
}

function isCurrent({ siteId, until }: RecentPlan): boolean {
  return until > Date.now() && siteId in allowances.value;
}

export const planExpiries$: Observable<unknown> = combineLatest([recentPlans.value$, allowances.value$]).pipe(
  switchMap(([plans]) =>
    plans.length
      ? timer(plans.every(isCurrent) ? Math.min(...plans.map(({ until }) => until)) - Date.now() : 0, 1_000)
      : EMPTY,
  ),
  eachInTurn(() => recentPlans.update((all) => (all.every(isCurrent) ? all : all.filter(isCurrent)))),
);
