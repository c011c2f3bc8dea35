import { isRefusal, LIMITS, refuse, type Refusal } from '@sitebridge/protocol';

/** Quotes, brackets and invisible characters that come along when an address is copied from a message. */
const WRAPPING = /^[\s"'<“‘\u200b-\u200f\ufeff]+|[\s"'>”’\u200b-\u200f\ufeff]+$/g;
/** `localhost:3000` has a colon too, but a port follows it. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
const HOSTNAME = /^(?:\[[\da-f:.]+\]|[\w-]+(?:\.[\w-]+)*\.?)$/;
/** Hosts that public certificates do not cover. */
const LOCAL_HOST = /^(?:[^.]+|[\d.]+|.+\.(?:localhost|local|test|internal|lan))$/;

/** Reads an address as people type it: `Example.com/app`, `localhost:3000`, an international name, spaces around it. */
export function parseAddress(typed: string): URL | Refusal {
  const text = typed.replace(WRAPPING, '');
  if (!text) return refuse('invalid_input', 'The address is empty. Give one such as example.com/app.');
  if (text.length > LIMITS.urlChars) {
    return refuse('too_large', `The address is longer than ${LIMITS.urlChars} characters. Give a shorter one.`);
  }
  const hasScheme = SCHEME.test(text);
  const url = /^\/(?!\/)/.test(text) ? null : URL.parse(hasScheme ? text : `http://${text.replace(/^\/\//, '')}`);
  if (url && (url.username || url.password)) {
    return refuse('invalid_input', 'The address holds a user name or password. Leave them out, and sign in in Chrome.');
  }
  if (url && !isWeb(url)) {
    return refuse('invalid_input', `Only http and https addresses work, not ${url.protocol} ones.`);
  }
  if (url?.hostname.includes('*') || url?.hostname.includes('%2A')) {
    return refuse('invalid_input', 'An address cannot hold a wildcard. List each origin in full.');
  }
  // A mistyped scheme (`https//example.com`) would otherwise parse as a host named "https".
  if (!url || !HOSTNAME.test(url.hostname) || /^https?$/.test(url.hostname)) {
    return refuse('invalid_input', `${JSON.stringify(text)} is not a web address. Give one such as example.com/app.`);
  }
  if (hasScheme) return url;
  const secure = url.port === '443' || !(LOCAL_HOST.test(url.hostname) || /^[^/?#]+:80(?:[/?#]|$)/.test(text));
  return secure ? new URL(`https://${text.replace(/^\/\//, '')}`) : url;
}

/** The distinct origins of typed addresses. A path is dropped, since origins are compared whole. */
export function parseOrigins(typed: readonly string[]): string[] | Refusal {
  const origins = new Set<string>();
  for (const text of typed) {
    const url = parseAddress(text);
    if (isRefusal(url)) return url;
    origins.add(url.origin);
  }
  if (origins.size > LIMITS.originsPerSite) {
    return refuse('too_large', `A site can have ${LIMITS.originsPerSite} origins at most. Split it into two sites.`);
  }
  return [...origins];
}

export function isWeb(url: URL): boolean {
  return url.protocol === 'http:' || url.protocol === 'https:';
}

/** Unlike `decodeURIComponent`, it leaves a stray `%` as it is. */
export function percentDecoded(text: string): string {
  return new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v') ?? text;
}
