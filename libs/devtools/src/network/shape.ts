const KEYS_SHOWN = 60;
const MAX_DEPTH = 8;
const ITEMS_SAMPLED = 200;
/** Keys such as these are data, not names. */
const DATA_KEY = /^\d+$|^[\da-f-]{16,}$|^\d{4}-\d\d|@|\s.*\s/i;

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function listShape(lists: readonly unknown[][], depth: number): string {
  const items = lists.flatMap((list) => list.slice(0, ITEMS_SAMPLED)).slice(0, 10 * ITEMS_SAMPLED);
  const count = lists.length === 1 ? `${lists[0]?.length} × ` : '';
  return items.length ? `[${count}${shapeOfAll(items, depth + 1)}]` : '[]';
}

function fieldsShape(objects: readonly Fields[], depth: number): string {
  const byKey = Map.groupBy(objects.flatMap(Object.entries<unknown>), ([key]) => (DATA_KEY.test(key) ? '*' : key));
  const fields = [...byKey].slice(0, KEYS_SHOWN).map(([key, entries]) => {
    const name = /^(?:[\w$-]+|\*)$/.test(key) ? key : JSON.stringify(key);
    const values = entries.map(([, value]) => value);
    return `${name}${entries.length < objects.length ? '?' : ''}: ${shapeOfAll(values, depth + 1)}`;
  });
  return `{${[...fields, ...(byKey.size > KEYS_SHOWN ? [`${byKey.size - KEYS_SHOWN} more`] : [])].join(', ')}}`;
}

function shapeOfAll(values: readonly unknown[], depth: number): string {
  if (depth > MAX_DEPTH) return '…';
  const [lists, objects] = [values.filter((value) => Array.isArray(value)), values.filter(isFields)];
  const plain = values.filter((value) => value === null || typeof value !== 'object');
  return [
    ...(objects.length ? [fieldsShape(objects, depth)] : []),
    ...(lists.length ? [listShape(lists, depth)] : []),
    ...new Set(plain.map((value) => (value === null ? 'null' : typeof value))),
  ].join(' | ');
}

/** The keys and types of JSON data, without its values: `{items: [50 × {id: number, note?: string}]}`. */
export function shapeOf(data: unknown): string {
  return shapeOfAll([data], 0);
}
