// Works out how a list goes on, from the names in its request and beside its rows.
import type { Paging } from '@sitebridge/protocol';
import type { Column } from '../columns';
import type { Operation, Shape } from '../model';
import { paramName, snakeCase } from '../names';
import { pagingField, pagingParam } from '../paging-names';
import type { Input } from './inputs';

export interface Pager {
  readonly paging?: Paging;
  /** The request's inputs, less those that paging takes over. */
  readonly inputs: readonly Input[];
  /** Those that the runner fills. */
  readonly filled: readonly Input[];
}

interface Sign extends Column {
  readonly key: string;
}
type Way = Pick<Paging, 'by' | 'next' | 'first'> & { readonly key?: string };

const SIZE = 100;
const HOLDER = /^(?:meta(?:data)?|pag(?:e|ing|ination)|page_info|links|response_metadata|info|cursors?|total|next)$/;
/** The parameter that goes with a cursor, where no request has shown it. */
const CURSOR_PARAMS: Readonly<Record<string, string>> = {
  ...{ next_cursor: 'cursor', nextCursor: 'cursor', cursor: 'cursor', after: 'after', continue: 'continue' },
  ...{ next_page_token: 'page_token', nextPageToken: 'pageToken', next_token: 'next_token', nextToken: 'nextToken' },
  ...{ end_cursor: 'after', endCursor: 'after', continuationToken: 'continuationToken' },
};

/** The plain values around the rows. */
function signsOf(shape: Shape | undefined, at: string, above = ''): Sign[] {
  return Object.entries(shape?.fields ?? {}).flatMap(([key, field]): Sign[] => {
    const path = above + key;
    if (path === at || field.type === 'array') return [];
    if (!field.fields) return [{ key, path, shape: field }];
    const inner = at.startsWith(`${path}.`) || HOLDER.test(snakeCase(key)) ? signsOf(field, at, `${path}.`) : [];
    // HAL has `next: {href}`, and Elasticsearch `total: {value}`.
    return inner.map((sign) => (/^(?:href|value)$/.test(sign.key) ? { ...sign, key } : sign));
  });
}

function isNumber({ type, constant }: Shape): boolean {
  return type === 'integer' || type === 'number' || /^\d+$/.test(String(constant));
}

function isAddress({ path, key, shape }: Sign, signs: readonly Sign[]): boolean {
  const isPaired = key === 'next' && shape.type !== 'integer' && signs.some((sign) => /^prev(?:ious)?$/.test(sign.key));
  return shape.format === 'url' || /link|url|uri|href/i.test(path) || isPaired;
}

function wayOf(asked: (role: string) => Input | undefined, signs: readonly Sign[], linksOn: boolean): Way | undefined {
  const has = (pattern: RegExp): Sign | undefined => signs.find(({ key }) => pattern.test(snakeCase(key)));
  const nexts = signs.filter(({ key }) => pagingField(key) === 'next');
  const address = nexts.find((sign) => isAddress(sign, signs));
  const cursors = nexts.filter((sign) => !isAddress(sign, signs) && snakeCase(sign.key) !== 'next_page');
  const mark = cursors.find(({ path }) => /next|end/i.test(path)) ?? cursors[0];
  const [page, offset, cursor] = ['page', 'offset', 'cursor'].map(asked);
  const isSpring = has(/^total_elements$/) !== undefined && has(/^number$/) !== undefined;
  const { constant, initial, description = '' } = page?.shape ?? {};
  const isFromZero =
    isSpring || String(constant ?? initial) === '0' || /\b(?:0|zero)[- ](?:based|index)/i.test(description);
  const byPage = { by: 'page', key: page?.keys[0] ?? 'page', ...(isFromZero && { first: 0 }) } as const;
  const counted = page ? byPage : offset && ({ by: 'offset', key: offset.keys[0] } as const);
  const echoed = has(/^(?:offset|skip|start_at)$/);
  if (cursor && mark) return { by: 'cursor', key: cursor.keys[0], next: mark.path };
  // Some sites answer a page past the last with an error, so counting needs to be told where the end is.
  if (counted && signs.some(({ key }) => pagingField(key) === 'total')) return counted;
  if (address || linksOn) return { by: 'link', ...(address && { next: address.path }) };
  if (counted) return counted;
  if (mark && Object.hasOwn(CURSOR_PARAMS, mark.key))
    return { by: 'cursor', key: CURSOR_PARAMS[mark.key], next: mark.path };
  if (isSpring || has(/^(?:(?:current_|next_)?page|total_pages)$/)) return byPage;
  return echoed && { by: 'offset', key: echoed.key };
}

export function pagerOf({ response, linksOn = false }: Operation, at: string, inputs: readonly Input[]): Pager {
  const signs = signsOf(response, at);
  const asked = (role: string): Input | undefined =>
    inputs.find(({ part, keys: [key = ''], shape }) => {
      if (part !== 'query' || shape.token || shape.format === 'date' || pagingParam(key) !== role) return false;
      // Beside an `end`, `start` is a time.
      if (key === 'start' && inputs.some(({ path }) => path === 'end')) return false;
      return (
        role === 'cursor' || isNumber(shape) || (shape.type !== 'boolean' && !/^(?:start|size|first|top)$/.test(key))
      );
    });
  const totals = signs.filter(({ key, shape }) => pagingField(key) === 'total' && isNumber(shape));
  // A `count` is as often this page's. Beside `next` and `previous`, as in Django REST framework, it is the whole's.
  const total =
    totals.find(({ key }) => key !== 'count') ?? totals.find(() => signs.some(({ key }) => /^prev/.test(key)));
  const more = signs.find(({ key, shape }) => pagingField(key) === 'more' && shape.type === 'boolean');
  // With no way on, a total or a flag still tells the reader that the list was cut short.
  const way: Way | undefined = wayOf(asked, signs, linksOn) ?? ((total ?? more) && { by: 'link' });
  if (!way) return { inputs, filled: [] };
  const { key, ...how } = way;
  const size = asked('size');
  const slot = (name: string): Input => ({
    ...{ part: 'query', keys: [name], path: name, name: paramName(name) },
    ...{ shape: { type: 'string' }, always: false },
  });
  const [position, amount] = [key, size?.keys[0]].map((name) => (name === undefined ? undefined : slot(name)));
  const leadsOn = way.by !== 'link' || way.next !== undefined || linksOn;
  const replaced = [size, ...(leadsOn ? ['page', 'offset'] : []).map(asked), way.next && asked('cursor')];
  return {
    paging: {
      ...how,
      ...(position && { param: position.name }),
      ...(amount && {
        sizeParam: amount.name,
        size: Math.max(1, Math.min(SIZE, Math.floor(size?.shape.most ?? SIZE))),
      }),
      ...(more && { more: more.path }),
      ...(total && { total: total.path }),
    },
    inputs: inputs.filter((input) => !replaced.includes(input)),
    filled: [position, amount].filter((input) => input !== undefined),
  };
}
