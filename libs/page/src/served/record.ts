// A page about one record, as one row.
import { WITHHELD } from '@sitebridge/policy';
import type { ServedField, ServedRows } from '@sitebridge/protocol';
import { isLabel } from '../survey/labelled-secrets';
import { headOf } from './cells';
import { fieldsOf } from './fields';
import { postingForms } from './forms';
import { columnName, DIALOGS, isHidden, mainOf, MENUS, shownIn, SURROUNDINGS, textIn, type ServedPage } from './markup';

const VALUES_KEPT = 48;
const LABEL_CHARS = 48;
const NOT_CONTENT = `${SURROUNDINGS.replace('aside,', '')},${MENUS},${DIALOGS},form,button`;

/** The nodes that a label stands for, up to the next label. */
function valueAfter(label: Element): ChildNode[] {
  const nodes = [];
  for (let node = label.nextSibling; node; node = node.nextSibling) {
    if (node instanceof Element && node.matches(label.matches('td') ? 'th' : `${label.localName},br`)) break;
    nodes.push(node);
  }
  return nodes;
}

function isLabelling(label: Element): boolean {
  const table = label.matches('th,td') && label.closest('table');
  if (table) return label.parentElement?.children.length === 2 && !headOf(table);
  return label.matches('dt') || textIn(label).endsWith(':');
}

/** Takes each labelled value out of the page, so that the text does not repeat it, or give a secret one away. */
function takeLabelled(main: Element): [string, string][] {
  return shownIn(main, 'dt,tr > :first-child,strong,b,label')
    .filter((label) => isLabelling(label) && !label.closest(NOT_CONTENT) && textIn(label).length <= LABEL_CHARS)
    .map((label) => {
      const [name, nodes] = [textIn(label), valueAfter(label)];
      const value = nodes
        .map((node) => textIn(node, NOT_CONTENT))
        .filter(Boolean)
        .join(' ');
      for (const node of [label, ...nodes]) node.remove();
      return [name, isLabel(name) && value ? WITHHELD : value];
    });
}

function withholdColumns(main: Element): void {
  for (const table of main.querySelectorAll('table')) {
    const head = headOf(table);
    const secret = [...(head?.cells ?? [])].filter((cell) => isLabel(textIn(cell)));
    for (const row of [...table.rows].filter((other) => other !== head))
      for (const { cellIndex } of secret) row.cells[cellIndex]?.replaceChildren(WITHHELD);
  }
}

function shownValue({ values, choices }: ServedField): string {
  return values.map((value) => choices.find((choice) => choice.value === value)?.label || value).join(', ');
}

export function recordIn(page: ServedPage): ServedRows {
  const main = mainOf(page);
  const filled = postingForms(page)
    .filter((form) => main.contains(form) && !isHidden(form) && !form.closest(DIALOGS))
    .map((form) =>
      fieldsOf(form).flatMap(({ field }) => (field.barred === 'secret' || field.barred === 'aside' ? [] : field)),
    )
    // A form with nothing in it is for something new, such as a comment.
    .filter((fields) => fields.some(({ kind, values }) => kind === 'text' && values[0]))
    .flat()
    .map((field): [string, string] => [
      /\[([^\]]+)\](?:\[\])?$/.exec(field.name)?.[1] ?? field.name,
      shownValue(field),
    ]);
  withholdColumns(main);
  const cells = new Map<string, string>();
  for (const [label, value] of [...takeLabelled(main), ...filled].slice(0, VALUES_KEPT)) {
    const name = columnName(label) || 'value';
    cells.set(name, [cells.get(name) || [], value].flat().join(', '));
  }
  const [heading] = shownIn(main, 'h1');
  const title = heading ? textIn(heading, 'button') : (page.root.querySelector('title')?.textContent.trim() ?? '');
  heading?.remove();
  const text = textIn(main, NOT_CONTENT);
  const row = { title, ...Object.fromEntries(cells), [cells.has('text') ? 'page_text' : 'text']: text };
  return { rows: [{ cells: row, links: [] }], language: page.root.lang };
}
