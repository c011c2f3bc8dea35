// How the requests for scripts ended. A script outlives its request's record, which can be cleared or dropped.
import type { RequestRecord } from '@sitebridge/devtools';
import { inScope } from '@sitebridge/policy';
import type { Hearing } from '../../watch/hearing';
import type { Watch } from '../../watch/record';

const ANSWERS_KEPT = 1_000;

/** The record itself, since whether it had cookies can be told after its answer. */
const kept = new WeakMap<Watch, Map<string, { readonly asked: string; readonly answer: RequestRecord }>>();

export function keepScriptAnswer({ watch, origins }: Hearing, answer: RequestRecord): void {
  const first = watch.requests.all.find(({ requestId }) => requestId.startsWith(`${answer.requestId} `));
  if (!first && inScope(answer.url, origins)) return;
  const answers = kept.get(watch) ?? new Map<string, { asked: string; answer: RequestRecord }>();
  const asked = (first ?? answer).url;
  const key = [asked, answer.url, answer.from, answer.credentialed, answer.received?.['cache-control']].join(' ');
  answers.delete(key);
  kept.set(watch, answers.set(key, { asked, answer }));
  const [oldest = ''] = answers.keys();
  if (answers.size > ANSWERS_KEPT) answers.delete(oldest);
}

/** Those that were redirected, or came from outside the allowed origins. `url` is redacted. */
export function keptAnswers(watch: Watch, url: string): RequestRecord[] {
  return [...(kept.get(watch)?.values() ?? [])].filter(({ asked }) => asked === url).map(({ answer }) => answer);
}
