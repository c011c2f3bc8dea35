// When two readings of a record, or a value sent and a value read, count as the same.
import { words } from '@sitebridge/policy';
import { canonical, isFields, textOf, valueAt } from '@sitebridge/site-tools';

/** These change with no one editing the record. */
const VOLATILE =
  /^(?:last (?:seen|active|activity|access\w*|viewed|login)(?: \w+)?|views?(?: count)?|view count|hits|now|server time|generated(?: at)?|request id|nonce|uptime|\w*token|(?:\w+ )?ago|(?:signed|download|avatar) url)$/;
const DECIMAL = /^-?\d{1,15}(?:\.\d+)?$/;
const MOMENT = /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[-+][\d:]+)$/;
const LABELS = ['name', 'title', 'username', 'login', 'label', 'subject', 'email', 'sku', 'code'];

export function steady(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(steady);
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => (VOLATILE.test(words(key)) ? [] : [[key, steady(inner)]])),
  );
}

/** Sites give `"7"` for 7, `"2.50"` for 2.5 and null for nothing; they order ids as they like, and add keys to an object. */
export function holds(read: unknown, sent: unknown): boolean {
  if (Array.isArray(sent)) {
    const items = [read ?? []].flat();
    return items.length === sent.length && sent.every((wanted) => items.some((item) => holds(item, wanted)));
  }
  if (isFields(sent)) return isFields(read) && Object.entries(sent).every(([key, inner]) => holds(read[key], inner));
  if (isFields(read)) return [read['id'], read['name']].some((part) => part !== undefined && holds(part, sent));
  const [a, b] = [textOf(read), textOf(sent)];
  const isDecimal =
    (typeof sent === 'number' || [a, b].some((text) => text.includes('.'))) &&
    [a, b].every((text) => DECIMAL.test(text));
  return (
    a === b ||
    (isDecimal && Number(a) === Number(b)) ||
    ([a, b].every((text) => MOMENT.test(text)) && Date.parse(a) === Date.parse(b))
  );
}

/** Stricter, for leaving a write out: a new order, a dropped key or another spelling is a change too. */
export function isSame(read: unknown, sent: unknown): boolean {
  return typeof sent === 'object' && sent !== null
    ? canonical(read) === canonical(sent)
    : textOf(read) === textOf(sent);
}

export function nameOf(record: unknown): string {
  return (
    LABELS.map((key) => valueAt(record, key)).find(
      (value): value is string => typeof value === 'string' && value !== '',
    ) ?? ''
  );
}

/** The fields to ask GraphQL for, so that a record can be named, and a change by someone else be seen. */
export function tellingFields(fields: readonly string[]): string[] {
  return fields.filter((path) => LABELS.includes(path) || /^(?:id|updated_?at|version)$/i.test(path));
}
