// Rows as a compact table: redacted first, and only then filtered, sorted and summed.
import { column, columnsTested, parseNumber, sift, type Row } from '@sitebridge/page';
import { clip, type Redactor } from '@sitebridge/policy';
import { isRefusal, LIMITS, type Refusal, type RunOptions } from '@sitebridge/protocol';
import { isFields, textOf, valueAt, type Fields } from '@sitebridge/site-tools';
import { asFields, type Reading } from './pages';

/** In a column that was not asked for by name. */
const CELL_CHARS = 120;
const ROWS_SAMPLED = 200;
const PATH_DEPTH = 3;
const DEFAULT_COLUMNS = 8;

export interface Choice {
  /** Absent when the call names none. */
  readonly asked?: readonly string[];
  /** Those that the conditions, the order and the sum need. */
  readonly used: readonly string[];
  readonly sortBy?: string;
}

export function pathsOf(rows: readonly unknown[], depth = PATH_DEPTH): string[] {
  const records = rows.slice(0, ROWS_SAMPLED).flat().filter(isFields);
  return [...new Set(records.flatMap(Object.keys))].flatMap((key) => [
    key,
    ...(depth > 1
      ? pathsOf(
          records.map((record) => record[key]),
          depth - 1,
        ).map((path) => `${key}.${path}`)
      : []),
  ]);
}

/** Works out which of the columns a call means. */
export function choose(columns: readonly string[], { fields, where, sort, sum }: RunOptions): Choice | Refusal {
  // A related record stands for those of its fields that can be asked for.
  const named = (name: string): (string | Refusal)[] => {
    const inner = columns.includes(name) ? [] : columns.filter((path) => path.startsWith(`${name}.`));
    return inner.length ? inner : [column(columns, name)];
  };
  const asked = fields?.flatMap((name) => named(name.trim()));
  const sortBy = sort === undefined ? undefined : column(columns, sort.replace(/^[-+]|\s+(?:asc|desc)$/gi, ''));
  const used = [...columnsTested(columns, where), sortBy ?? [], sum === undefined ? [] : column(columns, sum)].flat();
  const refusal = [...(asked ?? []), ...used].find(isRefusal);
  return refusal ?? ({ asked, used, sortBy } as Choice);
}

function cellText(value: unknown): string {
  if (Array.isArray(value)) return value.map(cellText).join(', ');
  return textOf(isFields(value) ? (value['name'] ?? value['title'] ?? value) : value);
}

function cellOf(value: unknown): Row[string] {
  return { text: cellText(value), refs: [], items: Array.isArray(value) ? value.map(cellText) : undefined };
}

/** Only what is needed, since redacting is the dearest part of a large read. A value's name may stand beside it. */
function redacted(row: unknown, keys: readonly string[], redactor: Redactor): Fields {
  const fields = asFields(row);
  const wanted = keys.includes('value') ? [...keys, 'name', 'key'] : keys;
  return redactor.data(
    Object.fromEntries(wanted.flatMap((key) => (key in fields ? [[key, fields[key]]] : []))),
  ) as Fields;
}

function sorted<Item extends Row>(rows: Item[], name: string, descending: boolean, language: string): Item[] {
  const texts = rows.map((row) => row[name]?.text ?? '');
  const isNumeric = texts.every((text) => /^\P{L}{0,4}\d[\d.,' ]*\P{L}{0,3}$|^$/u.test(text));
  const { compare } = new Intl.Collator('en', { numeric: true });
  const keyed = rows.map((row, index) => ({
    row,
    text: texts[index] ?? '',
    number: isNumeric ? parseNumber(texts[index] ?? '', language) : NaN,
  }));
  // Empty cells come last either way.
  keyed.sort(
    (a, b) =>
      Number(!a.text) - Number(!b.text) || (descending ? -1 : 1) * (a.number - b.number || compare(a.text, b.text)),
  );
  return keyed.map(({ row }) => row);
}

/** A cell that could be mistaken for more than one, or be written back wrongly, is a JSON string. */
function printed(text: string): string {
  return /^"|[|\\\p{Cc}]|^\s|\s$/u.test(text) ? JSON.stringify(text) : text;
}

function completeness(
  { rows, complete, total }: Reading,
  options: RunOptions,
  matching: number,
  shown: number,
): string {
  const { length } = rows;
  const all = complete ? String(length) : total ? `${length} of ${total}` : `the first ${length}`;
  if (options.where?.length)
    return `${shown < matching && shown ? `First ${shown} of ` : ''}${complete ? '' : 'at least '}${matching} matching, among ${all} rows.`;
  const size = complete ? length : (total ?? `at least ${length}`);
  const partly = !complete && options.sort ? ` Only ${all} were sorted.` : '';
  return !shown
    ? `${size} rows.`
    : complete && shown === length
      ? `All ${length} rows.`
      : `First ${shown} of ${size} rows.${partly}`;
}

export interface Table {
  readonly notes: readonly string[];
  readonly text: string;
}

export function recordText(record: unknown, { asked }: Choice, redactor: Redactor): string {
  const safe = redactor.data(record);
  return textOf(asked ? Object.fromEntries(asked.map((path) => [path, valueAt(safe, path) ?? null])) : safe);
}

export function tableOf(
  reading: Reading,
  choice: Choice,
  usual: readonly string[] | undefined,
  options: RunOptions,
  redactor: Redactor,
): Table | Refusal {
  const { rows, language = 'en', complete } = reading;
  const { asked, used, sortBy } = choice;
  const limit = options.count ? 0 : (options.limit ?? (options.sum && !asked ? 0 : LIMITS.defaultRows));
  const defaults = usual ?? pathsOf(rows.map(asFields), 1).slice(0, DEFAULT_COLUMNS);
  const names = asked ?? [...new Set([...defaults, ...used])];
  const cellsOf = (row: unknown, paths: readonly string[]): Row => {
    const safe = redacted(
      row,
      paths.flatMap((path) => [path, path.split('.', 1)[0] ?? '']),
      redactor,
    );
    return Object.fromEntries(paths.map((path) => [path, cellOf(valueAt(safe, path))]));
  };
  const sources = new Map(rows.map((row) => [used.length ? cellsOf(row, used) : {}, row]));
  const sifted = sift(used, [...sources.keys()], options, language);
  if (isRefusal(sifted)) return sifted;
  const { matching } = sifted;
  const ordered = sortBy ? sorted(matching, sortBy, /^-|desc$/i.test(options.sort ?? ''), language) : matching;
  const lines = [names.map((name) => printed(redactor.text(name))).join('|')];
  let room = options.limit === undefined ? LIMITS.defaultReadChars : LIMITS.maxReadChars;
  for (const row of ordered.slice(0, limit)) {
    const cells = cellsOf(sources.get(row), names);
    const line = names
      .map((name) => printed(clip(cells[name]?.text ?? '', asked ? LIMITS.valueChars : CELL_CHARS)))
      .join('|');
    if ((room -= line.length + 1) < 0 && lines.length > 1) break;
    lines.push(line);
  }
  const shown = lines.length - 1;
  const hint =
    shown && shown < (options.where?.length || complete ? matching.length : Infinity) && options.limit === undefined
      ? ' Raise limit for more.'
      : '';
  const sums = sifted.notes.map((note) => (complete ? note : `${note}, of the rows that were read`));
  return {
    notes: [completeness(reading, options, matching.length, shown) + hint, ...sums],
    text: shown ? lines.join('\n') : '',
  };
}
