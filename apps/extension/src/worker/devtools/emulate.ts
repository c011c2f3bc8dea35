import { addEmulation, emulationAsked, emulationText, type Emulation } from '@sitebridge/devtools';
import { isRefusal, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { looking, type Outcome, type Prepared, type Stage } from '../steps/prepared';
import { debuggerRefusal, isAttached } from '../tab/debugger';
import { engage } from '../tab/input';
import { AWAY, Page, unlessBlocked } from '../tab/page';
import { requireWatch } from '../watch/watching';
import { emulate, emulationIn, emulationNotes } from './emulation';

const OFFLINE_WARNING = 'While the tab is offline, what you do in it may not be saved.';
const RELOAD = 'Reload for what the page or its server decided as it loaded.';

function inForce(tabId: number): string[] {
  const notes = emulationNotes(tabId);
  return notes.length ? notes : ['Nothing is emulated.'];
}

/** Chrome has one locale and one time zone for a process, which tabs of a site may share. */
function refusalOf(tabId: number, error: unknown): Refusal {
  const name = /locale/i.test(String(error)) ? 'locale' : /time ?zone/i.test(String(error)) ? 'timezone' : undefined;
  if (!isAttached(tabId)) return debuggerRefusal(tabId);
  if (!name) throw error;
  return /already/.test(String(error))
    ? refuse(
        'value_rejected',
        `Another tab or the person's DevTools already set the ${name} of this tab's process. Nothing was changed. Reset it there, or leave ${name} out.`,
      )
    : refuse('invalid_input', `Chrome does not know that ${name}. Nothing was changed. Give another.`);
}

async function change({ tabId, page }: Stage, to: Emulation): Promise<Outcome> {
  const from = emulationIn(tabId);
  // A hidden page hears of its new size only when it draws.
  if (page instanceof Page) await engage(page);
  const refusal = await unlessBlocked(
    tabId,
    emulate(tabId, to).catch((error: unknown) => refusalOf(tabId, error)),
  );
  if (refusal) return { refusal };
  return { notes: [...inForce(tabId), ...(from.device !== to.device || from.locale !== to.locale ? [RELOAD] : [])] };
}

export async function prepareEmulate(step: StepOf<'emulate'>, stage: Stage): Promise<Prepared | Refusal> {
  const { tabId, page } = stage;
  const asked = emulationAsked(step);
  if (isRefusal(asked)) return asked;
  const settings = emulationText(asked);
  if (!settings && !step.reset)
    return looking('Read what is emulated', () => Promise.resolve({ notes: inForce(tabId) }));
  // A page that did not load counts, or a tab that is offline could never be brought back.
  if (!(page instanceof Page) && !page.failedUrl) return AWAY;
  await requireWatch(tabId);
  const isOffline = asked.network === 'offline';
  const verb = !step.reset ? 'Emulate' : settings ? 'Emulate only' : 'Stop emulating';
  return {
    effect: isOffline ? 'commit' : 'move',
    shown: { verb, target: settings || undefined, warning: isOffline ? OFFLINE_WARNING : undefined },
    seal: settings,
    page: page instanceof Page ? (await page.call('whereabouts')).page : undefined,
    commit(turn) {
      turn.sending();
      return change(stage, addEmulation(step.reset ? {} : emulationIn(tabId), asked));
    },
  };
}
