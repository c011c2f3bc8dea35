import { requestFilter, requestLine, type RequestRecord } from '@sitebridge/devtools';
import { isRefusal, type Refusal, type StepOf } from '@sitebridge/protocol';
import { looking, type Prepared, type Stage } from '../steps/prepared';
import { redactorFor } from '../watch/known-secrets';
import type { Watch } from '../watch/record';
import { requireWatch } from '../watch/watching';
import { counted, gapNotes, homeOf, reply } from './replies';

const DEFAULT_LIMIT = 30;

/** An origin that has been taken away takes its documents' requests along. */
export function requestsOf(watch: Watch, { scope }: Stage): RequestRecord[] {
  return watch.requests.all.filter(({ origin }) => scope.origins.includes(origin)).sort((a, b) => a.id - b.id);
}

export function prepareRequests(step: StepOf<'requests'>, stage: Stage): Prepared | Refusal {
  const matches = requestFilter(step);
  if (isRefusal(matches)) return matches;
  return looking('List the requests', async () => {
    const watch = await requireWatch(stage.tabId);
    const all = requestsOf(watch, stage);
    const redactor = await redactorFor(stage.scope.siteId, stage.page);
    const found = all.map((request) => ({ ...request, url: redactor.known(request.url) })).filter(matches);
    const shown = found.slice(-(step.limit ?? DEFAULT_LIMIT));
    const count = !all.length
      ? 'No request since recording began or was cleared. Reload to see those of the page itself.'
      : shown.length < found.length
        ? `The last ${shown.length} of ${counted(found.length, 'request')}.`
        : `${counted(found.length, 'request')}${found.length < all.length ? ` of ${all.length}` : ''}.`;
    const lines = shown.map((request) => requestLine(request, homeOf(stage)));
    return reply([count, ...gapNotes(watch, stage, watch.tally.dropped.requests)], lines.join('\n'), Infinity);
  });
}

/** It touches only SiteBridge's own record. */
export function prepareClearing(stage: Stage): Prepared {
  return looking('Forget the requests', async () => {
    const watch = await requireWatch(stage.tabId);
    const { length } = watch.requests.all;
    watch.requests.clear();
    Object.assign(watch.tally, { interrupted: false }).dropped.requests = 0;
    watch.saveTally();
    return reply([`Forgot ${counted(length, 'request')}.`]);
  });
}
