import {
  activityOf,
  msText,
  percent,
  threadText,
  type ActiveFunction,
  type ThreadActivity,
  type Trace,
} from '@sitebridge/devtools';
import type { StepOf } from '@sitebridge/protocol';
import { looking, type Outcome, type Prepared, type Stage } from '../steps/prepared';
import { currentPage, requirePage } from '../tab/current-page';
import { command } from '../tab/debugger';
import { engage } from '../tab/input';
import type { Page } from '../tab/page';
import { redactorFor } from '../watch/known-secrets';
import { realmsIn, scriptsIn, type Context, type Realm } from '../watch/realms';
import { requireWatch } from '../watch/watching';
import { wordingFor } from './inspect';
import { describePlace } from './locate';
import { counted, reply } from './replies';
import { traceOf } from './tracing';

const DEFAULT_MS = 1_000;
const SHOWN = { threads: 6, scripts: 5, functions: 10 };
/** A function with less is a stray sample or two. */
const LEAST_MS = 0.5;

interface Thread {
  readonly kind: 'Page' | 'Frame' | 'Worker';
  /** Frames of one site can have a session each, and still share a thread. */
  readonly realms: readonly Realm[];
  readonly activity?: ThreadActivity;
}

async function threadsOf({ tabId, scope: { origins } }: Stage, trace: Trace): Promise<Thread[]> {
  const allowedIn = ({ contexts }: Realm): Context[] =>
    [...contexts.values()].filter(({ origin }) => origins.includes(origin));
  const own = realmsIn(tabId).filter((realm) => allowedIn(realm).length);
  // A frame or worker may have gone meanwhile.
  const isolates = await Promise.all(
    own.map(({ session }) => command(session, 'Runtime.getIsolateId').catch(() => undefined)),
  );
  const loaded = scriptsIn(tabId, origins);
  return [...Map.groupBy(own, (_realm, index) => isolates[index]?.id)].map(([isolateId, realms]) => {
    const sessions = realms.map(({ session }) => session.sessionId);
    const frames = new Set(realms.flatMap(allowedIn).flatMap(({ frameId }) => frameId ?? []));
    const scripts = new Set(
      loaded.filter(({ session }) => sessions.includes(session.sessionId)).map(({ scriptId }) => scriptId),
    );
    const kind = sessions.includes(undefined) ? 'Page' : frames.size ? 'Frame' : 'Worker';
    return {
      kind,
      realms,
      activity: isolateId === undefined ? undefined : activityOf(trace, { isolateId, frames, scripts }),
    };
  });
}

async function coverage(
  { duration_ms: ms = DEFAULT_MS }: StepOf<'coverage'>,
  page: Page,
  stage: Stage,
): Promise<Outcome> {
  const { tabId, scope } = stage;
  await requireWatch(tabId);
  // A hidden tab runs no animation frames and few timers, so it would seem to have nothing to do.
  await engage(page);
  const trace = await traceOf(tabId, scope.origins, ms);
  const threads = await threadsOf(stage, trace);
  const redactor = await redactorFor(scope.siteId, requirePage(await currentPage(tabId, scope, 0)));
  const say = wordingFor(stage, redactor);
  const sampled = threads
    .flatMap(({ activity, ...thread }) => (activity ? [{ ...thread, ...activity }] : []))
    .sort((a, b) => b.time.scripts - a.time.scripts);
  const active = sampled
    .flatMap((thread) => thread.functions.map((own) => ({ ...own, thread })))
    .sort((a, b) => b.ms - a.ms);
  const all = sumOf(active);
  const cost = (spent: number): string => ` ${percent(spent / all)} ${msText(spent)}`;
  const scripts = [...Map.groupBy(active, ({ frame }) => frame.url ?? '')]
    .map(([url, functions]) => ({ url, ms: sumOf(functions) }))
    .sort((a, b) => b.ms - a.ms)
    .filter((script) => script.ms >= LEAST_MS)
    .slice(0, SHOWN.scripts);
  const functions = await Promise.all(
    active
      .filter((own) => own.ms >= LEAST_MS)
      .slice(0, SHOWN.functions)
      .map(async ({ frame, ms: spent, thread: { kind, realms } }) => {
        const { url = '', functionName: name = '', lineNumber = 0, columnNumber = 0 } = frame;
        const [place, scriptId] = [
          { url, name, line: lineNumber + 1, column: columnNumber + 1 },
          String(frame.scriptId),
        ];
        const placed = realms.find((realm) => realm.scripts.has(scriptId))?.placed(place, scriptId);
        const where = placed ? await describePlace(stage, placed, redactor) : say.url(url);
        return `${cost(spent)} ${where}${kind === 'Page' ? '' : ` (${kind.toLowerCase()})`}`;
      }),
  );
  const lines = [
    ...sampled.slice(0, SHOWN.threads).map((thread) => `${thread.kind} ${threadText(thread)}`),
    ...(scripts.length ? ['Scripts:', ...scripts.map((script) => `${cost(script.ms)} ${say.url(script.url)}`)] : []),
    ...(functions.length ? ['Functions:', ...functions] : []),
  ];
  const notes = [
    scripts.length
      ? "Sampled, so brief calls are missed. Shares are of the page's script time, by self time."
      : "Sampled, so brief calls are missed. None of the page's scripts was seen running.",
    ...(sampled.length < threads.length
      ? [`${counted(threads.length - sampled.length, 'thread')} gave no samples.`]
      : []),
    ...(trace.missesLoops
      ? ['A thread never rested, so its hottest loop may count for its caller, or as other work.']
      : []),
    ...(trace.isCut ? ['The trace was too large to keep whole. Ask for a shorter time.'] : []),
  ];
  return reply(notes, lines.join('\n'));
}

function sumOf(functions: readonly ActiveFunction[]): number {
  return functions.reduce((sum, { ms }) => sum + ms, 0);
}

export function prepareCoverage(step: StepOf<'coverage'>, stage: Stage): Prepared {
  const page = requirePage(stage.page);
  return looking("Sample the page's scripts", () => coverage(step, page, stage));
}
