import { clip } from '@sitebridge/policy';
import { sizeText } from '../network/request-text';
import type { Resource, Wording } from '../performance/vitals';
import { frameworksIn, type Findings } from './frameworks';
import type { PageProbe } from './page-probe';

const SHAPE_CHARS = 200;
const SHOWN = { origins: 8, scripts: 6, globals: 60, keys: 20, names: 30, ofFrame: 10 };
/** Weak: in a name, a long run with a digit is an id or a token, which no rule for values would know. */
const ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![a-z\d])(?=[a-z]*\d+[a-z]+\d|[a-z]*\d{5})[a-z\d]{16,}/gi;

export interface StoredKey {
  readonly name: string;
  readonly chars: number;
  /** For JSON with keys or items. */
  readonly shape?: string;
}

export interface StorageArea {
  readonly count: number;
  /** The largest. */
  readonly keys: readonly StoredKey[];
}

/** What the extension's own world sees of a document. */
export interface DocumentHints {
  readonly origin: string;
  readonly userAgent: string;
  readonly resources: readonly Resource[];
  readonly scriptUrls: readonly string[];
  readonly findings: Findings;
  /** The globals of a window that no page has touched. */
  readonly builtIns: readonly string[];
  readonly localStorage: StorageArea;
  readonly sessionStorage: StorageArea;
  readonly cookies: readonly string[];
  readonly databases: readonly string[];
  readonly caches: readonly string[];
}

export function withoutIds(name: string): string {
  return name.replace(ID, '*');
}

function listLine(title: string, items: readonly string[], shown: number, say = (item: string) => item): string[] {
  const more = items.length > shown ? [`${items.length - shown} more`] : [];
  return items.length ? [`${title}: ${[...items.slice(0, shown).map(say), ...more].join(', ')}`] : [];
}

function countsBy(resources: readonly Resource[], keyOf: (resource: Resource) => string): string[] {
  const groups = new Map<string, { count: number; bytes: number }>();
  for (const resource of resources) {
    const { count = 0, bytes = 0 } = groups.get(keyOf(resource)) ?? {};
    groups.set(keyOf(resource), { count: count + 1, bytes: bytes + resource.bytes });
  }
  return [...groups]
    .sort(([, a], [, b]) => b.count - a.count)
    .map(([key, { count, bytes }]) => `${count} ${key}${bytes ? ` ${sizeText(bytes)}` : ''}`);
}

function resourceLines({ resources, scriptUrls }: DocumentHints, say: Wording): string[] {
  const sizes = new Map(resources.map(({ url, bytes }) => [url, bytes]));
  const sizeOf = (url: string): number => sizes.get(url) ?? 0;
  const scripts = [...scriptUrls].sort((a, b) => sizeOf(b) - sizeOf(a));
  return [
    ...listLine(
      'Resources',
      countsBy(resources, ({ type }) => type),
      Infinity,
    ),
    ...listLine(
      'From',
      countsBy(resources, ({ url }) => say.name(new URL(url).host)),
      SHOWN.origins,
    ),
    ...listLine(
      'Scripts',
      scripts,
      SHOWN.scripts,
      (url) => say.url(url) + (sizeOf(url) ? ` ${sizeText(sizeOf(url))}` : ''),
    ),
  ];
}

/** `shape` withholds without cutting. */
export interface HintWording extends Wording {
  readonly shape: (text: string) => string;
}

function storageLines(hints: DocumentHints, say: HintWording, shown: number): string[] {
  const name = (text: string): string => withoutIds(say.name(text));
  const areas = (['localStorage', 'sessionStorage'] as const).flatMap((area) => {
    const { count, keys } = hints[area];
    const lines = keys.slice(0, shown).map((key) => {
      const shape = key.shape ? ` ${clip(withoutIds(say.shape(key.shape)), SHAPE_CHARS)}` : '';
      return ` ${name(key.name)} (${key.chars} chars)${shape}`;
    });
    return count
      ? [`${area}:`, ...lines, ...(count > lines.length ? [` ${count - lines.length} smaller ones`] : [])]
      : [];
  });
  return [
    ...areas,
    ...listLine('Cookies', hints.cookies, SHOWN.names, (cookie) => name(cookie) || '(no name)'),
    ...listLine('IndexedDB', hints.databases, SHOWN.names, name),
    ...listLine('Caches', hints.caches, SHOWN.names, name),
  ];
}

function codeLines(hints: DocumentHints, probe: PageProbe | undefined, say: Wording, shown: number): string[] {
  return [
    ...listLine('Frameworks', frameworksIn({ ...probe?.findings, ...hints.findings }, hints.scriptUrls), Infinity),
    ...(probe ? listLine('Globals', probe.globals, shown, (name) => withoutIds(say.name(name))) : ['Globals not read']),
  ];
}

export function pageHintLines(hints: DocumentHints, probe: PageProbe | undefined, say: HintWording): string[] {
  const storage = storageLines(hints, say, SHOWN.keys);
  return [
    ...codeLines(hints, probe, say, SHOWN.globals),
    ...resourceLines(hints, say),
    ...(storage.length ? storage : ['Storage: empty']),
    `User agent: ${hints.userAgent}`,
  ];
}

/** `withStorage`: no document before it has had its origin. */
export function frameHintLines(
  hints: DocumentHints,
  probe: PageProbe | undefined,
  say: HintWording,
  withStorage: boolean,
): string[] {
  return [
    ...codeLines(hints, probe, say, SHOWN.ofFrame),
    ...(withStorage ? storageLines(hints, say, SHOWN.ofFrame) : []),
  ];
}
