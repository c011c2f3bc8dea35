// Console calls and exceptions as text, from the debugger's previews of their values.
import { isSecretEntry, WITHHELD } from '@sitebridge/policy';
import type { Protocol } from 'devtools-protocol';
import type { Place } from '../records';
import { withoutHalves } from '../shorten';

type RemoteObject = Protocol.Runtime.RemoteObject;
type Preview = Protocol.Runtime.ObjectPreview;

const FIRST_FRAME = '\n    at ';
const FRAME = /^ {4}at (?:async )?(?:(?:new )?(.*?) \()?(\S+):(\d+):(\d+)\)?$/gm;

function propertyText(
  name: string,
  { type, subtype, value = '', valuePreview }: Protocol.Runtime.PropertyPreview,
): string {
  if (valuePreview) return previewText(valuePreview);
  if (type === 'function' || type === 'accessor') return type;
  if ((type === 'string' || type === 'number') && value && isSecretEntry(name, value)) return WITHHELD;
  const text = withoutHalves(subtype === 'error' ? messageOf(value) : value);
  return type === 'string' ? JSON.stringify(text) : text;
}

function previewText({ type, subtype, description = '', properties, entries, overflow }: Preview): string {
  if (type !== 'object') return withoutHalves(description);
  const isList = subtype === 'array' || subtype === 'typedarray';
  const label = properties.find(({ name }) => name === 'name' || name === 'key')?.value;
  const items = entries
    ? entries.map(({ key, value }) => {
        const name = key && previewText(key);
        const text = previewText(value);
        return name === undefined ? text : `${name} => ${isSecretEntry(name, text) ? WITHHELD : text}`;
      })
    : properties.map((property) => {
        const text = propertyText(property.name === 'value' ? (label ?? '') : property.name, property);
        return isList ? text : `${property.name}: ${text}`;
      });
  const inner = [...items, ...(overflow ? ['…'] : [])].join(', ');
  return isList ? `[${inner}]` : `${description === 'Object' ? '' : `${description} `}{${inner}}`;
}

function messageOf(description: string): string {
  return description.split(FIRST_FRAME, 1)[0] ?? '';
}

export function valueText({ type, subtype, value, description, preview }: RemoteObject): string {
  if (subtype === 'error') return messageOf(description ?? 'Error');
  if (type === 'function') return 'function';
  if (preview && !['node', 'date', 'regexp'].includes(subtype ?? '')) return previewText(preview);
  return description ?? String(value);
}

/** As the console would print them, with `%s` and its kin filled in. */
export function consoleText(values: readonly RemoteObject[]): string {
  const [first, ...rest] = values;
  if (first?.type !== 'string') return values.map(valueText).join(' ');
  const filled = String(first.value).replace(/%[sdifoOc]/g, (mark) => {
    const value = rest.shift();
    return !value ? mark : mark === '%c' ? '' : valueText(value);
  });
  return [filled, ...rest.map(valueText)].join(' ');
}

export function exceptionText({ text, exception }: Protocol.Runtime.ExceptionDetails): string {
  const thrown = exception ? valueText(exception) : '';
  return text.includes(thrown) ? text : `${/^Uncaught(?: \(in promise\))?/.exec(text)?.[0] ?? text} ${thrown}`;
}

/** Where the first error among the values was made. Frameworks catch errors and log them far from there. */
export function stackOfError(values: readonly (RemoteObject | undefined)[]): Place[] {
  const description = values.find((value) => value?.subtype === 'error')?.description ?? '';
  return [...description.matchAll(FRAME)].map(([, name = '', url = '', line, column]) => ({
    name,
    url,
    line: Number(line),
    column: Number(column),
  }));
}
