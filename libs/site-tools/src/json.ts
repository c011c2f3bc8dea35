// Paths into JSON: keys joined by dots.
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A name that meets a list is looked up in each of its items. */
export function valueAt(data: unknown, path = ''): unknown {
  if (!path) return data;
  if (isFields(data) && Object.hasOwn(data, path)) return data[path];
  const dot = path.indexOf('.');
  const [key, rest] = dot < 0 ? [path, ''] : [path.slice(0, dot), path.slice(dot + 1)];
  if (Array.isArray(data))
    return /^\d+$/.test(key) ? valueAt(data[Number(key)], rest) : data.flatMap((item) => valueAt(item, path) ?? []);
  return isFields(data) && Object.hasOwn(data, key) ? valueAt(data[key], rest) : undefined;
}

/** A copy with one value changed or, for undefined, removed. */
export function withValue(data: unknown, path: string, value: unknown): unknown {
  if (!path) return value;
  const [key = '', ...rest] = isFields(data) && Object.hasOwn(data, path) ? [path] : path.split('.');
  if (Array.isArray(data) && /^\d+$/.test(key))
    return data.with(Number(key), withValue(data[Number(key)], rest.join('.'), value));
  if (!isFields(data) && value === undefined) return data;
  const fields = isFields(data) ? data : {};
  const inner = withValue(Object.hasOwn(fields, key) ? fields[key] : undefined, rest.join('.'), value);
  return inner === undefined
    ? Object.fromEntries(Object.entries(fields).filter(([name]) => name !== key))
    : { ...fields, [key]: inner };
}

/** The same text for the same data, whatever the order of its keys. */
export function canonical(data: unknown): string {
  const sorted = (_key: string, value: unknown): unknown =>
    isFields(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify(data, sorted) ?? '';
}

export async function digestOf(data: unknown): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(canonical(data))));
  return Array.from(hash.subarray(0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
