// Lets a parameter that holds an id take a name, where the site has a list that gives both.
import type { Param } from '@sitebridge/protocol';
import { idField, nameField } from '../columns';
import { singular, snakeCase } from '../names';
import { shapeAt } from './answer';
import { bareRead, type Endpoint } from './endpoint';
import type { Plan } from './fetches';
import { keyField, type Reads } from './pairing';

/** The lists of each singular noun. */
export type Lists = ReadonlyMap<string, readonly Endpoint[]>;

const PERSON = /^(?:assignee|assigned_to|author|owner|reviewer|manager|member|reporter)$/;

/** A list's holes can be filled if they are the first holes of the tool's own address. */
function isWithin({ route }: Endpoint, place: string): boolean {
  const end = route.place.lastIndexOf('{}');
  return end < 0 || place.startsWith(route.place.slice(0, end + 2));
}

function withList(param: Param, list: Endpoint, id: string | undefined, holes: readonly string[]): Param | undefined {
  const { columns, row } = list.answer;
  const name = nameField(
    columns.filter(({ shape }) => shape.type === 'string').map(({ path }) => path),
    list.noun,
  );
  const read = id && name && id !== name && bareRead(list, holes);
  if (!read) return undefined;
  // An empty sample did not show that the ids are numbers.
  const isBlank = param.type === 'array' && !param.items && shapeAt(row, id)?.type === 'integer';
  return { ...param, ...(isBlank && { items: 'integer' }), lookup: { list: read, id, name } };
}

function forHole(param: Param, { route }: Endpoint, reads: Reads): Param | undefined {
  const index = route.holes.indexOf(param.name);
  const before = route.place.split('{}', index + 1).join('{}');
  const list = reads.get(before.slice(0, -1))?.find(({ answer }) => answer.isList);
  const id = list && /(?:^|_)(?:id|pk|uuid)$/.test(snakeCase(param.name)) ? keyField(list, param.name) : undefined;
  return list && withList(param, list, id, route.holes);
}

function forField(param: Param, endpoint: Endpoint, lists: Lists, isKey: boolean): Param | undefined {
  const said = snakeCase(param.name);
  // `milestone: 3` and `labels: [1, 2]` are ids too, but `comments: 3` is a count.
  const isId = param.items === 'integer' || (param.type === 'integer' && singular(said) === said);
  const stem = isKey ? endpoint.noun : (/^(.+)_ids?$/.exec(said)?.[1] ?? (isId ? said : undefined));
  if (stem === undefined || param.options || param.type === 'object' || param.items === 'object') return undefined;
  const noun = singular(stem);
  const { place, holes } = endpoint.route;
  for (const wanted of PERSON.test(noun) ? [noun, 'user'] : [noun]) {
    const near = (lists.get(wanted) ?? []).filter((list) => isWithin(list, place));
    for (const list of near.sort((a, b) => b.route.holes.length - a.route.holes.length)) {
      const found = withList(param, list, idField(Object.keys(list.answer.row?.fields ?? {}), list.noun), holes);
      if (found) return found;
    }
  }
  return undefined;
}

export function withLookups({ params, step }: Plan, endpoint: Endpoint, reads: Reads, lists: Lists): Param[] {
  return params.map((param) => {
    const isKey = step.do === 'update' && step.keys.includes(param.name);
    const found = endpoint.route.holes.includes(param.name)
      ? forHole(param, endpoint, reads)
      : forField(param, endpoint, lists, isKey);
    return found ?? param;
  });
}
