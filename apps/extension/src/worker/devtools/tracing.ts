// Chrome records one trace at a time, for all its tabs, and goes on with it until it is told to stop.
import { Trace, type TraceEvent } from '@sitebridge/devtools';
import { refuse } from '@sitebridge/protocol';
import { filter, firstValueFrom, map, merge, of, take, takeUntil, tap, timeout, timer, type Observable } from 'rxjs';
import { storageKey } from '../../shared/storage-key';
import { Interruption } from '../interruption';
import { Cell } from '../state/cell';
import { eachInTurn } from '../streams';
import { command, debuggerEvents$, detachments$, isAttached } from '../tab/debugger';
import { deoptimize } from './deoptimize';

/** A thread that never rests answers no command. */
const READY_MS = 4_000;
const FLUSH_MS = 15_000;
const TRACE_CONFIG = {
  recordMode: 'recordUntilFull' as const,
  traceBufferSizeInKb: 32_000,
  excludedCategories: ['*'],
  includedCategories: [
    'disabled-by-default-v8.cpu_profiler',
    // Tells which isolate a thread runs, even one that starts no call meanwhile.
    'disabled-by-default-devtools.v8-source-rundown',
    // Tells which frame a call was for.
    'devtools.timeline',
  ],
};
const TAKEN = refuse(
  'rate_limited',
  "Chrome records one trace at a time, and another is running: for another tab, or in the person's own DevTools. Try again once it has ended.",
);
const LOST = refuse(
  'debugger_unavailable',
  'The tab lost the debugger while it was sampled. Check site_status, then try again.',
);
const STUCK = refuse(
  'page_unresponsive',
  'The page is too busy to start or hand over a trace. Ask the person to look at the tab.',
);

const tracedTab = new Cell(storageKey<number | null>('session', 'tracedTab', null));
let isTracing = false;

/** It ends only a trace that this extension began in that tab. */
async function end(tabId: number): Promise<void> {
  await command(tabId, 'Tracing.end').catch(() => undefined);
  await tracedTab.set(null);
}

async function record(tabId: number, origins: readonly string[], ms: number): Promise<Trace> {
  const trace = new Trace(ms);
  const lost$ = detachments$.pipe(filter((id) => id === tabId));
  try {
    await tracedTab.set(tabId);
    await command(tabId, 'Tracing.start', { transferMode: 'ReportEvents', traceConfig: TRACE_CONFIG });
  } catch (error) {
    await end(tabId);
    throw new Interruption(/already/.test(String(error)) ? TAKEN : isAttached(tabId) ? STUCK : LOST);
  }
  const complete$ = debuggerEvents$.pipe(
    filter(({ session }) => session.tabId === tabId),
    tap(({ method, params }) => {
      if (method === 'Tracing.dataCollected') for (const event of params.value) trace.add(event as TraceEvent);
      else if (method === 'Tracing.tracingComplete') trace.isCut ||= params.dataLossOccurred;
    }),
    filter(({ method }) => method === 'Tracing.tracingComplete'),
    map(() => undefined),
  );
  const ending = firstValueFrom(
    merge(complete$, lost$.pipe(map(() => LOST))).pipe(
      timeout({ first: READY_MS + ms + FLUSH_MS, with: () => of(STUCK) }),
    ),
  );
  const ready = deoptimize(tabId, origins).then(() => false);
  trace.missesLoops = await firstValueFrom(merge(ready, timer(READY_MS).pipe(map(() => true))));
  await firstValueFrom(timer(ms).pipe(takeUntil(lost$)), { defaultValue: 0 });
  await end(tabId);
  const refusal = await ending;
  if (refusal) throw new Interruption(refusal);
  return trace;
}

export async function traceOf(tabId: number, origins: readonly string[], ms: number): Promise<Trace> {
  if (isTracing) throw new Interruption(TAKEN);
  isTracing = true;
  return record(tabId, origins, ms).finally(() => (isTracing = false));
}

/** Ends the trace that an earlier worker left running. */
export const strayTrace$: Observable<unknown> = tracedTab.value$.pipe(
  take(1),
  filter((tabId) => tabId !== null),
  eachInTurn(end),
);
