// How the requests for scripts ended. A script outlives its request's record, which can be cleared or dropped.
import type { RequestRecord } from '@sitebridge/devtools';
import { inScope } from '@sitebridge/policy';
import type { Hearing } from '../../watch/hearing';
import type { Watch } from '../../watch/record';

function endingOf({ url, from, credentialed, received }: RequestRecord): string {
  return [url, from, credentialed, received?.['cache-control']].join(' ');
}

/** The record itself is kept, since whether it had cookies can be told after its answer. */
export function keepScriptAnswer({ watch, origins }: Hearing, answer: RequestRecord): void {
  const first = watch.requests.all.find(({ requestId }) => requestId.startsWith(`${answer.requestId} `));
  if (!first && inScope(answer.url, origins)) return;
  const asked = (first ?? answer).url;
  // A script that is polled must not push the others out.
  const twin = watch.scripts.all.find((other) => other.asked === asked && endingOf(other) === endingOf(answer));
  if (twin) watch.scripts.remove(twin);
  watch.scripts.add(Object.assign(answer, { asked }));
}

/** Those that were redirected, or came from outside the allowed origins. `url` is redacted. */
export function keptAnswers(watch: Watch, url: string): RequestRecord[] {
  return watch.scripts.all.filter(({ asked }) => asked === url);
}
