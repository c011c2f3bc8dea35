// Records a tab's console: calls, exceptions, and Chrome's own complaints.
import { consoleText, exceptionText, stackOfError, type Place } from '@sitebridge/devtools';
import { inScope } from '@sitebridge/policy';
import type { Severity } from '@sitebridge/protocol';
import type { Protocol } from 'devtools-protocol';
import type { DebuggerEvent } from '../tab/debugger-protocol';
import { noteMessage, originBehind, STACK_DEPTH, type Hearing } from './hearing';
import { isExtensionCode } from './realms';

const SEVERITIES: Readonly<Record<string, Severity>> = {
  error: 'error',
  assert: 'error',
  warning: 'warning',
  debug: 'debug',
  verbose: 'debug',
};
const WORDLESS = new Set(['clear', 'endGroup', 'profile', 'profileEnd']);
const LOG_DEPTH = 3;
/** An entry older than this is one that Chrome kept from before the debugger came. */
const LIVE_MS = 1_000;

/** The origin to record a message under. Chrome tells a document's messages again each time that the debugger comes. */
function admit({ watch, realm, origins }: Hearing, at: number, contextId = -1): string | undefined {
  const origin = realm.contexts.get(contextId)?.origin ?? '';
  if (!origins.includes(origin) || at <= watch.retoldUntil) return undefined;
  watch.tally.heardUntil = Math.max(watch.tally.heardUntil, at);
  watch.saveTally();
  return origin;
}

function ownStack({ realm }: Hearing, values: Parameters<typeof stackOfError>[0]): Place[] | undefined {
  const places = stackOfError(values).filter(({ url }) => !isExtensionCode(url) && url !== '<anonymous>');
  return places.length ? places.slice(0, STACK_DEPTH).map((place) => realm.placed(place)) : undefined;
}

function called(hearing: Hearing, call: Protocol.Runtime.ConsoleAPICalledEvent): void {
  const { type, args, stackTrace, timestamp: at } = call;
  const origin = admit(hearing, at, call.executionContextId);
  if (!origin || WORDLESS.has(type)) return;
  const severity = SEVERITIES[type] ?? 'info';
  const depth = severity === 'error' || severity === 'warning' ? STACK_DEPTH : LOG_DEPTH;
  const stack = ownStack(hearing, args) ?? hearing.realm.stack(stackTrace, depth);
  noteMessage(hearing, { origin, at, severity, stack, text: `console.${type}: ${consoleText(args)}` });
}

function thrown(
  hearing: Hearing,
  { exceptionDetails: details, timestamp: at }: Protocol.Runtime.ExceptionThrownEvent,
): void {
  const origin = admit(hearing, at, details.executionContextId);
  if (!origin) return;
  const { url = '', scriptId = '', lineNumber, columnNumber, exception } = details;
  // A syntax error has a place but no stack.
  const { stackTrace = { callFrames: [{ url, scriptId, lineNumber, columnNumber, functionName: '' }] } } = details;
  const stack = ownStack(hearing, [exception]) ?? hearing.realm.stack(stackTrace, STACK_DEPTH);
  noteMessage(hearing, { origin, at, severity: 'error', stack, text: exceptionText(details) });
}

/** An entry does not say which document it is about, so it counts only where it cannot be a withheld one's. */
function logged(hearing: Hearing, entry: Protocol.Log.LogEntry): void {
  const { watch, realm, origins } = hearing;
  const { source, level, url = '', networkRequestId = '', timestamp: at } = entry;
  const isLoad = source === 'network' && entry.text.startsWith('Failed to load resource');
  // A worker's own session tells its messages, and a recorded request tells its own failure.
  if (source === 'worker' || (isLoad && watch.requests.get(networkRequestId))) return;
  const origin = inScope(url, origins)
    ? new URL(url).origin
    : at > Date.now() - LIVE_MS
      ? originBehind(hearing, entry.stackTrace)
      : undefined;
  if (!origin) return;
  const severity = isLoad && url.endsWith('/favicon.ico') ? 'info' : (SEVERITIES[level] ?? 'info');
  const text = isLoad ? entry.text.replace('resource', url) : entry.text.replace(/ %o$/, '');
  noteMessage(hearing, { origin, at, severity, text, stack: realm.stack(entry.stackTrace, STACK_DEPTH) });
}

export function hearConsole(hearing: Hearing, { method, params }: DebuggerEvent): void {
  if (method === 'Runtime.consoleAPICalled') called(hearing, params);
  else if (method === 'Runtime.exceptionThrown') thrown(hearing, params);
  else if (method === 'Log.entryAdded') logged(hearing, params.entry);
}
