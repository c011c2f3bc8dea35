// Turns names into ids, by the list that the site keeps of them.
import { isRefusal, refuse, type Param, type SiteTool } from '@sitebridge/protocol';
import { canonical, keysOf, textOf, valueAt, type Args } from '@sitebridge/site-tools';
import type { Failure } from './answers';
import { readPages, type Reading } from './pages';
import type { Visit } from './visit';

const CHOICES_LISTED = 15;

type Lookup = Exclude<Param['lookup'], 'page' | undefined>;

export interface Resolved {
  readonly args: Args;
  /** A value as a person would know it: `bug (3)`. */
  readonly shown: (param: string, value: unknown) => string;
}

/** A list is read once for all the rows of a call. */
const lists = new WeakMap<Visit, Map<string, Promise<Reading | Failure>>>();

function listFor(visit: Visit, { list, id, name }: Lookup, args: Args): Promise<Reading | Failure> {
  const known = lists.get(visit) ?? new Map<string, Promise<Reading | Failure>>();
  // Only what says whose list it is. Another argument of the same name would narrow it.
  const owners = Object.fromEntries(Object.entries(args).filter(([key]) => list.request.url.includes(`{${key}}`)));
  const key = canonical([list, owners]);
  const reading =
    known.get(key) ?? readPages(visit, list, owners, { fields: [id, name], upTo: Infinity, enough: () => false });
  lists.set(visit, known.set(key, reading));
  return reading;
}

function find(
  param: string,
  wanted: string,
  { rows, complete }: Reading,
  lookup: Lookup,
): { id: unknown; name: string } | Failure {
  const choices = rows.map((row) => ({ id: valueAt(row, lookup.id), name: textOf(valueAt(row, lookup.name)) }));
  const lower = wanted.trim().toLowerCase();
  const tests = [
    ({ id, name }: (typeof choices)[number]) => textOf(id) === wanted || name === wanted,
    ({ name }: (typeof choices)[number]) => name.toLowerCase() === lower,
  ];
  const matches = tests.map((test) => choices.filter(test)).find(({ length }) => length) ?? [];
  const [only, rival] = matches;
  if (only && !rival && (complete || textOf(only.id) === wanted)) return only;
  const listed = (rival ? matches : choices).slice(0, CHOICES_LISTED).map(({ id, name }) => `${name} (${textOf(id)})`);
  const cause = rival ? 'names several' : complete ? 'names none' : 'cannot be checked against all';
  return {
    ...refuse(
      rival ? 'ambiguous_target' : 'not_found',
      `${param} ${cause} of those that the site lists. Give an id, as a number if it is one.`,
    ),
    said: listed.join(', '),
  };
}

function asId(value: unknown, { type, items = type === 'array' ? 'string' : type }: Param): unknown {
  return items === 'string' ? textOf(value) : /^\d{1,15}$/.test(textOf(value)) ? Number(value) : value;
}

export async function withIds(visit: Visit, tool: SiteTool, given: Args): Promise<Resolved | Failure> {
  const args = { ...given };
  const names = new Map<string, string>();
  for (const known of tool.params) {
    const { name: param, lookup } = known;
    if (typeof lookup !== 'object' || (given[param] ?? null) === null) continue;
    // The record's own id comes from an earlier read, and the card names the record that it finds.
    const sure = keysOf(tool).includes(param)
      ? /^(?:\d*|[\da-f-]{24,}|gid:\/\/\S+)$/i
      : /^(?:[\da-f-]{24,}|gid:\/\/\S+)?$/i;
    const isName = (value: unknown): value is string => typeof value === 'string' && !sure.test(value);
    const values = [given[param]].flat();
    const reading = values.some(isName) ? await listFor(visit, lookup, args) : undefined;
    if (isRefusal(reading)) return reading;
    const found = values.map((value) =>
      reading && isName(value) ? find(param, value, reading, lookup) : { id: asId(value, known) },
    );
    const failure = found.find(isRefusal);
    if (failure) return failure;
    const ids = found.map((choice) => (choice as { id: unknown }).id);
    args[param] = Array.isArray(given[param]) ? ids : ids[0];
    for (const row of reading?.rows ?? [])
      names.set(`${param} ${textOf(valueAt(row, lookup.id))}`, textOf(valueAt(row, lookup.name)));
  }
  const shown = (param: string, value: unknown): string => {
    if (Array.isArray(value) && value.every((item) => typeof item !== 'object'))
      return value.map((item) => shown(param, item)).join(', ');
    const name = names.get(`${param} ${textOf(value)}`);
    return name ? `${name} (${textOf(value)})` : textOf(value);
  };
  return { args, shown };
}
