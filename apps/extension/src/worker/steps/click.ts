import { clickEffect, inScope } from '@sitebridge/policy';
import { isRefusal, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { Interruption } from '../interruption';
import { attach, trustedClick } from '../tab/debugger';
import { asNews, observe } from '../tab/observe';
import { PAGE_GONE, requirePage, unlessBlocked, type Page } from '../tab/page';
import { outsideScope, travel } from './goto';
import { UNSENT_WARNING, type Prepared, type Stage } from './prepared';

const MISSED = refuse(
  'stale_target',
  'The page moved or changed under the click, so it was held back and nothing was done. Read the page again.',
);
const LOST = refuse('outcome_lost', 'The click was sent, but the page never saw it arrive.');

async function click(page: Page, step: StepOf<'click'>, seal: string, sending: () => void): Promise<Refusal | null> {
  // Before aiming, because Chrome's debugging bar takes room from the page.
  const attached = await attach(page.tabId);
  const point = await page.call('aim', step, seal);
  if (isRefusal(point)) return point;
  sending();
  try {
    // A hidden tab may swallow a trusted click, or bring its window up for it.
    if (attached && !point.hidden) await unlessBlocked(page.tabId, trustedClick(page.tabId, point));
    else await page.call('press');
    const landing = await page.call('landing');
    if (landing === 'pending') throw new Interruption(LOST);
    return landing === 'blocked' ? MISSED : null;
  } catch (error) {
    // A new document or a dialog is the page's answer to the click.
    if (error instanceof Interruption && (error.refusal === PAGE_GONE || error.refusal.code === 'dialog_open'))
      return null;
    throw error;
  }
}

export async function prepareClick(step: StepOf<'click'>, stage: Stage): Promise<Prepared | Refusal> {
  const { scope, tabId } = stage;
  const page = requirePage(stage.page);
  const inspection = await page.call('inspect', step);
  if (isRefusal(inspection)) return inspection;
  const { facts, view, seal, unsent } = inspection;
  const leadsTo = facts.submitsTo ?? facts.link?.href;
  if (leadsTo && !leadsTo.startsWith('javascript:') && !inScope(leadsTo.replace(/^blob:/, ''), scope.origins))
    return outsideScope(leadsTo, scope);

  const effect = clickEffect(facts, scope.origins);
  if (effect === 'move' && leadsTo) {
    return {
      effect: unsent ? 'commit' : 'move',
      shown: { verb: 'Follow', ...view, warning: unsent ? UNSENT_WARNING : undefined },
      page: inspection.page,
      seal: `${seal} ${unsent}`,
      commit: (sending) => travel(stage, leadsTo, leadsTo, true, sending),
    };
  }
  return {
    effect,
    shown: { verb: 'Click', ...view },
    page: inspection.page,
    seal,
    commit: async (sending) => asNews(await observe(tabId, scope, page, () => click(page, step, seal, sending))),
  };
}
