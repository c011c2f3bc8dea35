// Finds where a site describes its API.
import { parseJson } from '@sitebridge/policy';
import { isFields, valueAt } from '@sitebridge/site-tools';

/** By GET, on the site's own origin. */
export const COMMON_ADDRESSES: readonly string[] = [
  ...['/openapi.json', '/openapi.yaml', '/swagger.json', '/api/openapi.json', '/api/swagger.json'],
  ...['/api/schema/', '/api-docs', '/api-json', '/v3/api-docs', '/swagger/v1/swagger.json'],
  ...['/api/', '/api/v1/', '/wp-json/'],
];
export const COMMON_GRAPHQL_ADDRESSES: readonly string[] = ['/graphql', '/api/graphql'];

const LINKS = 4;
const COLLECTIONS = 100;
const NAMES_ONE = /openapi|swagger|api[-_/]?docs?\b|redoc/i;
const FILE = /\.(?:json|ya?ml)(?:$|\?)/i;
const ASSET = /\.(?:[cm]?js|css|png|svg|ico|map|woff2?)(?:$|\?)/i;
const VIEWER = /swagger-?ui|<redoc|Redoc\.init|<rapi-doc|<elements-api|id="api-reference"/i;
const TAG = /<(a|link|redoc|rapi-doc|elements-api|div|script)\s[^<>]{0,2000}>/gi;
const ATTRIBUTE =
  /\s(href|rel|spec-url|apiDescriptionUrl|data-(?:source|url|spec(?:-url)?))\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi;
const SETTING = /(?:\b(?:url|specUrl)["']?\s*:|Redoc\.init\()\s*["']([^"'\s]{1,500})["']/g;
/** What a person wrote on a site is not the site's word on its API. */
const USER_LINK = /\b(?:nofollow|ugc)\b/;

export function isOpenApi(text: string): boolean {
  if (/^\s*</.test(text)) return false;
  if (!/^\s*\{/.test(text))
    return /^["']?(?:openapi|swagger)["']?: *["']?[23]\./m.test(text) && /^["']?paths["']?:/m.test(text);
  const data = /"(?:openapi|swagger)"\s*:\s*"[23]\./.test(text) ? parseJson(text.trim()) : undefined;
  return isFields(data) && isFields(data['paths']) && ('openapi' in data || 'swagger' in data);
}

/** The addresses in a page that may be an OpenAPI description, or a page about one. The likeliest come first. */
export function descriptionLinks(html: string, pageUrl: string): string[] {
  const isViewer = VIEWER.test(html);
  const [sure, likely]: [string[], string[]] = [[], []];
  for (const [tag, kind = ''] of html.matchAll(TAG)) {
    const pairs = [...tag.matchAll(ATTRIBUTE)].map(
      ([, name = '', ...values]) => [name.toLowerCase(), values.join('')] as const,
    );
    const { href = '', rel = '', ...settings } = Object.fromEntries(pairs);
    if (/\bservice-desc\b/.test(rel)) sure.push(href);
    else if (/\bservice-doc\b/.test(rel) || (/^a$/i.test(kind) && NAMES_ONE.test(href) && !USER_LINK.test(rel)))
      likely.push(href);
    if (isViewer)
      sure.push(
        ...Object.values(settings).filter(
          (value) => !/^(?:div|script)$/i.test(kind) || NAMES_ONE.test(value) || FILE.test(value),
        ),
      );
  }
  if (isViewer)
    for (const [, value = ''] of html.matchAll(SETTING))
      if (NAMES_ONE.test(value) || FILE.test(value) || /schema/.test(value)) sure.push(value);
  const addresses = [...sure, ...likely.filter((href) => FILE.test(href)), ...likely]
    .map((href) => href.replaceAll('&amp;', '&').replaceAll('\\/', '/').replace(/#.*/s, ''))
    .filter((href) => href && !ASSET.test(href) && URL.canParse(href, pageUrl))
    .map((href) => new URL(href, pageUrl))
    // A link to another site must not use up the few requests.
    .sort((a, b) => Number(b.origin === new URL(pageUrl).origin) - Number(a.origin === new URL(pageUrl).origin));
  return [...new Set(addresses.map(({ href }) => href))].filter((href) => href !== pageUrl).slice(0, LINKS);
}

/** Whether a description has a path: in one piece, or as a base and the rest. */
export function describesPath(text: string, path: string): boolean {
  const plain = text.replaceAll('\\/', '/');
  const isKey = (rest: string): boolean => [`"${rest}"`, `'${rest}'`, ` ${rest}:`].some((key) => plain.includes(key));
  return [...path.matchAll(/\//g)].some(
    ({ index }) => isKey(path.slice(index)) && plain.includes(path.slice(0, index)),
  );
}

/** The addresses that an API's root lists, as Django REST framework, HAL and WordPress do. */
export function collectionsIn(root: unknown): string[] {
  const valuesOf = (data: unknown): unknown[] => (isFields(data) ? Object.values(data) : []);
  const listed = [
    ...valuesOf(root),
    ...valuesOf(valueAt(root, '_links')).map((link) => valueAt(link, 'href')),
    ...valuesOf(valueAt(root, 'routes'))
      .filter((route) => [valueAt(route, 'methods')].flat().includes('GET'))
      .flatMap((route) => valueAt(route, '_links.self.href')),
  ];
  const addresses = listed.flatMap((value) => (typeof value === 'string' ? value.replace(/\{\?.*/, '') : []));
  return [
    ...new Set(addresses.filter((address) => /^https?:\/\/[^\s?#{}]+$/.test(address) && URL.canParse(address))),
  ].slice(0, COLLECTIONS);
}
