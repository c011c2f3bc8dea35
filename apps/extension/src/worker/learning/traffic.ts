// Makes tools of the requests that a learning site's pages send.
import { isStructured, parseBody } from '@sitebridge/devtools';
import {
  callsIn,
  draftsFromGraphql,
  draftsFromOperations,
  isOpenApi,
  observe,
  operationsIn,
  suspectsIn,
  withObserved,
  type Operation,
  type Traffic,
} from '@sitebridge/discovery';
import { inScope } from '@sitebridge/policy';
import { matchAddress, requestStepOf } from '@sitebridge/site-tools';
import { auditTime, filter, groupBy, merge, mergeMap, type Observable } from 'rxjs';
import { Interruption } from '../interruption';
import { isSignInAddress } from '../site-tools/answers';
import { allowances } from '../state/cells';
import { eachInTurn } from '../streams';
import { sharedTab } from '../tab/site-tabs';
import { exchanges$, type Exchange } from '../watch/exchanges';
import { redactorFor } from '../watch/known-secrets';
import { introspect, passOpenApi } from './descriptions';
import { draftChanges$, draftsOf, offerDrafts } from './drafts';
import { isLearning, learningEnds$, learningTabs$, stageOf } from './learners';
import { dropLesson, lessonChanges$, lessonOf, reviseLesson } from './lessons';
import { findTokenSources, forgetTokenSources } from './token-sources';

/** Long enough for a page's first answers to show which parts of its addresses name records. */
const OFFER_MS = 400;
const WAITING = 100;
const NOTES = 30;

/** Undefined for a request that sends anything but JSON or a form without files, or that asks for a page. */
async function trafficOf({
  origin,
  method,
  url,
  headers,
  sent,
  text,
  received,
}: Exchange): Promise<Traffic | undefined> {
  const type = headers['content-type'] ?? '';
  const isMultipart = type.startsWith('multipart/');
  if (sent === null || (isMultipart && /; filename="[^"]/.test(sent ?? ''))) return undefined;
  const [body, answer] = await Promise.all([
    sent ? parseBody(sent, type) : undefined,
    parseBody(text, received['content-type']),
  ]);
  if (body && !isStructured(body)) return undefined;
  return {
    ...{ origin, method, url, headers, body: body?.data },
    encoding: body && (body.kind === 'json' ? 'json' : isMultipart ? 'multipart' : 'form'),
    answer: answer.kind === 'json' ? answer.data : undefined,
    linksOn: /\brel="?next\b/.test(received['link'] ?? ''),
  };
}

async function study(exchange: Exchange): Promise<void> {
  const { tabId, siteId, origin, method, url, text } = exchange;
  if (method === 'GET' && isOpenApi(text)) return passOpenApi(siteId, url, text);
  const traffic = exchange.isDocument || isSignInAddress(url) ? undefined : await trafficOf(exchange);
  const calls = traffic ? callsIn(traffic) : [];
  const stage = calls.length ? await stageOf(tabId) : undefined;
  const page = stage?.page.all.find((frame) => inScope(frame.url, [origin]));
  if (!stage || !page) return;
  const { seen } = lessonOf(siteId);
  for (const { answer } of calls) seen.noteAnswer(answer);
  const [typed, sourceOf] = await Promise.all([
    page.call('typedValues'),
    findTokenSources(
      siteId,
      page,
      calls.flatMap((call) => suspectsIn(call, seen)),
    ),
  ]);
  seen.noteTyped(typed);
  const knowledge = { seen, sourceOf, startUrl: stage.scope.startUrl, redactor: await redactorFor(siteId, undefined) };
  for (const observed of calls.map((call) => observe(call, knowledge))) {
    reviseLesson(siteId, ({ evidence, skipped }) =>
      typeof observed === 'string'
        ? { skipped: [...new Set([...skipped, observed])].slice(0, NOTES) }
        : { evidence: withObserved(evidence, observed) },
    );
  }
  // An endpoint has a schema also when none of the page's operations can be repeated.
  const [asking] = calls.filter(({ graphql }) => graphql !== undefined);
  const endpoint = asking && observe({ ...asking, obstacle: undefined, answer: undefined }, knowledge);
  if (typeof endpoint === 'object') void introspect(stage, endpoint).catch(() => undefined);
}

function offer(siteId: string): void {
  const { evidence, skipped, described, seen } = lessonOf(siteId);
  const startUrl = allowances.value[siteId]?.url;
  if (!startUrl) return;
  const actions = draftsOf(siteId).flatMap(({ tool }) => {
    const step = requestStepOf(tool);
    return step?.do === 'submit' ? step.form.action : [];
  });
  const isForm = ({ method, encoding, url }: Operation): boolean =>
    method === 'POST' && encoding !== 'json' && actions.some((action) => matchAddress(action, url));
  const operations = operationsIn(evidence, { seen, startUrl });
  const rest = draftsFromOperations(operations.filter((operation) => !operation.graphql && !isForm(operation)));
  offerDrafts(siteId, 'traffic', { drafts: rest.drafts, skipped: [...skipped, ...rest.skipped] });
  offerDrafts(
    siteId,
    'graphql',
    draftsFromGraphql(operations.filter(({ graphql, url }) => graphql && !described.includes(url))),
  );
}

async function end(siteId: string): Promise<void> {
  try {
    offer(siteId);
  } finally {
    forgetTokenSources(siteId);
    await dropLesson(siteId);
  }
}

let waiting = 0;

export const learningTraffic$: Observable<unknown> = merge(
  exchanges$.pipe(
    filter(() => waiting < WAITING && ++waiting > 0),
    // The page may have gone, or be held up by a dialog.
    eachInTurn((exchange) =>
      study(exchange)
        .catch(ignoreInterruption)
        .finally(() => waiting--),
    ),
  ),
  merge(lessonChanges$, draftChanges$, learningTabs$.pipe(mergeMap((tabId) => [sharedTab(tabId)?.siteId ?? '']))).pipe(
    groupBy((siteId) => siteId),
    mergeMap((site$) => site$.pipe(auditTime(OFFER_MS))),
    filter(isLearning),
    eachInTurn((siteId) => Promise.resolve(offer(siteId))),
  ),
  learningEnds$.pipe(eachInTurn(end)),
);

function ignoreInterruption(error: unknown): void {
  if (!(error instanceof Interruption)) throw error;
}
