// The documents, workers and scripts of watched tabs, as the debugger announces them. It tells of every origin's alike.
import { shorten, type Place } from '@sitebridge/devtools';
import { redactUrl } from '@sitebridge/policy';
import type { Protocol } from 'devtools-protocol';
import type { DebuggerEvent, Session } from '../tab/debugger-protocol';

const SCRIPTS_KEPT = 10_000;
const NAME_CHARS = 100;
const URL_CHARS = 1_000;

/** Stands for a map that is written out in its script, and can take megabytes. */
export const INLINE_MAP = 'data:';

/** The page's own world in a document, or a worker. */
export interface Context {
  readonly origin: string;
  readonly uniqueId: string;
  /** A worker has none. */
  readonly frameId?: string;
}

export interface LoadedScript {
  /** Equal for the same text at the same place in its file. */
  readonly key: string;
  readonly session: Session;
  readonly scriptId: string;
  readonly contextId: number;
  /** As stacks name it, unredacted. A script can choose this itself. */
  readonly url: string;
  /** Where it really came from. Empty for code that another script made. */
  readonly loadedFrom: string;
  readonly sourceMapUrl?: string;
  /** When the debugger told of it, which is never before it was loaded. */
  readonly seenAt: number;
  /** Its extent in its file, from 0. An inline script begins in the middle. */
  readonly startLine: number;
  readonly startColumn: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly length: number;
}

export function isExtensionCode(url: string): boolean {
  return url.startsWith('chrome-extension:');
}

export function spans(script: LoadedScript, { line, column }: Pick<Place, 'line' | 'column'>): boolean {
  const compare = (otherLine: number, otherColumn: number): number => line - 1 - otherLine || column - 1 - otherColumn;
  return compare(script.startLine, script.startColumn) >= 0 && compare(script.endLine, script.endColumn) <= 0;
}

/** What one session of the debugger sees. */
export class Realm {
  readonly contexts = new Map<number, Context>();
  readonly scripts = new Map<string, LoadedScript>();

  constructor(readonly session: Session) {}

  /** Gives the place its script's key, and takes out of it what must not be kept. */
  placed(place: Place, scriptId?: string): Place {
    const script = scriptId === undefined ? this.#scriptAt(place) : this.scripts.get(scriptId);
    const { url, name, line, column } = place;
    return {
      url: shorten(redactUrl(url), URL_CHARS),
      name: shorten(name, NAME_CHARS),
      line,
      column,
      script: script?.key,
    };
  }

  /** The page's own frames of a stack, and of the calls that scheduled it. */
  stack(trace: Protocol.Runtime.StackTrace | undefined, depth: number): Place[] {
    const places: Place[] = [];
    for (let part = trace; part; part = part.parent) {
      for (const { url, functionName: name, lineNumber, columnNumber, scriptId } of part.callFrames) {
        if (places.length === depth) return places;
        if (url && !isExtensionCode(url))
          places.push(this.placed({ url, name, line: lineNumber + 1, column: columnNumber + 1 }, scriptId));
      }
    }
    return places;
  }

  hear({ method, params }: DebuggerEvent): void {
    if (method === 'Runtime.executionContextCreated') this.#created(params.context);
    else if (method === 'Runtime.executionContextDestroyed') this.#destroyed(params.executionContextId);
    else if (method === 'Runtime.executionContextsCleared') [this.contexts, this.scripts].forEach((map) => map.clear());
    else if (method === 'Debugger.scriptParsed' || method === 'Debugger.scriptFailedToParse') this.#parsed(params);
  }

  #scriptAt(place: Place): LoadedScript | undefined {
    return [...this.scripts.values()].findLast((script) => script.url === place.url && spans(script, place));
  }

  #created({ id, origin, uniqueId, auxData }: Protocol.Runtime.ExecutionContextDescription): void {
    const { isDefault = true, frameId } = (auxData ?? {}) as { isDefault?: boolean; frameId?: string };
    // A worker gives its script's address as its origin.
    if (isDefault) this.contexts.set(id, { origin: URL.parse(origin)?.origin ?? '', uniqueId, frameId });
  }

  #destroyed(contextId: number): void {
    this.contexts.delete(contextId);
    for (const [id, script] of this.scripts) if (script.contextId === contextId) this.scripts.delete(id);
  }

  /** Code with no name is left out: it may be what the person typed into their own DevTools. */
  #parsed(parsed: Protocol.Debugger.ScriptFailedToParseEvent): void {
    const { scriptId, url, hash, startLine, startColumn, endLine, endColumn, length = 0 } = parsed;
    const { isDefault = true } = (parsed.executionContextAuxData ?? {}) as { isDefault?: boolean };
    if (!isDefault || !/^(?!chrome-|snippet:|debugger:)./.test(url) || parsed.scriptLanguage === 'WebAssembly') return;
    this.scripts.set(scriptId, {
      ...{ scriptId, url, startLine, startColumn, endLine, endColumn, length },
      key: `${hash.slice(0, 16)}:${startLine}:${startColumn}`,
      session: this.session,
      contextId: parsed.executionContextId,
      loadedFrom: parsed.embedderName ?? '',
      sourceMapUrl: /^data:/i.test(parsed.sourceMapURL ?? '') ? INLINE_MAP : parsed.sourceMapURL || undefined,
      seenAt: Date.now(),
    });
    const [oldest = ''] = this.scripts.keys();
    if (this.scripts.size > SCRIPTS_KEPT) this.scripts.delete(oldest);
  }
}

const realms = new Map<number, Map<string | undefined, Realm>>();

export function realmsIn(tabId: number): Realm[] {
  return [...(realms.get(tabId)?.values() ?? [])];
}

export function realmOf(session: Session): Realm {
  const ofTab = realms.get(session.tabId) ?? new Map<string | undefined, Realm>();
  const realm = ofTab.get(session.sessionId) ?? new Realm(session);
  realms.set(session.tabId, ofTab.set(session.sessionId, realm));
  return realm;
}

/** With no session, all of the tab's. */
export function forgetRealms(tabId: number, sessionId?: string): void {
  if (sessionId === undefined) realms.delete(tabId);
  else realms.get(tabId)?.delete(sessionId);
}

/** The scripts that run in the tab's documents and workers of these origins, wherever they were loaded from. */
export function scriptsIn(tabId: number, origins: readonly string[]): LoadedScript[] {
  return realmsIn(tabId).flatMap(({ scripts, contexts }) =>
    [...scripts.values()].filter(({ contextId }) => origins.includes(contexts.get(contextId)?.origin ?? '')),
  );
}
