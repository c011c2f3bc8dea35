// Looks for a site's API at the usual addresses, and tries whether a described one takes the browser's login.
import {
  collectionsIn,
  COMMON_ADDRESSES,
  COMMON_GRAPHQL_ADDRESSES,
  draftsFromOperations,
  isOpenApi,
  observe,
  operationsIn,
  Seen,
  type Operation,
} from '@sitebridge/discovery';
import { inScope, isOrdinaryLink, parseJson } from '@sitebridge/policy';
import { isRefusal, LIMITS, refuse, type Refusal, type RequestTemplate, type StepOf } from '@sitebridge/protocol';
import { canonical, paramsInAddress, requestEffect, requestFrom, valueAt } from '@sitebridge/site-tools';
import { dataOf, wallIn } from '../site-tools/answers';
import { Visit } from '../site-tools/visit';
import type { Outcome, Prepared, Stage } from '../steps/prepared';
import { requirePage } from '../tab/current-page';
import { redactorFor } from '../watch/known-secrets';
import { acrossPages } from './across-pages';
import { askSchema, fetchSigned, isFreshlyDescribed, loginAt, passOpenApi } from './descriptions';
import { offerDrafts } from './drafts';

const GRAPHQL_QUESTION = '?query=%7B__typename%7D';
const JSON_FIRST = 'application/json, */*;q=0.5';
const THEN = `If one of these describes an API, up to ${LIMITS.trialRequests} of its reading operations are then tried. A GraphQL endpoint is asked for its schema.`;

/** A root's collections are not on the card, so they are offered unseen. */
async function offerAnswers(stage: Stage, answers: ReadonlyMap<string, unknown>): Promise<number> {
  const { siteId, startUrl, origins } = stage.scope;
  const seen = new Seen();
  const knowledge = { seen, startUrl, sourceOf: () => undefined, redactor: await redactorFor(siteId, stage.page) };
  const evidence = [...answers].flatMap(([address, data]): Operation[] => {
    seen.noteAnswer(data);
    const listed = collectionsIn(data).filter((href) => isOrdinaryLink({ href, text: '', scripted: false }, origins));
    return (listed.length ? listed : [address]).flatMap((url) => {
      const { tokens, origin = new URL(url).origin } = loginAt(siteId, url);
      const answer = listed.length ? [] : data;
      const observed = observe(
        { origin, url, answer, method: 'GET', headers: { accept: JSON_FIRST }, query: {} },
        knowledge,
      );
      return typeof observed === 'string' ? [] : { ...observed, headers: { ...observed.headers, ...tokens } };
    });
  });
  const findings = draftsFromOperations(operationsIn(evidence, knowledge));
  offerDrafts(siteId, 'probe', findings);
  return findings.drafts.length;
}

async function search(stage: Stage, addresses: readonly string[]): Promise<Outcome> {
  const answers = new Map<string, unknown>();
  const texts = new Set<string>();
  let descriptions = 0;
  for (const address of addresses) {
    const answer = await fetchSigned(stage, address, JSON_FIRST);
    // Several addresses may lead to the same thing.
    if (!answer || texts.has(answer.text)) continue;
    texts.add(answer.text);
    if (address.endsWith(GRAPHQL_QUESTION)) {
      const url = address.slice(0, -GRAPHQL_QUESTION.length);
      const request = { ...loginAt(stage.scope.siteId, url).request, url, method: 'POST' } as const;
      if (valueAt(parseJson(answer.text), 'data.__typename') && (await askSchema(stage, request, 'GET')))
        descriptions++;
    } else if (isOpenApi(answer.text)) {
      await passOpenApi(stage.scope.siteId, answer.url, answer.text, true);
      descriptions++;
    } else {
      const data = await dataOf(answer);
      if (typeof data === 'object' && data) answers.set(answer.url, data);
    }
  }
  const tools = await offerAnswers(stage, answers);
  return {
    notes: [
      `Asked ${addresses.length} addresses. Descriptions of an API: ${descriptions}. Tools from other answers: ${tools}.`,
    ],
  };
}

function prepareSearch(stage: Stage): Prepared {
  const { origin } = new URL(stage.scope.startUrl);
  const addresses = [...COMMON_ADDRESSES, ...COMMON_GRAPHQL_ADDRESSES.map((path) => path + GRAPHQL_QUESTION)].map(
    (path) => origin + path,
  );
  return {
    ...{ effect: 'move', alwaysAsks: true, seal: canonical(addresses) },
    shown: { verb: 'Look for an API', addresses, warning: THEN },
    commit: () => search(stage, addresses),
  };
}

async function statusOf(stage: Stage, request: RequestTemplate): Promise<number> {
  const answer = await acrossPages(stage, async (present) => {
    const visit = new Visit(present, loginAt(stage.scope.siteId, request.url).origin ?? new URL(request.url).origin);
    const outgoing = await visit.outgoing(request, {});
    return isRefusal(outgoing) ? outgoing : visit.once(outgoing);
  });
  if ((isRefusal(answer) ? answer : wallIn(answer, false))?.code === 'signed_out') return 401;
  return isRefusal(answer) ? 0 : answer.status;
}

function prepareTrials(requests: readonly RequestTemplate[], stage: Stage): Prepared | Refusal {
  const { siteId, origins } = stage.scope;
  const isFit = (request: RequestTemplate): boolean =>
    request.method === 'GET' &&
    !paramsInAddress(request.url).length &&
    inScope(request.url, origins) &&
    requestEffect(request) === 'read';
  if (!requests.every(isFit))
    return refuse(
      'invalid_input',
      'A probe only reads, by GET and inside the allowed origins. Leave the other requests out.',
    );
  const addresses = requests.map((request) => {
    const outgoing = requestFrom(request, { args: {}, tokens: new Map() });
    return isRefusal(outgoing) ? request.url : outgoing.url;
  });
  const isFree = requests.every((request) => !request.graphql && isFreshlyDescribed(siteId, request));
  return {
    ...{ effect: isFree ? 'read' : 'move', alwaysAsks: !isFree, seal: canonical(requests) },
    shown: { verb: 'Try whether the API takes your login', addresses },
    async commit() {
      const tried: number[] = [];
      for (const request of requests) tried.push(await statusOf(stage, request));
      return { tried };
    },
  };
}

export function prepareProbe({ requests }: StepOf<'probe'>, stage: Stage): Prepared | Refusal {
  requirePage(stage.page);
  return requests ? prepareTrials(requests, stage) : prepareSearch(stage);
}
