// How the requests for scripts ended. A script outlives its request's record, which can be cleared or dropped.
import type { RequestRecord } from '@sitebridge/devtools';
import { inScope } from '@sitebridge/policy';
import type { Hearing } from '../../watch/hearing';
import type { Watch } from '../../watch/record';

/** The record itself is kept, since whether it had cookies can be told after its answer. */
export function keepScriptAnswer({ watch, origins }: Hearing, answer: RequestRecord): void {
  const first = watch.requests.all.find(({ requestId }) => requestId.startsWith(`${answer.requestId} `));
  if (first || !inScope(answer.url, origins))
    watch.scripts.add(Object.assign(answer, { asked: (first ?? answer).url }));
}

/** Those that were redirected, or came from outside the allowed origins. `url` is redacted. */
export function keptAnswers(watch: Watch, url: string): RequestRecord[] {
  return watch.scripts.all.filter(({ asked }) => asked === url);
}
