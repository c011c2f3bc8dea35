// A table's or a list's rows as flat records.
import { WITHHELD } from '@sitebridge/policy';
import type { ServedRow } from '@sitebridge/protocol';
import { columnFor } from '../extracting/list';
import { numbered } from '../extracting/rows';
import { span } from '../extracting/table';
import { isLabel } from '../survey/labelled-secrets';
import { columnName, hides, isPrivate, MENUS, shownIn, textIn, textOrName, type ServedPage } from './markup';

const TOOLS = `button,input[type=submit],[role=button],.row-actions,${MENUS}`;
/** These are read as one piece, whatever is inside. */
const PIECES = 'a,h1,h2,h3,h4,h5,h6,time,relative-time,img,input,select,textarea,[data-private]';

export function headOf(table: HTMLTableElement): HTMLTableRowElement | undefined {
  const [first] = table.rows;
  const isHead = first && first.cells.length > 1 && [...first.cells].every((cell) => cell.matches('th,:empty'));
  return (
    [...(table.tHead?.rows ?? [])].findLast((row) => row.querySelector('th')) ?? (isHead ? first : table.tHead?.rows[0])
  );
}

/** Each row's cells by column. One that spans rows stands in each of them, and one that spans columns in the first. */
function gridOf(rows: readonly HTMLTableRowElement[]): (Element | null)[][] {
  const grid = rows.map((): (Element | null)[] => []);
  rows.forEach((row, y) => {
    let x = 0;
    for (const cell of row.cells) {
      while (grid[y]?.[x] !== undefined) x++;
      for (let across = 0; across < span(cell, 'col'); across++, x++)
        for (const below of grid.slice(y, y + span(cell, 'row'))) below[x] = across ? null : cell;
    }
  });
  return grid;
}

function tableCells(rows: readonly HTMLTableRowElement[], head: HTMLTableRowElement | undefined): ServedRow['cells'][] {
  const heads = head ? (gridOf([head])[0] ?? []) : [];
  const grid = gridOf(rows);
  const width = grid.reduce((widest, { length }) => Math.max(widest, length), heads.length);
  const labels = Array.from({ length: width }, (_, x) => (heads[x] ? textIn(heads[x], `input,select,${MENUS}`) : ''));
  const names = numbered(labels.map((label, x) => (label === '#' ? 'number' : columnName(label) || `column_${x + 1}`)));
  return grid.map((cells) =>
    Object.fromEntries(
      labels.flatMap((label, x) => {
        const [cell, top] = [cells[x], heads[x]];
        // With no heading, a checkbox only selects its row, and links are the row's commands.
        const text = cell ? (label ? textOrName(cell, TOOLS) : textIn(cell, head ? `${TOOLS},input,a` : TOOLS)) : '';
        if ((top && hides(top)) || (!label && !text)) return [];
        const isSecret = isLabel(label) || (top && isPrivate(top));
        return [[names[x]?.replace(' ', '_'), isSecret && text ? WITHHELD : text]];
      }),
    ),
  );
}

function piecesIn(node: Node, item: Element): { name: string; text: string; isWhole: boolean }[] {
  if (node instanceof Text) return [{ name: columnFor(node.parentElement, item), text: textIn(node), isWhole: false }];
  if (!(node instanceof Element) || hides(node) || node.matches(`${TOOLS},input[type=checkbox]:not([name])`)) return [];
  // A link around a whole card is the card.
  const isPiece = node.matches(PIECES) && !node.matches('a:not([data-private]):has(div,p,h1,h2,h3,h4,h5,h6)');
  if (!isPiece) return [...node.childNodes].flatMap((child) => piecesIn(child, item));
  const text = (!isPrivate(node) && node.getAttribute('datetime')) || textOrName(node);
  return [{ name: columnFor(node, item), text, isWhole: true }];
}

function itemCells(item: Element): ServedRow['cells'] {
  const cells = new Map<string, string>();
  let afterLabel = false;
  for (const { name, text, isWhole } of piecesIn(item, item).filter((piece) => piece.text)) {
    const column = columnName(name) || 'text';
    const shown = afterLabel || isLabel(name) ? WITHHELD : text;
    afterLabel = text.endsWith(':') && isLabel(text);
    cells.set(column, [cells.get(column) ?? [], shown].flat().join(isWhole ? ', ' : ' '));
  }
  return Object.fromEntries(cells);
}

/** One cell across the table is a heading, a detail or "nothing found". */
function isData(row: HTMLTableRowElement, head: Element | undefined): boolean {
  const [first, second] = row.cells;
  return row !== head && first !== undefined && (second !== undefined || span(first, 'col') === 1);
}

export function readRows(page: ServedPage, elements: readonly Element[]): ServedRow[] {
  const table = elements[0] instanceof HTMLTableRowElement ? elements[0].closest('table') : null;
  const head = table ? headOf(table) : undefined;
  const lines = elements.filter((row) => row instanceof HTMLTableRowElement).filter((row) => isData(row, head));
  const [rows, cells] = table ? [lines, tableCells(lines, head)] : [elements, elements.map(itemCells)];
  return rows.map((row, index) => ({
    cells: cells[index] ?? {},
    links: [row, ...shownIn(row, 'a[href]')]
      .filter((link) => !isPrivate(link))
      .flatMap((link) => page.resolve(link.getAttribute('href') ?? link.getAttribute('data-href'))?.href ?? []),
  }));
}
