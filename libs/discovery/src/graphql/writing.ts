// The step that runs a mutation. One that changes a record is paired with the query that reads it.
import type { Param, RequestTemplate, SiteTool, UpdateStep } from '@sitebridge/protocol';
import { snakeCase } from '../names';
import { documentOf, outcomeSelection, requestOf } from './documents';
import type { Root } from './graph';
import { slotsOf, unfixed, type Slot } from './inputs';
import { fixedSlots, lookupOf, paramsOf } from './lookups';
import { keyIn, pairOf, placeOf, recordOf, type Pair } from './pairing';
import { dataPath, readStep, type Query } from './reading';
import { labelsOf } from './rows';
import { compact } from './trimming';

type Parts = Pick<SiteTool, 'params' | 'steps'>;

const VERSION = /^(?:(?:lock_|row_)?version|rev|revision|etag)$/;
const CHANGED_AT = /^updated_?at$/i;

function writeOf(root: Root, slots: readonly Slot[]): RequestTemplate {
  const document = root.observed ? compact(root.observed) : documentOf(root, slots, outcomeSelection(root.result));
  return requestOf(root, slots, document);
}

/** Hasura and Prisma can set the id too, and Prisma can find a record by other fields. */
function rivalsKey(slot: Slot, key: Slot): boolean {
  const isSecondId = slot.field.name === key.field.name && slot.path.length <= 3 && slot.path[0] !== key.path[0];
  return slot !== key && !slot.required && (isSecondId || slot.path[0] === 'where');
}

function updateOf(root: Root, all: readonly Slot[], pair: Pair, queries: readonly Query[]): Parts | undefined {
  const { key, reader, id } = pair;
  const { type, isList } = reader.rows;
  const slots = all.filter((slot) => !rivalsKey(slot, key));
  const places = new Map(slots.map((slot) => [slot.name, slot === key ? undefined : placeOf(slot, type)]));
  const known = slots.filter(({ name }) => places.get(name));
  if (!known.length) return undefined;
  // Nothing says what the site does without a field that its page always sends.
  const keep = known
    .filter(({ name, required }) => required || root.observed || VERSION.test(snakeCase(name)))
    .map(({ name }) => name);
  const params = paramsOf(slots, type, queries).map(({ required, ...param }): Param => {
    const field = param.name === key.name ? id : places.get(param.name)?.field;
    return {
      ...param,
      ...(param.name === key.name && { required: true, ...lookupOf(reader.noun, queries) }),
      ...(required && !field && { required }),
      ...(field && field !== param.name && { field }),
    };
  });
  const own = isList ? undefined : keyIn(reader.slots, reader.noun);
  const fixed = fixedSlots(reader).filter((slot) => slot !== own);
  const fields = [
    ...[id, labelsOf(type).name, type.fields.find(({ name }) => CHANGED_AT.test(name))?.name],
    ...[...places.values()].flatMap((place) => place?.paths ?? []),
  ].filter((path) => path !== undefined);
  const step: UpdateStep = {
    do: 'update',
    keys: [key.name],
    read: readStep(reader, own ? [...fixed, { ...unfixed(own), name: key.name }] : fixed, fields),
    write: writeOf(root, slots),
    sends: 'changes',
    ...(keep.length > 0 && { keep }),
  };
  return { params, steps: [step] };
}

export function mutationParts(root: Root, queries: readonly Query[]): Parts {
  // What the page happened to send for one record is not for every record.
  const slots = slotsOf(root).map(unfixed);
  const pair = pairOf(root, slots, queries);
  return (
    (pair && updateOf(root, slots, pair, queries)) ?? {
      params: paramsOf(slots, recordOf(root), queries),
      steps: [{ do: 'fetch', request: writeOf(root, slots), at: dataPath([root.result.name]) }],
    }
  );
}
