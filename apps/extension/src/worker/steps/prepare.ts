import { isDevtoolsStep, type Refusal, type Step, type StepOf } from '@sitebridge/protocol';
import { prepareDevtools } from '../devtools/prepare-devtools';
import { prepareProbe } from '../learning/probe';
import { prepareSiteTool } from '../site-tools/prepare-site-tool';
import { documentWith, requirePage } from '../tab/current-page';
import { wasWoken } from '../tab/debugger';
import { dialogIn } from '../tab/dialogs';
import { engage } from '../tab/input';
import { Page } from '../tab/page';
import { prepareDialog } from './dialog';
import { prepareDownload } from './download';
import { prepareExtract } from './extract';
import { prepareGoto } from './goto';
import { FRAME_MS, looking, perform, type Prepared, type Stage } from './prepared';
import { prepareScreenshot } from './screenshot';
import { prepareTabs } from './tabs';
import { prepareTargeted } from './targeted';
import { prepareWait } from './waits';

/** A page hears of a scroll, and of what it brought into view, within two frames. What it then starts is waited for. */
const SCROLL_SILENT_MS = 2 * FRAME_MS;

export type TabStep = Exclude<Step, { do: 'status' }>;

function prepareRead(step: StepOf<'read'>, stage: Stage): Prepared {
  const page = requirePage(stage.page);
  return looking('Read the page', async () => {
    if (!step.cursor)
      return (step.target ? await documentWith(page, step.target) : page).callWithFrames(step, 'read', step);
    // A cursor belongs to the document that gave it.
    const answers = await page.callAll('read', step);
    return answers.find(({ refusal }) => !refusal) ?? answers[0] ?? {};
  });
}

function prepareSelection(stage: Stage): Prepared {
  const page = requirePage(stage.page);
  return looking('Read the selection', async () => (await documentWith(page, undefined)).call('selection'));
}

async function prepareHandover({ page, tabId }: Stage): Promise<Prepared> {
  const here = page instanceof Page && !dialogIn(tabId) ? await page.call('whereabouts') : undefined;
  const done = { notes: ['The person says that they are done.'] };
  return { ...looking('Take over', () => Promise.resolve(done)), alwaysAsks: true, page: here?.page };
}

export function scrollVerb({ value }: StepOf<'scroll'>): string {
  return `Scroll ${value === 'top' || value === 'bottom' ? 'to the ' : ''}${value}`;
}

function prepareScroll(step: StepOf<'scroll'>, stage: Stage): Prepared {
  const page = requirePage(stage.page);
  return {
    effect: 'move',
    shown: { verb: scrollVerb(step), target: step.target },
    seal: '',
    async commit(turn) {
      // A hidden tab sends no scroll events.
      if (wasWoken(page.tabId) || (await page.display()).hidden) await engage(page);
      const frame = step.target ? await documentWith(page, step.target) : page;
      return perform(stage, turn, () => frame.call('scroll', step), {
        frame,
        silentMs: SCROLL_SILENT_MS,
        quietMs: FRAME_MS,
      });
    },
  };
}

/** Resolves a step against the page, and works out its effect from what is there. */
export async function prepare(step: TabStep, stage: Stage): Promise<Prepared | Refusal> {
  if (isDevtoolsStep(step)) return prepareDevtools(step, stage);
  switch (step.do) {
    case 'read':
      return prepareRead(step, stage);
    case 'read_selection':
      return prepareSelection(stage);
    case 'extract':
      return prepareExtract(step, stage);
    case 'screenshot':
      return prepareScreenshot(step, stage);
    case 'wait':
    case 'wait_gone':
    case 'wait_url':
      return prepareWait(step, stage);
    case 'goto':
      return prepareGoto(step, stage);
    case 'scroll':
      return prepareScroll(step, stage);
    case 'tabs':
      return prepareTabs(step, stage);
    case 'dialog':
      return prepareDialog(step, stage);
    case 'download':
      return prepareDownload(step, stage);
    case 'site_tool':
      return prepareSiteTool(step, stage);
    case 'probe':
      return prepareProbe(step, stage);
    case 'handover':
      return prepareHandover(stage);
    default:
      return prepareTargeted(step, stage);
  }
}
