import { Redactor } from '@sitebridge/policy';
import type { Headers } from '../records';
import { shorten } from '../shorten';

const HEADERS_KEPT = 50;
const HEADER_CHARS = 600;
const BY_NAME = new Redactor();
const HOLDS_ADDRESS = /^(?:location|content-location|referer|:path|refresh)$/;
/** Another origin's headers may say who the person is there. These only explain why a request failed or was slow. */
const HARMLESS =
  /^(?:access-control-.*|cross-origin-.*|content-(?:type|length|encoding)|cache-control|age|expires|vary|retry-after|timing-allow-origin|x-content-type-options|x-frame-options)$/;

/** With names in lower case, and what those names or the values' shapes give away withheld. */
export function keptHeaders(headers: Readonly<Headers>): Headers {
  const kept = Object.entries(headers).slice(0, HEADERS_KEPT);
  return Object.fromEntries(
    kept.map(([written, value]) => {
      const name = written.toLowerCase().slice(0, 100);
      const safe = HOLDS_ADDRESS.test(name)
        ? BY_NAME.url(value)
        : HARMLESS.test(name)
          ? value
          : BY_NAME.entry(name, value);
      return [name, shorten(safe, HEADER_CHARS)];
    }),
  );
}

export function harmlessHeaders(headers: Readonly<Headers>): Headers {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => HARMLESS.test(name)));
}

/** The pairs of a `Cookie` header, or the first pair of each line of a `Set-Cookie` header. */
export function cookiesIn(name: string, header: string): { name: string; value: string; isSecret: boolean }[] {
  const cookies = name === 'cookie' ? header.split(';') : header.split('\n');
  return cookies.map((cookie) => {
    const [, cookieName = '', value = ''] = /^\s*([^=;]*)=([^;]*)/.exec(cookie) ?? [];
    return { name: cookieName, value, isSecret: /;\s*httponly/i.test(cookie) };
  });
}
