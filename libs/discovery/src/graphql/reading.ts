// The step that runs a query, with its rows, fields and paging.
import { type FetchStep, type Paging } from '@sitebridge/protocol';
import { shownOf, type Column } from '../columns';
import { snakeCase } from '../names';
import { pagingParam } from '../paging-names';
import { chosenSelection, documentOf, outcomeSelection, requestOf } from './documents';
import { isError, nounOf, type Root } from './graph';
import { slotsOf, unfixed, type Slot } from './inputs';
import { columnsIn, rowsOf, type Rows } from './rows';
import { withChoice } from './trimming';

/** The most that GitHub's and Vendure's public APIs allow, and less than most others do. */
const PAGE_SIZE = 100;
const BACKWARDS = /^(?:last|before)$/;

export interface Query {
  readonly root: Root;
  readonly rows: Rows;
  readonly noun: string;
  /** Those that a call may fill. */
  readonly slots: readonly Slot[];
  /** Those that the runner fills. */
  readonly pagers: readonly Slot[];
  readonly paging?: Paging;
}

export function dataPath(path: readonly string[]): string {
  return ['data', ...path].join('.');
}

function pagingOf(slots: readonly Slot[], { about, isList }: Rows): Pick<Query, 'paging' | 'pagers'> {
  const slotFor = (role: ReturnType<typeof pagingParam>): Slot | undefined =>
    slots.find(({ field: { name, type, isList } }) => {
      const fits = role === 'cursor' ? type.leaf : type.leaf === 'integer' || type.leaf === 'number' || !type.name;
      return fits && !isList && pagingParam(name) === role;
    });
  const by = (['cursor', 'offset', 'page'] as const).find((role) => slotFor(role) && (role !== 'cursor' || about.next));
  const [start, size] = [by && slotFor(by), slotFor('size')];
  const extent = {
    ...(about.more && { more: dataPath(about.more) }),
    ...(about.total && { total: dataPath(about.total) }),
  };
  // With no way to a next page, the runner can still say that a list is cut short.
  if (!isList || !by || !start)
    return { pagers: [], ...((about.more || about.total) && { paging: { by: 'link', ...extent } }) };
  const seen = size?.field.seen?.constant;
  const firstPage = start.field.seen?.constant === 0 || /index/i.test(start.name) ? 0 : 1;
  const paging: Paging = {
    by,
    param: start.name,
    ...(by === 'page' && !firstPage && { first: firstPage }),
    ...(size && {
      sizeParam: size.name,
      size: typeof seen === 'number' && seen > PAGE_SIZE ? Math.min(seen, 1000) : PAGE_SIZE,
    }),
    ...(by === 'cursor' && about.next && { next: dataPath(about.next) }),
    ...extent,
  };
  return { paging, pagers: (size ? [start, size] : [start]).map(unfixed) };
}

/** A union of one kind of record and some errors is read as that record. */
function narrowed(root: Root): Root {
  const { result } = root;
  const [type, rival] = result.type.fields.length ? [] : result.type.variants.filter((variant) => !isError(variant));
  const isRecord = type && !rival && rowsOf({ ...result, type }).path.length === 1;
  return isRecord
    ? { ...root, on: type.name, errors: result.type.variants.filter(isError), result: { ...result, type } }
    : root;
}

export function queryOf(whole: Root): Query {
  const root = narrowed(whole);
  const [rows, all] = [rowsOf(root.result), slotsOf(root)];
  const { paging, pagers } = pagingOf(all, rows);
  const isPager = ({ name, field, required }: Slot): boolean =>
    pagers.some((pager) => pager.name === name) ||
    (pagers.length > 0 && !required && (BACKWARDS.test(field.name) || (pagingParam(field.name) ?? 'size') !== 'size'));
  const noun = nounOf(rows.type.name || root.name);
  return {
    root,
    rows,
    noun,
    paging,
    pagers,
    slots: all.filter((slot) => !isPager(slot)).map((slot) => (pagingParam(slot.field.name) ? unfixed(slot) : slot)),
  };
}

/** Among equals, `price` is shown before `priceWithTax`. */
function byPlainness(a: Column, b: Column): number {
  return snakeCase(a.path).split('_').length - snakeCase(b.path).split('_').length;
}

/** With `only`, a step that serves another: it offers just those fields. */
export function readStep(query: Query, slots: readonly Slot[], only?: readonly string[]): FetchStep {
  const { root, rows, paging, pagers, noun } = query;
  const columns = columnsIn(rows.type);
  const all = [...slots, ...pagers];
  const beside = [paging?.next ? rows.about.next : undefined, rows.about.more, rows.about.total].filter(
    (path) => !!path,
  );
  const selected = columns.length ? chosenSelection(root, rows, beside) : outcomeSelection(root.result);
  const document = root.observed ? withChoice(root.observed, rows.path) : documentOf(root, all, selected);
  const fields = only ? [...new Set(only)] : columns.map(({ path }) => path);
  const shown = only ? [] : shownOf(columns.toSorted(byPlainness), noun);
  return {
    do: 'fetch',
    request: requestOf(root, all, document),
    at: dataPath(columns.length ? rows.path : [root.result.name]),
    ...(paging && { paging }),
    ...(fields.length > 0 && { fields }),
    ...(shown.length > 0 && { shown }),
  };
}
