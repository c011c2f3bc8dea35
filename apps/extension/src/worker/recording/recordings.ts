// Each site's one recording: its steps as they come, and its saving as a tool.
import type { Omission, Sighting } from '@sitebridge/page';
import { LIMITS, randomHex, refuse, SiteTool, type RecordedStep, type Refusal } from '@sitebridge/protocol';
import { checkTool } from '@sitebridge/site-tools';
import { RECORDINGS, type Recording } from '../../shared/recording';
import { send } from '../link/link';
import { Cell } from '../state/cell';
import { link, offeredTools } from '../state/cells';
import { originsOf } from '../state/scope';
import { until } from '../until';

const NOTES_KEPT = 10;
const SAVE_MS = 5_000;
/** Of several in a row on one target, only the last matters. */
const SETTING: readonly RecordedStep['do'][] = ['goto', 'fill', 'select', 'check'];

export const REASONS: Readonly<Record<Omission['leftOut'], string>> = {
  secret: 'it holds a secret',
  file: 'a tool cannot pick a file',
  long: 'its text is too long',
  unclear: 'no words on the page tell it from others like it',
  prompt: 'the answer to a prompt is not recorded',
};

export const recordings = new Cell(RECORDINGS);

export function reviseRecording(
  siteId: string,
  revise: (recording: Recording | undefined) => Recording | undefined,
): Promise<void> {
  return recordings.update((all) => {
    const { [siteId]: before, ...others } = all;
    const after = revise(before);
    return after === before ? all : after ? { ...others, [siteId]: after } : others;
  });
}

export function withNote(recording: Recording, note: string): Recording {
  return { ...recording, notes: [...new Set([...recording.notes, note])].slice(-NOTES_KEPT) };
}

export function withSighting(recording: Recording, seen: Sighting): Recording {
  const { steps } = recording;
  const last = steps.at(-1);
  const sameTarget = last !== undefined && last.target === seen.target;
  if ('leftOut' in seen) {
    // What was typed there just before may be the beginning of the secret.
    const kept = sameTarget && last.do === 'fill' ? steps.slice(0, -1) : steps;
    return withNote(
      { ...recording, steps: kept },
      `${seen.target ?? 'A step'} was left out: ${REASONS[seen.leftOut]}.`,
    );
  }
  const replaces = sameTarget && last.within === seen.within && last.do === seen.do && SETTING.includes(seen.do);
  if (!replaces && steps.length >= LIMITS.stepsPerPlan)
    return withNote(recording, `A tool has ${LIMITS.stepsPerPlan} steps at most. The later ones were left out.`);
  const longer = { ...recording, steps: [...(replaces ? steps.slice(0, -1) : steps), seen] };
  return seen.do === 'dialog'
    ? withNote(longer, 'A dialog is recorded as accepted. If you cancelled one, remove that step and the one before.')
    : longer;
}

/** The recording stays until the gateway offers its tool. */
export async function saveRecording(siteId: string, given: unknown): Promise<Refusal | null> {
  const { data: tool, error } = SiteTool.safeParse(given);
  if (!tool) {
    const [{ path = [], message = '' } = {}] = error.issues;
    return refuse('invalid_input', `The tool cannot be saved: ${path.join(' ')}: ${message}.`);
  }
  const isOffered = (): boolean => offeredTools.value[siteId]?.tools.some(({ name }) => name === tool.name) ?? false;
  if (isOffered()) return refuse('conflict', `The site already has a tool called ${tool.name}. Choose another name.`);
  if (!link.value.online)
    return refuse('gateway_offline', 'The gateway is not running. Start it and save again; the steps are kept.');
  const fault = checkTool(tool, originsOf(siteId));
  if (fault) return fault;
  send({
    event: 'learned',
    data: { siteId, drafts: [{ key: `recording ${randomHex(8)}`, tool }], retired: [], skipped: [] },
  });
  if (!(await until(() => Promise.resolve(isOffered()), Boolean, SAVE_MS)))
    return refuse('request_failed', 'The gateway has not taken the tool. Look in the dashboard; the steps are kept.');
  await reviseRecording(siteId, () => undefined);
  return null;
}
