import { clip } from '@sitebridge/policy';
import { refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import type { Headers, RequestRecord } from '../records';

const LISTED_URL_CHARS = 160;
const TYPE_NAMES: Readonly<Record<string, readonly string[]>> = {
  fetch: ['fetch', 'xhr'],
  xhr: ['fetch', 'xhr'],
  api: ['fetch', 'xhr'],
  js: ['script'],
  css: ['stylesheet'],
  img: ['image'],
  doc: ['document'],
  ws: ['websocket'],
};

/** The page gave it up, or was left. */
export const CANCELLED = 'cancelled';

export function hasFailed({ status = 0, error }: RequestRecord): boolean {
  return status >= 400 || (error !== undefined && error !== CANCELLED);
}

export function outcomeOf({ status, error }: RequestRecord): string {
  return [status, status && error === CANCELLED ? undefined : error].filter(Boolean).join(' ') || 'pending';
}

/** An address of the origin that the tab is on needs only its path. */
export function relativeTo(origin: string, text: string): string {
  return text.replaceAll(`${origin}/`, '/');
}

export function sizeText(bytes: number): string {
  return bytes < 1_000 ? `${bytes}B` : bytes < 1e6 ? `${Math.round(bytes / 1_000)}kB` : `${(bytes / 1e6).toFixed(1)}MB`;
}

export function requestLine(request: RequestRecord, origin: string, urlChars = LISTED_URL_CHARS): string {
  const { id, method, url, type, from, bytes, timing: { total } = {} } = request;
  const size = from ?? (bytes === undefined ? undefined : sizeText(bytes));
  const address = clip(relativeTo(origin, url), urlChars);
  return [`r${id}`, method, address, outcomeOf(request), type, size, total === undefined ? '' : `${total}ms`]
    .filter(Boolean)
    .join(' ');
}

export function headerLines(title: string, headers: Readonly<Headers>): string[] {
  const lines = Object.entries(headers).map(([name, value]) => ` ${name}: ${value.replaceAll('\n', ', ')}`);
  return lines.length ? [title, ...lines] : [];
}

function statusTest(status: string): ((request: RequestRecord) => boolean) | undefined {
  if (/^(?:fail(?:ed|ure)?|errors?)$/.test(status)) return hasFailed;
  if (status === 'pending' || status === CANCELLED) return (request) => outcomeOf(request) === status;
  const digits = /^[1-5][\dx]{2}$/.test(status) && new RegExp(`^${status.replaceAll('x', '.')}$`);
  return digits ? (request) => digits.test(String(request.status)) : undefined;
}

function choices(list: string | undefined): string[] {
  return (
    list
      ?.toLowerCase()
      .split(/[\s,|]+/)
      .filter(Boolean) ?? []
  );
}

/** For requests that are already redacted, so that a filter is no way to guess a secret. */
export function requestFilter(options: StepOf<'requests'>): ((request: RequestRecord) => boolean) | Refusal {
  const statuses = choices(options.status).map(statusTest);
  if (statuses.includes(undefined))
    return refuse('invalid_input', 'status is a code such as 404 or 5xx, or failed, pending or cancelled.');
  const methods = choices(options.method);
  const types = choices(options.type).flatMap((type) => (Object.hasOwn(TYPE_NAMES, type) && TYPE_NAMES[type]) || type);
  const part = options.url?.toLowerCase() ?? '';
  return (request) =>
    request.url.toLowerCase().includes(part) &&
    (!methods.length || methods.includes(request.method.toLowerCase())) &&
    (!types.length || types.includes(request.type)) &&
    (!statuses.length || statuses.some((test) => test?.(request)));
}
