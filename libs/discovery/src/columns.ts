// Which fields a row has, which of them name it, and which are worth showing unasked.
import { isSecretName } from '@sitebridge/policy';
import { LIMITS } from '@sitebridge/protocol';
import type { Shape } from './model';
import { singular, snakeCase } from './names';

/** A path to plain values, by keys joined with dots. It may lead through lists. */
export interface Column {
  readonly path: string;
  readonly shape: Shape;
}

const SHOWN = 6;
const DEPTH = 3;
const IDS = ['id', 'uuid', 'pk', 'gid', 'uid', 'guid', 'key', 'slug'];
const NAMES = [
  ...['name', 'title', 'title_rendered', 'label', 'username', 'login', 'user_name', 'display_name', 'full_name'],
  ...['subject', 'summary', 'email', 'email_address', 'slug', 'code', 'sku'],
];
/** The first that fits gives a column its rank. */
const RANKS: readonly RegExp[] = [
  /^(?:number|iid|index|key|code|sku|state|status|type|kind)$/,
  /^(?:(?:is_)?(?:active|enabled|done|completed|published|archived)|email|username|(?:first|last)_name|role|priority)$/,
  /(?:^|_)(?:price|total|amount|quantity|stock|balance|due)(?:_|$)/,
  /^(?:author|assignee|owner|user|customer|category|group|state|status)_(?:name|login|username|title)$/,
];
const BULKY =
  /(?:^|_)(?:body|content|description|html|text|notes?|bio|excerpt|func|url|uri|href|links?|self|avatar|image|icon|hash|etag|typename)(?:_|$)/;

/** The shallowest come first. Secrets are left out, since they would be withheld anyway. */
export function columnsOf(row: Shape | undefined): Column[] {
  const columns: Column[] = [];
  let level: Column[] = row ? [{ path: '', shape: row }] : [];
  for (let depth = 0; depth < DEPTH && columns.length < LIMITS.toolFields; depth++) {
    const inner = level.flatMap(({ path, shape }) =>
      Object.entries((shape.items ?? shape).fields ?? {})
        .filter(([name]) => !isSecretName(name) && path.length + name.length < LIMITS.targetChars)
        .map(([name, field]) => ({ path: path ? `${path}.${name}` : name, shape: field })),
    );
    const opens = ({ shape }: Column): boolean =>
      depth < DEPTH - 1 && Object.keys((shape.items ?? shape).fields ?? {}).length > 0;
    columns.push(...inner.filter((column) => !opens(column)));
    level = inner.filter(opens).slice(0, LIMITS.toolFields);
  }
  return columns.slice(0, LIMITS.toolFields);
}

function firstOf(paths: readonly string[], wanted: readonly string[]): string | undefined {
  const shallow = paths.filter((path) => path.split('.').length <= 2);
  // JSON:API keeps all but the id under `attributes`.
  const names = shallow.map((path) => snakeCase(path.replace(/^attributes\./, '')));
  return shallow[wanted.map((name) => names.indexOf(name)).find((index) => index >= 0) ?? -1];
}

/** With the rows' noun, `user_id` counts as a user's id. */
export function idField(paths: readonly string[], noun = ''): string | undefined {
  const own = paths.filter((path) => !path.includes('.'));
  return firstOf(own, ['id', `${singular(noun)}_id`, ...IDS]);
}

export function nameField(paths: readonly string[], noun = ''): string | undefined {
  return firstOf(paths, ['name', 'title', `${singular(noun)}_name`, ...NAMES]);
}

/** The id, the name, the state and a few short values. Never long text or addresses. */
export function shownOf(columns: readonly Column[], noun = ''): string[] {
  const plain = columns.filter(
    ({ shape }) => !['array', 'object'].includes(shape.type) && shape.format !== 'long' && shape.format !== 'url',
  );
  const paths = plain.map(({ path }) => path);
  const ranked = plain.flatMap(({ path, shape }) => {
    const own = path.replace(/^attributes\./, '');
    const name = snakeCase(own);
    const rank = RANKS.findIndex((pattern) => pattern.test(name));
    const isDull = shape.type === 'null' || shape.optional === true || shape.format !== undefined || /_id$/.test(name);
    if (BULKY.test(name) || (own.includes('.') && rank !== RANKS.length - 1)) return [];
    return { path, rank: rank >= 0 ? rank : RANKS.length + Number(isDull) };
  });
  const rest = ranked.sort((a, b) => a.rank - b.rank).map(({ path }) => path);
  const chosen = [idField(paths, noun), nameField(paths, noun), ...rest].filter((path) => path !== undefined);
  return [...new Set(chosen)].slice(0, SHOWN);
}
