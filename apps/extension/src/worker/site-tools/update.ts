// Changes the named fields of a JSON record, and keeps the rest as a fresh reading has them.
import { isRefusal, refuse, type Incoming, type Param, type SiteTool, type UpdateStep } from '@sitebridge/protocol';
import {
  isFields,
  keysOf,
  paramsIn,
  paramsInAddress,
  requestTitle,
  textOf,
  valueAt,
  withValue,
  type Args,
} from '@sitebridge/site-tools';
import { dataOf, LOST, PARTLY, writeFailure, type Failure } from './answers';
import { holds, isSame, nameOf, steady, tellingFields } from './comparing';
import type { Intent, RowResult } from './intent';
import type { Resolved } from './lookups';
import { readPages } from './pages';
import type { Visit } from './visit';

const KEPT_OLD = refuse(
  'value_rejected',
  'The site answered as if it had saved, but reading the record back shows old values.',
);

type Getter = (param: Param) => unknown;

interface Found {
  readonly record: unknown;
  readonly incoming: Incoming;
  /** Its place in that answer. */
  readonly path: string;
}

function fieldOf({ name, field = name }: Param): string {
  return field;
}

async function findRecord(
  visit: Visit,
  tool: SiteTool,
  { read, keys }: UpdateStep,
  args: Args,
  needed: readonly Param[],
): Promise<Found | Failure> {
  const naming = Object.fromEntries(keysOf(tool).map((key) => [key, args[key]]));
  const sent = [...paramsInAddress(read.request.url), ...paramsIn(read.request)];
  const keyParams = tool.params.filter(({ name }) => keys.includes(name));
  const isIt = (row: unknown): boolean =>
    keyParams.every((key) => textOf(valueAt(row, fieldOf(key))) === textOf(args[key.name]));
  const wanted = [...keyParams, ...needed].map(fieldOf);
  const known = read.fields ?? [];
  const fields = [
    ...tellingFields(known),
    ...known.filter((path) => wanted.some((field) => `${path}.`.startsWith(`${field}.`))),
  ];
  const reading = await readPages(visit, read, naming, { fields, enough: (rows) => rows.some(isIt) });
  if (isRefusal(reading)) return reading;
  const { rows, isRecord, incoming, stopped } = reading;
  const [record, rival] = isRecord && keys.every((key) => sent.includes(key)) ? rows : rows.filter(isIt);
  if (rival !== undefined) return refuse('ambiguous_target', 'Several records have that id, so none was changed.');
  if (record === undefined) return stopped ?? refuse('not_found', 'The site has no such record. Check the id.');
  const list = valueAt(await dataOf(incoming), read.at);
  const index = Array.isArray(list) ? String(list.findIndex(isIt)) : '';
  return { record, incoming, path: [read.at, index].filter(Boolean).join('.') };
}

/** A number too long for a double goes back digit for digit. */
async function exactData(incoming: Incoming): Promise<unknown> {
  const exact = (_key: string, value: unknown, context?: { readonly source?: string }): unknown =>
    typeof value === 'number' && context?.source && /\d{16}/.test(context.source.replace('.', ''))
      ? JSON.rawJSON(context.source)
      : value;
  return /^\s*[[{]/.test(incoming.text) ? JSON.parse(incoming.text, exact) : dataOf(incoming);
}

/** What goes in place of `$record`. */
async function wholeBody(
  step: UpdateStep,
  { incoming, path }: Found,
  fields: readonly Param[],
  args: Args,
): Promise<unknown> {
  const document = await exactData(incoming);
  const record = valueAt(document, path);
  let body = (step.omit ?? []).reduce((rest, omitted) => withValue(rest, omitted, undefined), record);
  for (const param of fields) {
    // The write may call a field by another name than the reading does.
    const kept =
      fieldOf(param) === param.name || !step.keep?.includes(param.name) ? undefined : valueAt(record, fieldOf(param));
    const value = param.name in args ? args[param.name] : kept;
    if (value !== undefined) body = withValue(body, param.name, value);
  }
  return step.sends === 'document' ? withValue(document, path, body) : body;
}

function withoutTypeNames(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutTypeNames);
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => (key === '__typename' ? [] : [[key, withoutTypeNames(inner)]])),
  );
}

function isEmpty(value: unknown): boolean {
  return /^(?:|\[\]|\{\})$/.test(textOf(value));
}

