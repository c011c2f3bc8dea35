import { shorten, type MessageRecord } from '@sitebridge/devtools';
import { Redactor } from '@sitebridge/policy';
import type { Protocol } from 'devtools-protocol';
import { Subject, type Observable } from 'rxjs';
import type { LoadedScript, Realm } from './realms';
import type { Watch } from './record';

export const STACK_DEPTH = 20;
const TEXT_CHARS = 2_000;
/** Room for a secret that the cut falls in. */
const READ_CHARS = 10_000;

/** Knows no values, since those are withheld as the record is read, when more of them are known. */
export const BY_NAME = new Redactor();

/** Where an event of the debugger belongs. */
export interface Hearing {
  readonly watch: Watch;
  readonly realm: Realm;
  readonly origins: readonly string[];
}

const implicated = new Subject<LoadedScript>();
/** Scripts on the stack of a new error or warning. Their text is at hand only until their page goes. */
export const implicated$: Observable<LoadedScript> = implicated;

/** The allowed origin behind an event that names no document: its script's, or that of all documents in its session. */
export function originBehind({ realm, origins }: Hearing, trace?: Protocol.Runtime.StackTrace): string | undefined {
  const script = trace?.callFrames.map(({ scriptId }) => realm.scripts.get(scriptId)).find(Boolean);
  const contexts = script ? [realm.contexts.get(script.contextId)] : [...realm.contexts.values()];
  return contexts.every((context) => origins.includes(context?.origin ?? '')) ? contexts[0]?.origin : undefined;
}

type Message = Omit<MessageRecord, 'id' | 'count' | 'group'>;

/** `alike` is what the messages of a group have in common besides their place. By default it is all but their numbers. */
export function noteMessage({ watch, realm }: Hearing, message: Message, alike?: string): void {
  const { severity, stack, at, request, origin } = message;
  const text = shorten(BY_NAME.text(shorten(message.text, READ_CHARS)), TEXT_CHARS);
  const [top] = stack;
  const likeness = alike ?? (severity === 'error' && top ? text.replace(/\d{4,}/g, '') : text);
  const group = [severity, origin, top?.url, top?.line, top?.column, top?.script, likeness].join(' ');
  const lane = severity === 'error' ? watch.errors : watch.messages;
  const earlier = lane.get(group);
  // Chrome's own entries are told again too, and so is all of a page that comes back from the history.
  if (earlier && at <= earlier.at && request === undefined) return;
  if (earlier) return lane.add(Object.assign(earlier, { text, at, request, count: earlier.count + 1 }));
  lane.add({ ...message, id: watch.newId('messages'), text, group, count: 1 });
  if (severity !== 'error' && severity !== 'warning') return;
  const keys = new Set(stack.map(({ script }) => script));
  for (const script of realm.scripts.values()) if (keys.delete(script.key)) implicated.next(script);
}
