import { LIMITS, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { currentPage, probeFrames, requirePage } from '../tab/current-page';
import { unlessGone } from '../tab/page';
import { until } from '../until';
import { looking, perform, type Prepared, type Stage } from './prepared';

const CONDITION_MS = 10_000;

type Wait = StepOf<'wait' | 'wait_gone' | 'wait_url'>;

function durationOf(step: Wait): number | undefined {
  const [, amount, unit] = (step.do === 'wait' && /^(\d+(?:\.\d+)?) ?(ms|s)$/.exec(step.value ?? '')) || [];
  return amount === undefined ? undefined : Number(amount) * (unit === 's' ? 1_000 : 1);
}

async function holds(step: Wait, { tabId, scope }: Stage): Promise<boolean> {
  const page = requirePage(await currentPage(tabId, scope));
  // The address as it is shown, so that waiting is no way to guess a token in it.
  if (step.do === 'wait_url') return (await page.call('whereabouts')).page.url.includes(step.value);
  const there =
    step.target === undefined
      ? await page.callWithFrames({ view: 'text', find: step.value }, 'shows', step.value ?? '')
      : (await probeFrames(page, step.target)).some(({ matches }) => matches);
  return there === (step.do === 'wait');
}

export function prepareWait(step: Wait, stage: Stage): Prepared | Refusal {
  const what = ('target' in step && step.target) || step.value;
  if (!what)
    return refuse('invalid_input', `${step.do} needs a target, or a value: some text, or a time such as 500ms.`);
  const duration = durationOf(step);
  if (duration !== undefined && duration > LIMITS.waitMs)
    return refuse('too_large', `A wait is ${LIMITS.waitMs / 1_000} s at most.`);
  const verb = { wait: 'Wait for', wait_gone: 'Wait for the end of', wait_url: 'Wait for the address' }[step.do];
  const wait = async (): Promise<Refusal | null> => {
    if (duration !== undefined) return new Promise((resolve) => setTimeout(() => resolve(null), duration));
    if (await until(() => unlessGone(holds(step, stage)), Boolean, CONDITION_MS)) return null;
    const state = step.do === 'wait_gone' ? 'is still there' : 'has not appeared';
    return refuse(
      'target_not_found',
      `${JSON.stringify(what)} ${state} after ${CONDITION_MS / 1_000} s. Wait again, or read the page.`,
    );
  };
  return looking(verb, (turn) => perform(stage, turn, wait, { silentMs: 0 }), what);
}
