import { safeValue } from '../reading/outline';
import { shownChecked } from '../survey/fields';
import type { Control, Part } from '../survey/parts';
import type { Secrets } from '../survey/secrets';

export interface Cell {
  readonly text: string;
  /** Its controls, as the outline prints them. */
  readonly refs: readonly number[];
  /** The texts of a cell that holds a list. A condition holds if one of them meets it, and a sum takes them all. */
  readonly items?: readonly string[];
  /** It spans down from a row above, where it is counted. */
  readonly repeated?: boolean;
}

/** A row's cells by column name. */
export type Row = Readonly<Record<string, Cell>>;

export interface Rows {
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** The table or the list itself. */
  readonly element: Element;
}

export function controlContent(control: Control, secrets: Secrets): string {
  const checked = shownChecked(control);
  return checked === undefined ? (safeValue(control, secrets) ?? control.name) : checked ? 'checked' : '';
}

export function cellOf(parts: readonly Part[], secrets: Secrets): Cell {
  const texts = parts.map((part) =>
    part.kind === 'run' ? part.text : part.kind === 'control' ? controlContent(part, secrets) : '',
  );
  return {
    text: texts
      .filter(Boolean)
      .join(' ')
      .replace(/\(image: (.*?)\)/g, '$1'),
    refs: parts.flatMap((part) => (part.kind === 'control' ? part.ref : [])),
  };
}

/** Makes names distinct: `price`, `price 2`. */
export function numbered(names: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((name) => {
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count > 1 ? `${name} ${count}` : name;
  });
}
