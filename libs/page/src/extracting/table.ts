import type { Part, Scope, Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import { cellOf, numbered, type Cell, type Rows } from './rows';

const MAX_SPAN = 100;

interface GridRow {
  readonly cells: Cell[];
  readonly isHeader: boolean;
}

function tableOf(row: Scope): Scope | undefined {
  return row.parent?.role === 'table' ? row.parent : row.parent && tableOf(row.parent);
}

export function span(element: Element, kind: 'col' | 'row'): number {
  return Math.min(
    MAX_SPAN,
    Number(element.getAttribute(`${kind}span`) ?? element.getAttribute(`aria-${kind}span`)) || 1,
  );
}

/** A column's heading, less its sorting and filtering controls, unless those are all that it has. */
function withoutTools(content: readonly Part[]): readonly Part[] {
  const words = content.filter(
    (part) => (part.kind === 'run' && part.text) || (part.kind === 'control' && part.nodes.length),
  );
  return words.length
    ? words
    : content.filter((part) => part.kind !== 'control' || part.role === 'button' || part.role === 'link');
}

/** A cell that spans rows is repeated in each, so that every row stands on its own. */
function gridOf({ parts }: Survey, rows: readonly Scope[], secrets: Secrets): GridRow[] {
  const grid = rows.map((): Cell[] => []);
  return rows.map(({ start, end }, y) => {
    const inside = parts.slice(start, end);
    const starts = inside.flatMap((part, index) =>
      part.kind === 'mark' && part.text === '|' && part.element ? { index, element: part.element } : [],
    );
    const cells = grid[y] ?? [];
    const isHeader =
      starts.some(({ element }) => element.matches('th,[role=columnheader]')) &&
      !starts.some(({ element }) => element.matches('td:not(thead *,:empty),[role$=cell]'));
    let x = 0;
    starts.forEach(({ index, element }, position) => {
      const content = inside.slice(index, starts[position + 1]?.index);
      const cell = cellOf(isHeader ? withoutTools(content) : content, secrets);
      while (cells[x]) x++;
      for (let across = 0; across < span(element, 'col'); across++, x++) {
        // Repeated across columns, a number would be summed twice.
        const filler = across && !isHeader ? { text: '', refs: [] } : cell;
        for (const below of grid.slice(y, y + span(element, 'row')))
          below[x] = below === cells ? filler : { ...filler, repeated: true };
      }
    });
    // One cell across the whole table is a title or a toolbar, and names no column.
    const isBar = isHeader && starts.length === 1 && span((starts[0] as { element: Element }).element, 'col') > 1;
    return { cells: isBar ? [] : cells, isHeader };
  });
}

/** The table with the most rows in a part of the page. */
export function extractTable(survey: Survey, within: Scope, secrets: Secrets): Rows | undefined {
  const inside = survey.areas.filter(
    ({ role, start, end }) => role === 'row' && start >= within.start && end <= within.end && end > start,
  );
  const [largest] = [...Map.groupBy(inside, tableOf)].sort((a, b) => b[1].length - a[1].length);
  if (!largest) return undefined;
  const [table, rows] = largest;
  // A footer holds totals, which are not one of the rows.
  const grid = gridOf(
    survey,
    rows.filter(({ element }) => !element.closest('tfoot')),
    secrets,
  );
  const firstData = grid.findIndex(({ isHeader }) => !isHeader);
  const headers = grid.slice(0, firstData < 0 ? undefined : firstData);
  const data = grid.slice(headers.length).filter(({ cells }) => cells.some(({ text, refs }) => text || refs.length));
  const width = grid.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  const title = (x: number): string => [...new Set(headers.map(({ cells }) => cells[x]?.text))].join(' ').trim();
  const columns = numbered(Array.from({ length: width }, (_, x) => title(x) || String(x + 1)));
  return {
    columns,
    rows: data.map(({ cells }) =>
      Object.fromEntries(columns.map((name, x) => [name, cells[x] ?? { text: '', refs: [] }])),
    ),
    element: (table ?? within).element,
  };
}
