// How a list can be narrowed: by its search form, and by links that differ in one key of the query.
import type { Choice, ServedFilter } from '@sitebridge/protocol';
import { fieldsOf } from './fields';
import { isPrivate, PAGERS, shownIn, textOrName, type ServedPage } from './markup';
import { isSameList } from './paging';

function fromForms(page: ServedPage): ServedFilter[] {
  return shownIn<HTMLFormElement>(page.root, 'form:not([method=post i],[method=dialog i])')
    .filter((form) => isSameList(page, page.resolve(form.getAttribute('action') || page.url.href)))
    .flatMap(fieldsOf)
    .filter(({ field }) => !field.barred)
    .map(({ field: { name, label, kind, choices }, controls }) => ({
      key: name,
      label,
      choices:
        kind === 'boolean'
          ? [
              { label: 'Yes', value: controls[0]?.value ?? '' },
              { label: 'No', value: '' },
            ]
          : choices.filter(({ value }) => value),
    }));
}

function commonest(values: readonly string[]): string {
  return [...Map.groupBy(values, (value) => value)].sort((a, b) => b[1].length - a[1].length)[0]?.[0] ?? '';
}

function fromLinks(page: ServedPage): ServedFilter[] {
  const links = [...page.root.querySelectorAll('a[href*="?"]')].flatMap((link) => {
    const address = page.resolve(link.getAttribute('href'));
    const isChoice = !link.closest(`thead,${PAGERS}`) && !isPrivate(link);
    return isChoice && isSameList(page, address) ? { label: textOrName(link), query: address.searchParams } : [];
  });
  const keys = [...new Set(links.flatMap(({ query }) => [...query.keys()]))];
  // Links repeat the filters that are in force. Those are the ones that nearly all of them share.
  const usual = new Map(
    keys.map((key) => {
      const values = links.map(({ query }) => query.get(key) ?? '');
      const value = commonest(values);
      return [key, values.filter((other) => other === value).length > Math.max(2, values.length / 2) ? value : ''];
    }),
  );
  const changes = links.flatMap(({ label, query }) => {
    const changed = keys.filter((key) => ![usual.get(key), '', null].includes(query.get(key)));
    const [key, rival] = changed.filter((name) => changed.length === 1 || query.get(name) !== '0');
    return key === undefined || rival ? [] : { key, choice: { label, value: query.get(key) ?? '' } };
  });
  return [...Map.groupBy(changes, ({ key }) => key)].map(([key, found]) => {
    const inForce: Choice[] = [usual.get(key) || []].flat().map((value) => ({ value, label: '' }));
    return { key, label: '', choices: [...inForce, ...found.map(({ choice }) => choice)] };
  });
}

export function filtersIn(page: ServedPage): ServedFilter[] {
  return [...Map.groupBy([...fromForms(page), ...fromLinks(page)], ({ key }) => key)].map(([key, same]) => ({
    key,
    label: same[0]?.label ?? '',
    // What can be typed takes more than its links offer.
    choices: same[0]?.choices.length ? same.flatMap(({ choices }) => choices) : [],
  }));
}
