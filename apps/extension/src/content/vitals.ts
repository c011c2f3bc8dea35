// Injected only into watched tabs. It sends nothing, and answers when the worker asks.
import { shorten, type Vital, type VitalsReport } from '@sitebridge/devtools';
import { onCLS, onFCP, onINP, onLCP, TTFBThresholds, type Metric } from 'web-vitals/attribution';
import type { InspectedWorld } from '../shared/inspection';
import { TEXT_CHARS } from './resources';
import { followSlowness, nameOf } from './slowness';

/** The least that Chrome reports. */
const SHORTEST_INTERACTION_MS = 16;
/** As long as web-vitals lets its own work wait on a busy page. */
const IDLE_MS = 1_000;

function idle(): Promise<unknown> {
  return new Promise((resolve) => requestIdleCallback(resolve, { timeout: IDLE_MS }));
}

/** web-vitals tells it only after the load event, which a slow page may never reach. */
function firstByte(): Vital | undefined {
  const [entry] = performance.getEntriesByType('navigation');
  const value = entry ? entry.responseStart - (entry.activationStart ?? 0) : 0;
  const [good, fair] = TTFBThresholds;
  return value > 0 ? { value, rating: value > fair ? 'poor' : value > good ? 'needs-improvement' : 'good' } : undefined;
}

function measure(): () => Promise<VitalsReport> {
  let vitals: VitalsReport['vitals'] = {};
  let restored = false;
  const missedInput = performance.getEntriesByType('first-input' as string).length > 0;
  const options = { reportAllChanges: true, generateTarget: nameOf };
  const keep = ({ name, value, rating }: Metric, causes: Partial<Vital> = {}): void => {
    vitals[name] = { value, rating, ...causes };
  };
  addEventListener('pageshow', ({ persisted }) => persisted && ([vitals, restored] = [{}, true]), true);
  onFCP(keep, options);
  onCLS(keep, options);
  onLCP((metric) => {
    const { target, url, resourceLoadDelay, resourceLoadDuration, elementRenderDelay } = metric.attribution;
    const parts = { 'load delay': resourceLoadDelay, load: resourceLoadDuration, 'render delay': elementRenderDelay };
    keep(metric, {
      element: target,
      url: url?.startsWith('http') ? shorten(url, TEXT_CHARS) : undefined,
      parts: Object.entries(parts),
    });
  }, options);
  onINP(
    (metric) => {
      const { interactionTarget, inputDelay, processingDuration, presentationDelay } = metric.attribution;
      const parts = { 'input delay': inputDelay, handlers: processingDuration, drawing: presentationDelay };
      keep(metric, {
        element: interactionTarget && shorten(interactionTarget, TEXT_CHARS),
        parts: Object.entries(parts),
      });
    },
    { ...options, durationThreshold: SHORTEST_INTERACTION_MS },
  );
  const slowness = followSlowness();
  // Entries from before now come in turns: the paint, then the shifts that wait for it, then web-vitals' own idle work.
  const caughtUp = idle().then(idle).then(idle);
  return async () => {
    await caughtUp.then(idle);
    const [{ name: visibility = '' } = {}] = performance.getEntriesByType('visibility-state' as string);
    const all = { ...vitals, TTFB: restored ? undefined : firstByte() };
    return { ...slowness(), vitals: all, loadedHidden: visibility === 'hidden', restored, missedInput };
  };
}

((globalThis as InspectedWorld).sitebridgeInspectors ??= {}).vitals ??= measure();
