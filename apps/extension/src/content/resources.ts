import { shorten, type Resource } from '@sitebridge/devtools';

export const TEXT_CHARS = 1_000;

/** The first that fits a resource's initiator, content type and path. */
const TYPES: readonly (readonly [string, RegExp])[] = [
  ['fetch', /^(?:fetch|xmlhttprequest|beacon) /],
  ['frame', /^i?frame /],
  ['script', /^script |javascript |\.m?js$/],
  ['stylesheet', / text\/css |\.css$/],
  ['font', / font\/|\.(?:woff2?|[ot]tf)$/],
  ['image', /^im(?:g|age) | image\/|\.(?:png|jpe?g|gif|svg|webp|avif|ico)$/],
  ['media', /^(?:video|audio) /],
];

export function resourcesAmong(entries: readonly PerformanceEntry[]): Resource[] {
  return (entries as (PerformanceResourceTiming & { contentType?: string })[])
    .filter(({ name }) => name.startsWith('http'))
    .map(({ name, initiatorType, contentType = '', duration, decodedBodySize }) => {
      const { origin, pathname, search } = new URL(name);
      const signs = `${initiatorType} ${contentType} ${pathname}`;
      const type = TYPES.find(([, pattern]) => pattern.test(signs))?.[0] ?? 'other';
      return { url: origin + shorten(pathname + search, TEXT_CHARS), type, ms: duration, bytes: decodedBodySize };
    });
}
