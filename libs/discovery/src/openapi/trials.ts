// A published API may refuse the browser's login. A few of its reads tell.
import { LIMITS, type RequestTemplate } from '@sitebridge/protocol';
import type { Operation } from '../model';
import { bareRead, endpointOf, type Endpoint } from '../rest/endpoint';
import { noiseIn } from '../rest/noise';

const OWN = /^(?:me|user|self|myself|whoami|viewer|my|profile|account|current(?:_user)?)$/;
/** Open to all, closed to most, or costly. */
const MISLEADING =
  /(?:^|_)(?:version|health\w*|ping|status|ready|live|info|metrics|admin|export|download|backup|public|docs?|schema|openapi|swagger)(?:_|$)/;

function isOwn({ route }: Endpoint): boolean {
  return route.words.some((word) => OWN.test(word));
}

/**
 * `guarded` are the operations that need a login. One trial that succeeds without a login would mislead,
 * so where some are about the person's own account, only those are taken.
 */
export function trialsOf(guarded: readonly Operation[]): RequestTemplate[] {
  const usable = guarded
    .filter(({ method, url }) => method === 'GET' && !url.includes('{'))
    .map((operation) => endpointOf(operation))
    .filter((endpoint) => !noiseIn(endpoint) && !endpoint.route.words.some((word) => MISLEADING.test(word)))
    .flatMap((endpoint) => {
      const read = bareRead({ ...endpoint, filled: [] }, []);
      const rank = OWN.test(endpoint.route.words.at(-1) ?? '') ? 0 : endpoint.answer.isList ? 1 : 2;
      return read ? { endpoint, rank, request: read.request } : [];
    });
  const own = usable.filter(({ endpoint }) => isOwn(endpoint));
  return (own.length ? own : usable)
    .sort((a, b) => a.rank - b.rank || a.request.url.length - b.request.url.length)
    .slice(0, LIMITS.trialRequests)
    .map(({ request }) => request);
}

/** By the statuses of the trials, each of which needs a login. */
export function loginWorks(statuses: readonly number[]): boolean {
  return statuses.some((status) => status >= 200 && status < 300) && !statuses.includes(401);
}
