// The text of scripts. Chrome has it only while their page lives, so that of a script behind an error is taken at once.
import { ByteCache, CodeText, FIRST } from '@sitebridge/devtools';
import { LIMITS } from '@sitebridge/protocol';
import { interval, merge, mergeMap, tap, type Observable } from 'rxjs';
import { command, detachments$ } from '../../tab/debugger';
import { implicated$ } from '../../watch/hearing';
import { realmsIn, type LoadedScript, type Realm } from '../../watch/realms';
import { watchOf, type Watch } from '../../watch/record';

/** For a watch that ends while its tab has no debugger to lose. */
const SWEEP_MS = 5_000;

interface OfWatch {
  readonly watch: Watch;
}

interface Kept extends OfWatch {
  readonly script: LoadedScript;
  /** Of the document or worker that ran it. */
  readonly origin: string;
  readonly code: Promise<CodeText | undefined>;
}

const caches: { keepOnly(keeps: (value: OfWatch) => boolean): void }[] = [];

/** A cache whose values go when their watch ends. */
export function watchCache<Value extends OfWatch>(): ByteCache<Value> {
  const cache = new ByteCache<Value>(LIMITS.codeCacheBytes);
  caches.push(cache);
  return cache;
}

/** Apart, so that a search through every script cannot push out what cannot be had again. */
const [implicated, recent] = [watchCache<Kept>(), watchCache<Kept>()];

export function cacheKey({ session, key }: LoadedScript): string {
  return `${session.tabId} ${key}`;
}

function realmWith({ session }: LoadedScript): Realm | undefined {
  return realmsIn(session.tabId).find((realm) => realm.session.sessionId === session.sessionId);
}

async function read(script: LoadedScript): Promise<CodeText | undefined> {
  const { session, scriptId, key, length, url, loadedFrom, startLine, startColumn } = script;
  const answer = await command(session, 'Debugger.getScriptSource', { scriptId }).catch(() => undefined);
  // A page in another process uses the same ids for other scripts.
  const present = realmWith(script)?.scripts.get(scriptId) ?? script;
  if (answer?.scriptSource.length !== length || present.key !== key) return undefined;
  // Stacks count from the beginning of a script that names itself, also if it is inside a document.
  return new CodeText(
    answer.scriptSource,
    url === loadedFrom ? { line: startLine + 1, column: startColumn + 1 } : FIRST,
  );
}

export function isTooLong({ length }: LoadedScript): boolean {
  return 2 * length > LIMITS.codeCacheBytes;
}

export async function codeOf(script: LoadedScript, cache = recent): Promise<CodeText | undefined> {
  const [key, watch] = [cacheKey(script), watchOf(script.session.tabId)];
  if (!watch || isTooLong(script)) return undefined;
  const earlier = [implicated.get(key), recent.get(key)].find((kept) => kept?.watch === watch);
  if (earlier && cache === recent) return earlier.code;
  const realm = realmWith(script);
  if (realm?.scripts.get(script.scriptId)?.key !== script.key) return earlier?.code;
  const kept = {
    watch,
    script,
    origin: realm.contexts.get(script.contextId)?.origin ?? '',
    code: earlier?.code ?? read(script),
  };
  cache.set(key, kept, 2 * script.length);
  const code = await kept.code;
  if (!code) cache.keepOnly((other) => other !== kept);
  return code;
}

/** Scripts that were behind an error in a document of these origins, the latest first. They may be loaded no longer. */
export function keptScripts(tabId: number, origins: readonly string[]): LoadedScript[] {
  return implicated.values
    .filter(({ watch, origin }) => watch === watchOf(tabId) && origins.includes(origin))
    .map(({ script }) => script)
    .reverse();
}

function sweep(): void {
  for (const cache of caches) cache.keepOnly(({ watch }) => watch === watchOf(watch.tabId));
}

export const keepingCode$: Observable<unknown> = merge(
  implicated$.pipe(mergeMap((script) => codeOf(script, implicated))),
  merge(detachments$, interval(SWEEP_MS)).pipe(tap(sweep)),
);
