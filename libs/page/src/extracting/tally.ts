import { isRefusal, LIMITS, refuse, type ExtractOptions, type Refusal } from '@sitebridge/protocol';
import { disarm } from '../reading/outline';
import type { Cell, Row } from './rows';

const CONDITION = /^(.+?)\s*(<=|>=|!=|!~|==?|<|>|~)\s*(.*)$/s;

export interface Tally {
  readonly text: string;
  readonly notes: readonly string[];
  /** Rows that passed the filter, and how many of those are in the text. */
  readonly matching: number;
  readonly shown: number;
}

/** A page in German writes 1.234,50 where one in English writes 1,234.50. Only `1.234` and `1,234` need the language. */
export function parseNumber(text: string, language: string): number {
  if (/\d ?(?:[kmb]|bn)\b/i.test(text)) return NaN;
  const [found, rival] = text.replace(/(?<![\p{L}\d])(?=[.,]\d)/gu, '0').match(/\d(?:[\d.,'\u00a0\u202f ]*\d)?/g) ?? [];
  if (found === undefined || rival !== undefined) return NaN;
  const digits = found.replace(/[^\d.,]/g, '');
  const last = /[.,](?=\d*$)/.exec(digits)?.[0];
  const isLone = /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits);
  const decimal = isLone
    ? (1.5).toLocaleString(/^[a-z]{2,3}(?![a-z ])/i.exec(language)?.[0] ?? 'en')[1]
    : last && digits.indexOf(last) === digits.lastIndexOf(last)
      ? last
      : undefined;
  const value = Number([...digits].map((mark) => (mark === decimal ? '.' : mark.replace(/[.,]/, ''))).join(''));
  return /^(?:[A-Z]{3} )?[^\d\p{L}]*[-\u2212]|^\(.*\)$/u.test(text) ? -value : value;
}

export function column(columns: readonly string[], wanted: string): string | Refusal {
  const lower = wanted.toLowerCase();
  const [only, rival] = columns.filter((name) => name.toLowerCase().includes(lower));
  const found = columns.find((name) => name.toLowerCase() === lower) ?? (rival ? undefined : only);
  return (
    found ??
    refuse(
      'invalid_input',
      `There is no one column ${JSON.stringify(wanted)}. The columns are ${disarm(JSON.stringify(columns))}.`,
    )
  );
}

function condition(columns: readonly string[], text: string, language: string): ((row: Row) => boolean) | Refusal {
  const [, left = '', operator, right = ''] = CONDITION.exec(text) ?? [];
  if (!operator)
    return refuse(
      'invalid_input',
      `${JSON.stringify(text)} is not a condition. Give a column, one of = != < <= > >= ~ !~, and a value.`,
    );
  const name = column(columns, left);
  if (isRefusal(name)) return name;
  const wanted = right.replace(/^(["'])(.*)\1$/, '$2').toLowerCase();
  // A model writes its numbers in English, whatever the page's language.
  const number = /^[-+]?\p{Sc}? ?[\d.,]+ ?[\p{Sc}%]?$/u.test(wanted) ? parseNumber(wanted, 'en') : NaN;
  const isNumber = !Number.isNaN(number);
  if (/[<>]/.test(operator) && !isNumber && !/^\d{4}-\d\d/.test(wanted))
    return refuse('invalid_input', `${operator} compares numbers, or dates such as 2027-01-31.`);
  const isDay = /^\d{4}-\d\d(?:-\d\d)?$/.test(wanted);
  const meets = (text: string): boolean => {
    const whole = text.toLowerCase();
    if (operator.endsWith('~')) return whole.includes(wanted);
    // A day stands for all of its times.
    const value = isDay && /^\d{4}-\d\d/.test(whole) ? whole.slice(0, wanted.length) : whole;
    const order = isNumber
      ? parseNumber(text, language) - number
      : value === wanted
        ? 0
        : !value
          ? NaN
          : value < wanted
            ? -1
            : 1;
    return order === 0 ? operator.includes('=') : operator.startsWith(order < 0 ? '<' : order > 0 ? '>' : '?');
  };
  return (row) => textsOf(row[name]).some(meets) !== operator.startsWith('!');
}

function textsOf(cell: Cell | undefined): readonly string[] {
  return cell?.items?.length ? cell.items : [cell?.text ?? ''];
}

function sumNote(rows: readonly Row[], name: string, language: string): string {
  const counted = rows.filter((row) => !row[name]?.repeated).flatMap((row) => textsOf(row[name]));
  const numbers = counted.map((text) => parseNumber(text, language)).filter((number) => !Number.isNaN(number));
  const skipped = counted.length - numbers.length;
  const total = Number(numbers.reduce((sum, number) => sum + number, 0).toPrecision(14));
  return `Sum of ${JSON.stringify(name)}: ${total}${skipped ? ` (without ${skipped} rows that hold no single number)` : ''}`;
}

/** The columns that some conditions are about. */
export function columnsTested(columns: readonly string[], where: readonly string[] = []): (string | Refusal)[] {
  return where.flatMap((text) => CONDITION.exec(text)?.[1] ?? []).map((name) => column(columns, name));
}

/** The rows that meet every condition, and their sum. `language` is the page's. */
export function sift<Item extends Row>(
  columns: readonly string[],
  rows: readonly Item[],
  options: Pick<ExtractOptions, 'where' | 'sum'>,
  language: string,
): { readonly matching: Item[]; readonly notes: string[] } | Refusal {
  const tests = (options.where ?? []).map((text) => condition(columns, text, language));
  const summed = options.sum === undefined ? undefined : column(columns, options.sum);
  const refusal = [...tests, summed].find(isRefusal);
  if (refusal) return refusal;
  const matching = rows.filter((row) => tests.every((test) => !isRefusal(test) && test(row)));
  return { matching, notes: typeof summed === 'string' ? [sumNote(matching, summed, language)] : [] };
}

/** Filters, sums and prints rows. */
export function tally(
  columns: readonly string[],
  rows: readonly Row[],
  options: ExtractOptions,
  language: string,
): Tally | Refusal {
  const chosen = options.columns?.map((name) => column(columns, name));
  const sifted = chosen?.find(isRefusal) ?? sift(columns, rows, options, language);
  if (isRefusal(sifted)) return sifted;
  const { matching, notes } = sifted;
  const shown = matching.slice(0, options.limit ?? LIMITS.defaultRows);
  const print = (row: Row, name: string): string => {
    const { text = '', refs = [] } = row[name] ?? {};
    return [
      disarm(text.replaceAll('|', '\\|').replaceAll('\n', '\\n')),
      ...(options.refs ? refs.map((ref) => `e${ref}`) : []),
    ]
      .join(' ')
      .trim();
  };
  const names = (chosen as string[] | undefined) ?? columns.filter((name) => rows.some((row) => print(row, name)));
  const lines = [names.map(disarm), ...shown.map((row) => names.map((name) => print(row, name)))];
  return {
    text: lines.map((cells) => `| ${cells.join(' | ')}`).join('\n'),
    notes,
    matching: matching.length,
    shown: shown.length,
  };
}
