import { singular, snakeCase } from './names';

/** A number, a UUID, a long run of hexadecimal digits, or a mix such as `PROJ-12` or `cus_9s6XKzkN`. */
const ID =
  /^(?:\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=.*\d)[\da-f]{12,}|[A-Z]{1,10}-\d+|[a-z]{1,8}[_-]\d+|(?=(?:.*\d){2})(?=.*[a-z])(?=.*[A-Z])[\w-]{8,}|(?=(?:.*\d){3})\w{6,})$/;
const EXTENSION = /\.(?:json|html?|xml)$/;

export function looksLikeId(segment: string): boolean {
  return ID.test(segment);
}

/** As in `/rest/api/2/`. */
export function isVersion(part: string, before = ''): boolean {
  return /^(?:api|rest)$/.test(before) && /^\d$/.test(part);
}

export interface AddressPattern {
  /** Absolute and without a query. */
  readonly url: string;
  /** What stood in each hole. */
  readonly values: Readonly<Record<string, string>>;
}

/**
 * `/users/7/posts/12` becomes `/users/{user_id}/posts/{id}`.
 * `isValue` may know of more parts that name a record, as slugs do.
 */
export function patternOf(
  address: string,
  isValue: (part: string, index: number) => boolean = () => false,
): AddressPattern {
  const { origin, pathname } = new URL(address);
  const parts = pathname
    .split('/')
    .map((part) => [part.replace(EXTENSION, ''), EXTENSION.exec(part)?.[0] ?? ''] as const);
  const holes = parts.map(
    ([part], index) =>
      part !== '' && !isVersion(part, parts[index - 1]?.[0]) && (looksLikeId(part) || isValue(part, index)),
  );
  const values: Record<string, string> = {};
  const path = parts.map(([part, extension], index) => {
    if (!holes[index]) return part + extension;
    const owner = holes[index - 1] ? '' : snakeCase(singular(parts[index - 1]?.[0] ?? ''));
    const wanted = index === holes.lastIndexOf(true) ? 'id' : /^[a-z]/.test(owner) ? `${owner}_id` : `id${index}`;
    const name = wanted in values ? `${wanted}${index}` : wanted;
    values[name] = part;
    return `{${name}}${extension}`;
  });
  return { url: origin + path.join('/'), values };
}
