import { isWeb } from './address';

/** Whether an address lies in one of the origins, compared whole and as the browser parses them. */
export function inScope(address: string, origins: readonly string[]): boolean {
  const url = URL.parse(address);
  // A blob: address reports its creator's origin, so the scheme is checked as well.
  return url !== null && isWeb(url) && !url.username && !url.password && origins.includes(url.origin);
}

/** The Chrome match pattern for exactly one origin. Without a port, a pattern would match every port. */
export function matchPattern(origin: string): string {
  const { protocol, hostname, port } = new URL(origin);
  return `${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`;
}