/** `changed` are the fields that were to differ, and that a reading shows. */
function judge(before: unknown, after: unknown, changed: readonly Param[], args: Args): RowResult {
  const [old, now] = [before, after].map((record) => (param: Param) => valueAt(record, fieldOf(param)) ?? null) as [
    Getter,
    Getter,
  ];
  const differing = changed.filter((param) => !holds(now(param), args[param.name]));
  const moved = changed.filter((param) => !isSame(now(param), old(param)));
  // A site may tidy a text or round a number, but a list with other items, or a value as before, is not what was asked.
  const missed = differing.some((param) => !moved.includes(param) || Array.isArray(args[param.name]));
  const emptied = Object.keys(isFields(before) ? before : {}).filter(
    (key) =>
      !isEmpty(valueAt(before, key)) &&
      isEmpty(valueAt(after, key)) &&
      !changed.some((param) => fieldOf(param).split('.')[0] === key),
  );
  const unasked = [...differing.map((param) => [param.name, now(param)]), ...emptied.map((key) => [key, null])];
  return {
    refusal: !missed ? undefined : moved.length ? PARTLY : KEPT_OLD,
    partly: missed && moved.length > 0,
    readBack: changed.length > 0,
    ...(unasked.length > 0 && { said: 'it now has', data: Object.fromEntries(unasked) }),
  };
}

export async function intendUpdate(
  visit: Visit,
  tool: SiteTool,
  step: UpdateStep,
  { args, shown }: Resolved,
  expected: readonly string[],
): Promise<Intent | Failure> {
  const keys = keysOf(tool);
  const fields = tool.params.filter(({ name }) => !keys.includes(name));
  const named = fields.filter(({ name }) => name in args);
  if (!named.length) return refuse('invalid_input', 'Name at least one field to change.');
  const kept = fields.filter(({ name }) => step.keep?.includes(name) && !(name in args));
  const needed = [...named, ...kept, ...fields.filter(({ name }) => expected.includes(name))];
  const found = await findRecord(visit, tool, step, args, needed);
  if (isRefusal(found)) return found;
  const { record, incoming } = found;
  const present = (param: Param): unknown => valueAt(record, fieldOf(param));
  const differing = named.filter((param) => present(param) === undefined || !isSame(present(param), args[param.name]));
  const id = keys.map((key) => textOf(args[key])).join('/');

  const send = async (): Promise<RowResult> => {
    if (!differing.length) return { unchanged: true };
    const filled = {
      ...Object.fromEntries(kept.map((param) => [param.name, withoutTypeNames(present(param))])),
      ...args,
    };
    const whole = step.sends === 'changes' ? undefined : await wholeBody(step, found, fields, args);
    const outgoing = await visit.outgoing(step.write, filled, { record: whole });
    if (isRefusal(outgoing)) return { refusal: outgoing };
    // The site itself then refuses a write that crosses another's.
    const { etag = 'W/' } = incoming.headers;
    const isGuarded =
      !etag.startsWith('W/') &&
      !/-(?:gzip|br)"$/.test(etag) &&
      /^P(?:UT|ATCH)$/.test(outgoing.method) &&
      outgoing.url === incoming.url;
    const answer = await visit.write(
      isGuarded ? { ...outgoing, headers: { 'if-match': etag, ...outgoing.headers } } : outgoing,
    );
    const failure = isRefusal(answer) ? answer : await writeFailure(answer, step.write);
    if (failure && failure.code !== LOST.code) return { refusal: failure, said: (failure as Failure).said };
    const again = await findRecord(visit, tool, step, args, needed).catch(() => LOST);
    if (isRefusal(again)) return { refusal: failure };
    const readable = differing.filter(
      (param) => (present(param) ?? valueAt(again.record, fieldOf(param))) !== undefined,
    );
    const result = judge(record, again.record, readable, args);
    // The site has only queued it.
    if (!isRefusal(answer) && answer.status === 202 && result.refusal) return {};
    // A write that got no answer may yet land, so only seeing it there settles anything.
    return failure && ((result.refusal && !result.partly) || !result.readBack) ? { refusal: failure } : result;
  };
  return {
    label: nameOf(record) ? `${nameOf(record)}${id && ` (${id})`}` : id,
    destination: requestTitle(step.write),
    changes: differing.map((param) => ({
      name: param.name,
      from: shown(param.name, present(param)),
      to: shown(param.name, args[param.name]),
    })),
    present: Object.fromEntries(fields.map((param) => [param.name, present(param)])),
    state: [steady(record), args],
    unchanged: !differing.length,
    send,
  };
}
