import { isRefusal, type Receipt, type Refusal, type Step, type StepOf } from '@sitebridge/protocol';
import { asNews, observe } from '../tab/observe';
import { requirePage, type Page } from '../tab/page';
import { prepareClick } from './click';
import { prepareGoto } from './goto';
import type { Prepared, Stage } from './prepared';

function prepareRead(stage: Stage, read: (page: Page) => Promise<Receipt>): Prepared {
  const page = requirePage(stage.page);
  return { effect: 'read', shown: { verb: 'Read the page' }, seal: '', commit: () => read(page) };
}

function prepareScroll(step: StepOf<'scroll'>, stage: Stage): Prepared {
  const page = requirePage(stage.page);
  return {
    effect: 'move',
    shown: {
      verb: `Scroll ${step.value === 'top' || step.value === 'bottom' ? 'to the ' : ''}${step.value}`,
      target: step.target,
    },
    seal: '',
    commit: async () => asNews(await observe(stage.tabId, stage.scope, page, () => page.call('scroll', step))),
  };
}

async function prepareEdit(step: StepOf<'fill' | 'select'>, stage: Stage): Promise<Prepared | Refusal> {
  const page = requirePage(stage.page);
  const inspection = await page.call('inspect', step);
  if (isRefusal(inspection)) return inspection;
  const { view, seal } = inspection;
  return {
    effect: 'edit',
    shown: { verb: step.do === 'fill' ? 'Fill' : 'Choose in', ...view },
    page: inspection.page,
    seal,
    commit: async (sending) =>
      asNews(await observe(stage.tabId, stage.scope, page, () => (sending(), page.call('edit', step, seal)))),
  };
}

/** Resolves a step against the page, and works out its effect from what is there. */
export async function prepare(step: Exclude<Step, { do: 'status' }>, stage: Stage): Promise<Prepared | Refusal> {
  switch (step.do) {
    case 'read':
      return prepareRead(stage, (page) => page.call('read', step));
    case 'read_selection':
      return prepareRead(stage, (page) => page.call('selection'));
    case 'goto':
      return prepareGoto(step, stage);
    case 'scroll':
      return prepareScroll(step, stage);
    case 'click':
      return prepareClick(step, stage);
    case 'fill':
    case 'select':
      return prepareEdit(step, stage);
  }
}
