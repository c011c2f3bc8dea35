// A site's whole state or configuration may be one answer. Each list of records in it is read and changed by itself.
import { columnsOf, idField, nameField } from '../columns';
import { snakeCase } from '../names';
import { listsIn } from './answer';
import { endpointOf, type Endpoint } from './endpoint';

type Section = Endpoint & { readonly section: string };

export function about(endpoint: Endpoint, section: string): Section {
  const noun = snakeCase(section);
  return { ...endpoint, section, noun, route: { ...endpoint.route, words: [...endpoint.route.words, noun] } };
}

export function sectionsOf({ operation, answer: { isList, at, row }, route, noun }: Endpoint): Section[] {
  const keys = Object.keys(row?.fields ?? {});
  const isRecord = route.key !== undefined || idField(keys, noun) || nameField(keys, noun);
  if (isList || isRecord || operation.source !== 'traffic') return [];
  return listsIn(row).flatMap(([key, { items }]) => {
    if (!idField(Object.keys(items?.fields ?? {}), snakeCase(key))) return [];
    const part = { isList: true, at: at ? `${at}.${key}` : key, row: items, columns: columnsOf(items) };
    return about(endpointOf(operation, part), key);
  });
}
