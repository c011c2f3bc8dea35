// Fetches source maps. A script chooses its map's address, so this is careful about where it sends a request.
import { lastDirective, SourceMap, type CodeText } from '@sitebridge/devtools';
import { inScope, isOrdinaryLink } from '@sitebridge/policy';
import { LIMITS } from '@sitebridge/protocol';
import type { Stage } from '../../steps/prepared';
import { INLINE_MAP, scriptsIn, type LoadedScript } from '../../watch/realms';
import { watchOf, type Watch } from '../../watch/record';
import { cacheKey, watchCache } from './script-texts';
import type { Standing } from './standing';

/** Why there is no map, in words that follow "its source map". */
export type NoMap =
  | 'is outside the allowed origins'
  | 'has an address that may act'
  | 'has changed'
  | 'did not load'
  | 'is too large'
  | 'is broken';

const RETRY_MS = 30_000;
const ENTRY_BYTES = 1_000;
/** Headers count whole seconds, and a build writes its map after its script. */
const CLEARLY_LATER_MS = 3_000;

interface Fetched {
  readonly watch: Watch;
  readonly map: Promise<SourceMap | NoMap>;
  retryAt: number;
}

const maps = watchCache<Fetched>();

function addressOf({ sourceMapUrl, loadedFrom }: LoadedScript, home?: string): string | undefined {
  return sourceMapUrl && URL.parse(sourceMapUrl, loadedFrom.startsWith('http') ? loadedFrom : home)?.href;
}

/** Judged by the file's age, since the server's clock may be off. Some servers give every answer an age of 0. */
function isNewerThan({ seenAt }: LoadedScript, headers: Headers): boolean {
  const age = Date.parse(headers.get('date') ?? '') - Date.parse(headers.get('last-modified') ?? '');
  return age !== 0 && Date.now() - age > seenAt + CLEARLY_LATER_MS;
}

async function load(
  script: LoadedScript,
  code: CodeText | undefined,
  named: string,
  credentials: RequestCredentials,
): Promise<SourceMap | NoMap> {
  const isInline = named === INLINE_MAP;
  const address = isInline ? code && lastDirective(code, 'sourceMappingURL') : named;
  if (!address || (isInline && !/^data:/i.test(address))) return 'did not load';
  const base = !isInline ? address : script.loadedFrom.startsWith('http') ? script.loadedFrom : '';
  let [text, bytes] = ['', 0];
  try {
    const signal = AbortSignal.timeout(LIMITS.sourceMapMs);
    // A copy in the cache may be that of an earlier build.
    const response = await fetch(address, { credentials, signal, redirect: 'error', cache: 'no-cache' });
    if (!response.ok) return 'did not load';
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, next) =>
        (bytes += chunk.length) > LIMITS.sourceMapBytes ? next.error() : next.enqueue(chunk),
    });
    text = await new Response(response.body?.pipeThrough(bounded)).text();
    const map = new SourceMap(text, base);
    const fits = (code && map.describes(code)) ?? !isNewerThan(script, response.headers);
    return fits ? map : 'has changed';
  } catch {
    return text ? 'is broken' : bytes > LIMITS.sourceMapBytes ? 'is too large' : 'did not load';
  }
}

/** A newer build has taken the script's place, so what is now at its map's address describes other code. */
function isSuperseded({ tabId, scope }: Stage, script: LoadedScript): boolean {
  const namesakes = scriptsIn(tabId, scope.origins).filter(
    ({ loadedFrom, sourceMapUrl }) =>
      sourceMapUrl === script.sourceMapUrl && loadedFrom.split('?')[0] === script.loadedFrom.split('?')[0],
  );
  return namesakes.length > 0 && !namesakes.some(({ key }) => key === script.key);
}

/** Undefined for a script that names none. */
export async function mapOf(
  stage: Stage,
  script: LoadedScript,
  standing: Standing,
  home: string,
  readCode: () => Promise<CodeText | undefined>,
): Promise<SourceMap | NoMap | undefined> {
  const [address, watch] = [addressOf(script, home), watchOf(stage.tabId)];
  if (!address || !watch || standing === 'withheld') return undefined;
  const [isInline, isOurs] = [address === INLINE_MAP, inScope(address, stage.scope.origins)];
  const isBeside = standing === 'public' && inScope(address, [new URL(script.loadedFrom).origin]);
  if (!isInline && !isOurs && !isBeside) return 'is outside the allowed origins';
  const { origin, pathname } = new URL(address);
  // A chunk may be named for what it does, as `export-a1b2.js` is.
  const isOrdinary =
    address === `${script.loadedFrom}.map` || isOrdinaryLink({ href: address, text: '', scripted: false }, [origin]);
  if (!isInline && !(isOrdinary && (standing === 'own' || pathname.endsWith('.map'))))
    return 'has an address that may act';
  const credentials = isOurs && standing === 'own' ? 'include' : 'omit';
  // With the login or without it, an address may give different things.
  const key = `${cacheKey(script)} ${isInline || `${credentials} ${address}`}`;
  const earlier = maps.get(key);
  if (earlier?.watch === watch && Date.now() < earlier.retryAt) return earlier.map;
  if (!isInline && isSuperseded(stage, script)) return 'has changed';
  const loading = readCode()
    .catch(() => undefined)
    .then((code) => load(script, code, address, credentials));
  const fetched = { watch, retryAt: Infinity, map: loading };
  maps.set(key, fetched, ENTRY_BYTES);
  const map = await fetched.map;
  if (map instanceof SourceMap) maps.set(key, fetched, map.bytes);
  else fetched.retryAt = Date.now() + RETRY_MS;
  return map;
}
