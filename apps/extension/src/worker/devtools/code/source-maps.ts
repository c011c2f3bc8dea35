// Fetches source maps. A script chooses its map's address, so this is careful about where it sends a request.
import { SourceMap } from '@sitebridge/devtools';
import { inScope } from '@sitebridge/policy';
import { LIMITS } from '@sitebridge/protocol';
import type { Stage } from '../../steps/prepared';
import { scriptsIn, type LoadedScript } from '../../watch/realms';
import { watchOf, type Watch } from '../../watch/record';
import { cacheKey, watchCache } from './script-texts';
import type { Standing } from './standing';

/** Why there is no map, in words that follow "its source map". */
export type NoMap = 'is outside the allowed origins' | 'has changed' | 'did not load' | 'is too large' | 'is broken';

const RETRY_MS = 30_000;
const ENTRY_BYTES = 1_000;

interface Fetched {
  readonly watch: Watch;
  readonly map: Promise<SourceMap | NoMap>;
  retryAt: number;
}

const maps = watchCache<Fetched>();

function addressOf({ sourceMapUrl, loadedFrom }: LoadedScript, home?: string): string | undefined {
  return sourceMapUrl && URL.parse(sourceMapUrl, loadedFrom.startsWith('http') ? loadedFrom : home)?.href;
}

async function load(address: string, credentials: RequestCredentials, base: string): Promise<SourceMap | NoMap> {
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
    return new SourceMap(text, base);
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
): Promise<SourceMap | NoMap | undefined> {
  const [address, watch] = [addressOf(script, home), watchOf(stage.tabId)];
  if (!address || !watch || standing === 'withheld') return undefined;
  const [isInline, isOurs] = [address.startsWith('data:'), inScope(address, stage.scope.origins)];
  const isBeside = standing === 'public' && inScope(address, [new URL(script.loadedFrom).origin]);
  if (!isInline && !isOurs && !isBeside) return 'is outside the allowed origins';
  // With the login or without it, an address may give different things.
  const key = `${cacheKey(script)} ${isInline || `${isOurs} ${address}`}`;
  const earlier = maps.get(key);
  if (earlier?.watch === watch && Date.now() < earlier.retryAt) return earlier.map;
  if (!isInline && isSuperseded(stage, script)) return 'has changed';
  const base = !isInline ? address : script.loadedFrom.startsWith('http') ? script.loadedFrom : '';
  const fetched = { watch, retryAt: Infinity, map: load(address, isOurs ? 'include' : 'omit', base) };
  maps.set(key, fetched, ENTRY_BYTES);
  const map = await fetched.map;
  if (map instanceof SourceMap) maps.set(key, fetched, map.bytes);
  else fetched.retryAt = Date.now() + RETRY_MS;
  return map;
}
