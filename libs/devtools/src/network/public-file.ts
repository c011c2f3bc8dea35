import { WITHHELD } from '@sitebridge/policy';

const STATIC_FILE = /\.(?:[cm]?js|css|map|svg|woff2?|ttf|wasm)$/i;
/** A version or a cache's key. Anything else may choose what is served, and to whom. */
const STATIC_QUERY = /^(?:\?(?:(?:v|ver|version|t|h|hash|rev|_)=)?[\w.-]{0,40})?$/;

export interface FileFacts {
  /** Already redacted. */
  readonly url: string;
  readonly method?: string;
  /** Cookies or an authorization went with the request, or may have. */
  readonly credentialed: boolean;
  readonly cacheControl?: string;
}

/** Whether another origin's file is the same for everyone, so that showing it gives nothing of the person's away. */
export function isPublicFile({ url, method = 'GET', credentialed, cacheControl = '' }: FileFacts): boolean {
  const address = url.includes(WITHHELD) ? null : URL.parse(url);
  if (!address || method !== 'GET' || !STATIC_FILE.test(address.pathname) || !STATIC_QUERY.test(address.search))
    return false;
  return !/\bprivate\b/i.test(cacheControl) && (!credentialed || /\bpublic\b/i.test(cacheControl));
}
