// The step that runs a mutation. One that changes a record is paired with the query that reads it.
import type { Param, RequestTemplate, SiteTool } from '@sitebridge/protocol';
import { snakeCase } from '../names';
import { documentOf, outcomeSelection, requestOf } from './documents';
import { isError, nounOf, type Root, type Type } from './graph';
import { fixedValue, slotsOf, type Slot } from './inputs';
import { bestFor, fixedSlots, listOf, lookupOf, paramsOf, relationOf } from './lookups';
import { dataPath, queryOf, readStep, type Query } from './reading';
import { columnsIn, labelsOf, rowsOf } from './rows';
import { compact } from './trimming';

type Parts = Pick<SiteTool, 'params' | 'steps'>;

const CHANGES = /(?:^|_)(?:update|edit|modify|patch|change|set|rename|save)(?:_|$)/;
const VERSION = /^(?:(?:lock_|row_)?version|rev|revision|etag|updated_at)$/;

function writeOf(root: Root, slots: readonly Slot[]): RequestTemplate {
  const document = root.observed ? compact(root.observed) : documentOf(root, slots, outcomeSelection(root.result));
  return requestOf(root, slots, document);
}

/** The type of the record that a mutation answers with, in a union or a payload if need be. */
function recordOf({ result }: Root): Type {
  const { type } = rowsOf(result);
  const inner = type.fields.length ? type.fields.map((field) => field.type) : type.variants;
  return [type, ...inner].find((candidate) => !isError(candidate) && labelsOf(candidate).id) ?? type;
}

function keyIn(slots: readonly Slot[], noun: string): Slot | undefined {
  const named = (wanted: string): Slot | undefined =>
    slots.find(({ name, field }) => field.type.leaf && !field.isList && snakeCase(name) === wanted);
  return named('id') ?? named(`${noun}_id`);
}

/** What it is named for, or else what it returns, if the id is surely that one's: `updateUserEmail(id)`. */
function subjectsOf(root: Root, slots: readonly Slot[], record: Type): string[] {
  const [named, returned] = [nounOf(root.name), nounOf(record.name)];
  const isOfField = record.fields.some(({ name }) => named === `${returned}_${snakeCase(name)}`);
  return isOfField || (keyIn(slots, returned)?.name ?? 'id') !== 'id' ? [returned, named] : [named];
}

function readerOf(noun: string, record: Type, queries: readonly Query[]): Query | undefined {
  const byId = queries.filter(({ rows, slots, noun }) => {
    const key = keyIn(slots, noun);
    return (
      !rows.isList && key && slots.every((slot) => slot === key || !slot.required || fixedValue(slot) !== undefined)
    );
  });
  const node = byId.find(({ root }) => root.name === 'node' && root.result.type.variants.includes(record))?.root;
  const asNode = node &&
    nounOf(record.name) === noun && { ...node, on: record.name, result: { ...node.result, type: record } };
  return bestFor(noun, byId) ?? (asNode ? queryOf(asNode) : listOf(noun, queries));
}

/** Where the record has what a parameter sets. */
function pathOf(slot: Slot, type: Type, columns: readonly string[]): string | undefined {
  if (slot.field.type.fields.length) return undefined;
  const names = slot.path.filter((part) => part !== 0 && part !== 'set').map(String);
  const relation = relationOf(slot, type);
  // Only the outermost objects are wrappers: `input.address.name` is not the record's name.
  const inner = names.slice(
    Math.max(1, names.findLastIndex((name) => /^(?:data|attributes|\w*[pP]atch)$/.test(name)) + 1),
  );
  const own = inner.length ? inner.join('.') : names.at(-1);
  return [own, inner.length < 2 && relation && `${relation.name}.id`].find(
    (path): path is string => !!path && columns.includes(path),
  );
}

function updateOf(root: Root, all: readonly Slot[], noun: string, queries: readonly Query[]): Parts | undefined {
  const [key, reader] = [keyIn(all, noun), readerOf(noun, recordOf(root), queries)];
  const { id, name } = reader ? labelsOf(reader.rows.type) : {};
  if (!key || !reader || !id) return undefined;
  const { type, isList } = reader.rows;
  const columns = columnsIn(type).map(({ path }) => path);
  // Hasura and Prisma can set the id too, and Prisma can find a record by other fields.
  const slots = all.filter(
    (slot) =>
      slot === key ||
      slot.required ||
      (slot.field.name !== key.field.name && slot.path[0] !== 'where') ||
      slot.path.length > key.path.length,
  );
  const paths = new Map(slots.map((slot) => [slot.name, slot === key ? id : pathOf(slot, type, columns)]));
  const known = slots.filter((slot) => slot !== key && paths.get(slot.name));
  if (!known.length) return undefined;
  // Nothing says what the site does without a field that its page always sends.
  const keep = known
    .filter((slot) => slot.required || root.observed || VERSION.test(snakeCase(slot.name)))
    .map((slot) => slot.name);
  // What the page happened to send for one record is not for every record.
  const open = slots.map((slot) =>
    paths.get(slot.name) && !slot.field.seen?.token ? { ...slot, field: { ...slot.field, seen: undefined } } : slot,
  );
  const params = paramsOf(open, type, queries).map(({ required, ...param }): Param => {
    const path = paths.get(param.name);
    return {
      ...param,
      ...(param.name === key.name ? { required: true, ...lookupOf(noun, queries) } : required && !path && { required }),
      ...(path && path !== param.name && { field: path }),
    };
  });
  const own = isList ? undefined : keyIn(reader.slots, reader.noun);
  const readSlots = [
    ...fixedSlots(reader).filter((slot) => slot !== own),
    ...(own ? [{ ...own, name: key.name, field: { ...own.field, seen: undefined } }] : []),
  ];
  const fields = [id, name, ...paths.values()].filter((path) => path !== undefined);
  const read = readStep(reader, readSlots, fields);
  const write = writeOf(root, open);
  return {
    params,
    steps: [{ do: 'update', keys: [key.name], read, write, sends: 'changes', ...(keep.length > 0 && { keep }) }],
  };
}

export function mutationParts(root: Root, queries: readonly Query[]): Parts {
  const [slots, record] = [slotsOf(root), recordOf(root)];
  const subjects = CHANGES.test(snakeCase(root.name)) ? subjectsOf(root, slots, record) : [];
  const update = subjects.map((noun) => updateOf(root, slots, noun, queries)).find(Boolean);
  const step = { do: 'fetch', request: writeOf(root, slots), at: dataPath([root.result.name]) } as const;
  return update ?? { params: paramsOf(slots, record, queries), steps: [step] };
}
