// Whose a script is, and so whether its code may be shown. The name that it gives itself plays no part.
import { isPublicFile, type RequestRecord } from '@sitebridge/devtools';
import { inScope, redactUrl, type Redactor } from '@sitebridge/policy';
import type { Stage } from '../../steps/prepared';
import { command } from '../../tab/debugger';
import type { LoadedScript } from '../../watch/realms';
import { watchOf } from '../../watch/record';
import { keptAnswers } from './script-answers';

export type Standing = 'own' | 'public' | 'withheld';

/** The requests that ended each time that the address was loaded. Undefined for one that is no longer kept. */
function answersTo(tabId: number, address: string): (RequestRecord | undefined)[] {
  const [watch, url] = [watchOf(tabId), redactUrl(address)];
  if (!watch) return [undefined];
  const { requests } = watch;
  const recorded = requests.all
    .filter((request) => request.url === url && request.type === 'script' && request.status)
    .map((request) => (request.redirected ? requests.get(request.requestId.split(' ')[0] ?? '') : request));
  return [...new Set([...recorded, ...keptAnswers(watch, url)])];
}

async function hasCookies(tabId: number, url: string): Promise<boolean> {
  const answer = await command(tabId, 'Network.getCookies', { urls: [url] }).catch(() => undefined);
  return !answer || answer.cookies.length > 0;
}

export async function standingOf({ tabId, scope }: Stage, script: LoadedScript, redactor: Redactor): Promise<Standing> {
  const { loadedFrom } = script;
  // It came from no server: the document made it, or holds it.
  if (/^(?:$|about:|data:|blob:)/.test(loadedFrom)) return 'own';
  const answers = answersTo(tabId, loadedFrom);
  if (!answers.every((answer) => answer !== undefined)) return 'withheld';
  const foreign = answers.filter(({ url }) => !inScope(url, scope.origins));
  if (!foreign.length && inScope(loadedFrom, scope.origins)) return 'own';
  // An answer from a cache does not say whether it was first asked for with cookies.
  const sent = foreign.filter(({ from }) => !from);
  const judged: Partial<RequestRecord>[] = sent.length ? sent : foreign.length ? foreign : [{}];
  for (const { url = loadedFrom, credentialed = false, received } of judged) {
    const facts = {
      url: redactor.url(url),
      credentialed: sent.length ? credentialed : await hasCookies(tabId, url),
      cacheControl: received?.['cache-control'],
    };
    if (!isPublicFile(facts)) return 'withheld';
  }
  return 'public';
}
