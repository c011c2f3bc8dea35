import { relativeTo, type MessageRecord } from '@sitebridge/devtools';
import { clip } from '@sitebridge/policy';
import { SEVERITIES, type StepOf } from '@sitebridge/protocol';
import { looking, type Outcome, type Prepared, type Stage } from '../steps/prepared';
import { redactorFor } from '../watch/known-secrets';
import { requireWatch } from '../watch/watching';
import { stackLines } from './locate';
import { counted, gapNotes, homeOf, reply } from './replies';

const DEFAULT_LIMIT = 10;
/** Unless it is the only one shown. */
const TEXT_CHARS = 400;
const JUST_NOW_MS = 10_000;

function age(ms: number): string {
  const [amount, unit] =
    ms < 120_000 ? [ms / 1_000, 's'] : ms < 7_200_000 ? [ms / 60_000, 'min'] : [ms / 3_600_000, 'h'];
  return `${Math.round(amount)} ${unit} ago`;
}

function headline({ text, count, request, at }: MessageRecord, maxChars: number): string {
  const ms = Date.now() - at;
  const facts = [request && `r${request}`, count > 1 && `${count} times`, ms > JUST_NOW_MS && age(ms)].filter(Boolean);
  // Indented, so that a message cannot pass its next line off as another message, or as its own place.
  return clip(text, maxChars).replaceAll('\n', '\n   ') + (facts.length ? ` (${facts.join(', ')})` : '');
}

async function errors(step: StepOf<'errors'>, stage: Stage): Promise<Outcome> {
  const { severity = 'error', find = '', limit = DEFAULT_LIMIT, stack: callers = false } = step;
  const watch = await requireWatch(stage.tabId);
  const kept = [...watch.errors.all, ...watch.messages.all]
    .filter(({ origin }) => stage.scope.origins.includes(origin))
    .map((message) => ({ ...message }))
    .sort((a, b) => b.at - a.at);
  const redactor = await redactorFor(stage.scope.siteId, stage.page);
  const found = kept
    .filter((message) => SEVERITIES.indexOf(message.severity) >= SEVERITIES.indexOf(severity))
    .map((message) => ({ ...message, text: relativeTo(homeOf(stage), redactor.known(message.text)) }))
    .filter(({ text }) => text.toLowerCase().includes(find.toLowerCase()));
  const shown = found.slice(0, limit);
  const entries = await Promise.all(
    shown.map(async (message) => [
      headline(message, shown.length > 1 ? TEXT_CHARS : Infinity),
      ...(await stackLines(stage, message.stack, redactor, {
        callers,
        caller: message.request !== undefined,
        neighbours: callers || shown.length === 1,
      })),
    ]),
  );
  const warnings = severity === 'error' ? kept.filter((message) => message.severity === 'warning').length : 0;
  const noun = severity === 'error' ? 'error' : 'message';
  const count = `${shown.length < found.length ? `The latest ${shown.length} of ` : ''}${counted(found.length, noun)}`;
  const { dropped } = watch.tally;
  const notes = [
    `${count}${warnings ? `; ${counted(warnings, 'warning')} not shown` : ''}.`,
    ...gapNotes(watch, stage, dropped.errors + (severity === 'error' ? 0 : dropped.messages)),
  ];
  return reply(notes, entries.flat().join('\n'), Infinity);
}

export function prepareErrors(step: StepOf<'errors'>, stage: Stage): Prepared {
  return looking('Read the errors', () => errors(step, stage));
}
