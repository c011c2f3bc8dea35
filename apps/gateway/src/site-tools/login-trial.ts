// Whether a described API can be used with the browser's login.
import { loginWorks } from '@sitebridge/discovery-specs';
import {
  isRefusal,
  refuse,
  type ActionUpdate,
  type Json,
  type Refusal,
  type RequestTemplate,
  type SiteTool,
} from '@sitebridge/protocol';
import { requestStepOf, tokensIn } from '@sitebridge/site-tools';
import type { Reading } from './description';

export function apiRequestsOf(tool: SiteTool): RequestTemplate[] {
  const step = requestStepOf(tool);
  return step?.do === 'fetch' ? [step.request] : step?.do === 'update' ? [step.read.request, step.write] : [];
}

/** By origin, the token headers that the site's tools send there. */
export function credentialsOf(tools: readonly SiteTool[]): Record<string, Record<string, Json>> {
  const credentials: Record<string, Record<string, Json>> = {};
  // A trial is sent from a page of its own origin, which would not have another page's tokens.
  for (const { url, headers = {} } of tools.filter(({ origin }) => !origin).flatMap(apiRequestsOf)) {
    for (const [name, value] of Object.entries(headers))
      if (tokensIn(value).length) (credentials[new URL(url).origin] ??= {})[name.toLowerCase()] = value;
  }
  return credentials;
}

/** Why the tools are not offered, if they are not. */
export function loginFault(ending: ActionUpdate | Refusal, { drafts, trials = [] }: Reading): Refusal | undefined {
  const api = `The API at ${URL.parse(trials[0]?.url ?? '')?.origin}`;
  const loss =
    drafts.length === 1 ? 'so its one operation is not offered' : `so its ${drafts.length} operations are not offered`;
  const tried = isRefusal(ending) ? undefined : ending.receipt?.tried;
  if (!tried) {
    const { code, message } = isRefusal(ending)
      ? ending
      : (ending.receipt?.refusal ?? refuse('card_ended', `The check was ${ending.state}.`));
    return refuse(code, `${api} could not be tried with the browser's login, ${loss}. ${message}`);
  }
  if (loginWorks(tried)) return undefined;
  const refused = tried.find((status) => status === 401 || status === 403);
  const statuses = [...new Set(tried.filter(Boolean))].join(', ') || 'no answer';
  return refused
    ? refuse('access_blocked', `${api} refused the browser's login (${refused}), ${loss}.`)
    : refuse('request_failed', `${api} did not answer as its description says (${statuses}), ${loss}.`);
}
