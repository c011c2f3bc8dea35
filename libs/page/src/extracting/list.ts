import { tidy } from '../survey/names';
import type { Part, Scope, Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import { cellOf, numbered, type Cell, type Row, type Rows } from './rows';

/** Classes that say how something looks, not what it is. */
const STYLING =
  /\d|:|^(?:tw|ng|css|sc|js|is|has|ui|d|[mp][xytblr]?|[wh]|col|row|flex|grid|text|font|bg|border|rounded|gap|items|justify|muted|small|active|truncate)(?:-|$)/;
const GENERIC = /^(?:list|body|item|container|wrapper|content|inner|main|leading|trailing|left|right|block|box|card)$/;
const TAG_NAMES: Readonly<Record<string, string>> = {
  a: 'link',
  time: 'time',
  'relative-time': 'time',
  button: 'button',
  input: 'field',
};
export const CHROME = 'nav,header,footer,aside,[role=navigation],[role=menu],[role=banner]';

/** `issue-title` is a title and `labels-list` is labels. */
function subjectOf(className: string): string | undefined {
  const words = /^(?:tw|ng|css|sc|js|is|has|text|font|bg)-/.test(className) ? [] : className.split(/__|-/);
  return words.findLast((word) => word.length > 2 && !STYLING.test(word) && !GENERIC.test(word));
}

export function columnFor(element: Element | null, item: Element): string {
  for (let at = element; at && at !== item; at = at.parentElement) {
    if (/^h[1-6]$/.test(at.localName)) return 'title';
    const named = at.getAttribute('itemprop') ?? [...at.classList].map(subjectOf).find(Boolean);
    if (named && named.length <= 30) return named;
  }
  return TAG_NAMES[element?.localName ?? ''] ?? 'text';
}

function piecesOf(part: Part, item: Element, secrets: Secrets): [string, Cell][] {
  if (part.kind === 'control') return [[columnFor(part.element, item), cellOf([part], secrets)]];
  if (part.kind !== 'run' || !part.text) return [];
  const parents = Map.groupBy(part.nodes, ({ parentElement }) => columnFor(parentElement, item));
  // A secret may span nodes, so a run that held one stays whole.
  if (part.redacted || parents.size < 2 || part.text.includes('[withheld]'))
    return [[[...parents.keys()][0] ?? 'text', cellOf([part], secrets)]];
  return [...parents].map(([name, nodes]) => [name, { text: tidy(nodes.map(({ data }) => data).join(' ')), refs: [] }]);
}

function rowOf({ parts }: Survey, { start, end, element }: Scope, secrets: Secrets): Row {
  const pieces = parts.slice(start, end).flatMap((part) => piecesOf(part, element, secrets));
  const names = numbered(pieces.map(([name]) => secrets.text(name)));
  return Object.fromEntries(pieces.map(([, cell], index) => [names[index], cell]));
}

/** Siblings of one tag and first class. Later classes tend to be states, such as "even" or "selected". */
function repeats({ scopes }: Survey, within: Scope): Scope[][] {
  const inside = scopes.filter(
    ({ start, end, element }) =>
      start >= within.start && end <= within.end && end > start && element !== within.element,
  );
  return [...Map.groupBy(inside, ({ element }) => element.parentNode).values()].flatMap((siblings) => [
    ...Map.groupBy(siblings, ({ element, role }) =>
      role === 'listitem' ? role : `${element.localName}.${element.classList[0]}`,
    ).values(),
  ]);
}

/** Many items of like size make a list; two halves of a layout do not, however much they hold. */
function promise(items: readonly Scope[]): number {
  const sizes = items.map(({ start, end }) => end - start).sort((a, b) => a - b);
  const typical = Math.min(sizes[Math.floor((sizes.length - 1) / 2)] ?? 0, 12);
  const [{ element, role }] = items as [Scope];
  const weight =
    element.closest(CHROME) || element.matches('p,td,th,tr')
      ? 0.05
      : role === 'listitem' || role === 'article'
        ? 1.5
        : 1;
  return (items.length - 0.9) * typical * weight;
}

/** The most list-like run of repeated items in a part of the page. Columns are named for the items' own classes. */
export function extractList(survey: Survey, within: Scope, secrets: Secrets): Rows | undefined {
  const candidates = repeats(survey, within).filter((items) => items.length > 1 || items[0]?.role === 'listitem');
  const [items] = candidates.map((group) => [group, promise(group)] as const).sort((a, b) => b[1] - a[1])[0] ?? [];
  const element = items?.[0]?.element.parentElement;
  if (!items || !element) return undefined;
  const rows = items.map((item) => rowOf(survey, item, secrets)).filter((row) => Object.keys(row).length);
  return { columns: [...new Set(rows.flatMap((row) => Object.keys(row)))], rows, element };
}

export function extractLinks({ controls }: Survey, within: Scope, secrets: Secrets): Rows {
  const rows = controls.flatMap(({ element, name, ref, index, isPrivate }) => {
    if (
      !(element instanceof HTMLAnchorElement) ||
      isPrivate ||
      index < within.start ||
      index >= within.end ||
      !/^(?:https?|mailto|tel):/.test(element.href)
    )
      return [];
    const url = secrets.url(element.href);
    return {
      text: { text: name, refs: [ref] },
      url: { text: url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url, refs: [] },
    };
  });
  return { columns: ['text', 'url'], rows, element: within.element };
}
