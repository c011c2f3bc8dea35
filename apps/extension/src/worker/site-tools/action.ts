// A write with no record to read first: one that makes, removes or sets something off.
import { isRefusal, refuse, type FetchStep, type Incoming, type Outgoing, type SiteTool } from '@sitebridge/protocol';
import { isFields, keysOf, requestEffect, requestTitle, valueAt, withFields } from '@sitebridge/site-tools';
import { dataOf, isHtml, LOST, writeFailure, type Failure } from './answers';
import { holds, nameOf } from './comparing';
import type { Intent, RowResult } from './intent';
import type { Resolved } from './lookups';
import type { Visit } from './visit';

const STILL_THERE = refuse(
  'value_rejected',
  'The site answered as if it had removed the record, but it is still there.',
);
const IDS = ['id', 'number', 'key', 'slug', 'uuid', '_id'];

/** Through wrappers such as `{data: {createUser: {user: …}}}`. */
function recordIn(data: unknown): unknown {
  if (Array.isArray(data) && data.length === 1) return recordIn(data[0]);
  if (!isFields(data) || IDS.some((key) => key in data)) return data;
  const [only, rival] = Object.values(data).filter(
    (value) => typeof value === 'object' && Object.keys(value ?? {}).length,
  );
  return only && !rival ? recordIn(only) : data;
}

/** The record at an address that the write itself named, if asking for that only reads. */
async function lookAt(visit: Visit, { headers }: Outgoing, url: string): Promise<Incoming | Failure | undefined> {
  if (requestEffect({ method: 'GET', url }) !== 'read') return undefined;
  return visit.read({ method: 'GET', url, headers }).catch(() => undefined);
}

async function afterRemoval(
  visit: Visit,
  outgoing: Outgoing,
  before: Incoming | Failure | undefined,
): Promise<RowResult> {
  if (!before || isRefusal(before)) return {};
  const after = await lookAt(visit, outgoing, outgoing.url);
  if (!after || isRefusal(after)) return { readBack: after?.code === 'not_found' };
  // A site may only mark a record as removed.
  return after.text === before.text ? { refusal: STILL_THERE } : {};
}

async function afterMaking(
  visit: Visit,
  outgoing: Outgoing,
  answer: Incoming,
  sent: readonly (readonly [string, unknown])[],
): Promise<RowResult> {
  const location = URL.parse(answer.headers['location'] ?? '', answer.url);
  const isNamed =
    answer.status === 201 && location?.origin === new URL(outgoing.url).origin && location.href !== answer.url;
  const fresh = isNamed ? await lookAt(visit, outgoing, location.href) : undefined;
  const record = recordIn(await dataOf(fresh && !isRefusal(fresh) ? fresh : answer));
  if (!isFields(record)) return { data: record };
  // `label_ids` comes back as `labels`.
  const echoOf = (name: string): unknown =>
    valueAt(record, name) ?? valueAt(record, name.replace(/(?:_id|Id)(s?)$/, '$1'));
  const echoed = sent.filter(([name]) => echoOf(name) !== undefined);
  const differing = echoed.filter(([name, value]) => !holds(echoOf(name), value)).map(([name]) => [name, echoOf(name)]);
  const ids = IDS.flatMap((key) => (key in record ? [[key, record[key]]] : []));
  const data = ids.length ? Object.fromEntries([...ids, ...differing]) : record;
  if (differing.length) return { said: 'it differs from what was sent:', data };
  const seen = echoed.length > 0 && answer.status !== 202;
  return { data, readBack: seen && fresh !== undefined && !isRefusal(fresh), echoed: seen };
}

export async function intendAction(
  visit: Visit,
  tool: SiteTool,
  step: FetchStep,
  { args, shown }: Resolved,
): Promise<Intent | Failure> {
  const { request } = step;
  const document = request.graphql && withFields(request.graphql, step.shown ?? []);
  const outgoing = await visit.outgoing(request, args, { document });
  if (isRefusal(outgoing)) return outgoing;
  const keys = keysOf(tool);
  const sent = Object.entries(args).filter(([name]) => !keys.includes(name));
  // So that the card can say what is being removed.
  const isRemoval = request.method === 'DELETE';
  const before = isRemoval && keys.length ? await lookAt(visit, outgoing, outgoing.url) : undefined;
  const name = before && !isRefusal(before) && !isHtml(before) ? nameOf(recordIn(await dataOf(before))) : '';
  const id = keys.map((key) => shown(key, args[key])).join('/');
  return {
    label: name ? `${name} (${id})` : id,
    destination: requestTitle(request),
    changes: sent.map(([param, value]) => ({ name: param, to: shown(param, value) })),
    state: [name, args],
    async send() {
      const answer = await visit.write(outgoing);
      const failure = isRefusal(answer) ? answer : await writeFailure(answer, request);
      const removal =
        isRemoval && (!failure || failure.code === LOST.code) ? await afterRemoval(visit, outgoing, before) : undefined;
      if (removal?.readBack) return removal;
      if (failure || isRefusal(answer)) return { refusal: failure ?? LOST, said: (failure as Failure).said };
      // With a 202, the site has only queued it.
      return !removal ? afterMaking(visit, outgoing, answer, sent) : answer.status === 202 ? {} : removal;
    },
  };
}
