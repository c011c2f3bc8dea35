import { EVENTS, hear, PageAgent, tell, type DialogNotice } from '@sitebridge/page';
import { clip, inScope } from '@sitebridge/policy';
import type { PageAnswer, PageCall, PageNotice, PortAnswer, PortCall, StopRecording } from '../shared/page-call';

const PARSE_MS = 8_000;

/** With custom elements, these are the ones to which the DOM standard lets a page attach a shadow root. */
const SHADOW_HOSTS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);

function mayHostShadow(element: Element): element is HTMLElement {
  const tag = element.localName;
  return (SHADOW_HOSTS.has(tag) || tag.includes('-')) && element instanceof HTMLElement;
}

async function serve(
  agent: PageAgent,
  { method, args, origins, connection, frames, nextRef, deadline }: PageCall,
): Promise<PageAnswer> {
  if (Date.now() > deadline) return { outcome: 'crashed', reason: 'The page answered too late.' };
  // A blank frame, as editors use, has its parent's origin and no address of its own.
  const isBlankFrame = window !== top && location.protocol === 'about:';
  if (!inScope(isBlankFrame ? origin : location.href, origins)) return { outcome: 'out_of_scope' };
  agent.attend(connection, frames, nextRef);
  try {
    // Messages are JSON, which turns a missing argument into null.
    const value: unknown = await Reflect.apply(
      agent[method],
      agent,
      args.map((arg) => arg ?? undefined),
    );
    const display = { hidden: document.hidden, sizeless: document.hidden && innerWidth === 0 };
    return { outcome: 'done', value, nextRef: agent.nextRef, display };
  } catch (error) {
    return { outcome: 'crashed', reason: agent.redact(String(error)) };
  }
}

function notify(notice: PageNotice): void {
  // The runtime is gone once the extension has been reloaded.
  if (chrome.runtime?.id) chrome.runtime.sendMessage(notice).catch(() => undefined);
}

function announceDialog(agent: PageAgent, detail: Partial<DialogNotice> | null): void {
  const dialog = detail && {
    type: String(detail.type).replace(/\W/g, '').slice(0, 12),
    message: clip(agent.redact(String(detail.message)), 500),
  };
  notify({ dialog });
}

function start(): void {
  const { openOrClosedShadowRoot } = chrome.dom;
  // Chrome's answer takes longer than all the rest that is asked about an element.
  const agent = new PageAgent((element) =>
    mayHostShadow(element) ? (element.shadowRoot ?? openOrClosedShadowRoot(element)) : null,
  );
  // A half-parsed document would read as a page with parts missing. One that never finishes is read as it is.
  const parsed = new Promise((resolve) => {
    document.addEventListener('DOMContentLoaded', resolve);
    setTimeout(resolve, PARSE_MS);
  });
  chrome.runtime.onConnect.addListener((port) =>
    port.onMessage.addListener((call: PortCall) => {
      const respond = async (): Promise<void> =>
        port.postMessage({ id: call.id, answer: await serve(agent, call) } satisfies PortAnswer);
      const waits = document.readyState === 'loading' && !['pulse', 'watch', 'record'].includes(call.method);
      // By then the worker may have stopped, and its port with it.
      (waits ? parsed.then(respond) : respond()).catch(() => undefined);
    }),
  );
  agent.confidant.confide = (secrets) => notify({ secrets });
  agent.recorder.report = (recorded) => notify({ recorded });
  chrome.runtime.onMessage.addListener(({ stopRecording }: Partial<StopRecording>, _sender, respond) => {
    const typed = stopRecording && agent.recorder.stop();
    if (typed) respond(typed);
  });
  hear(EVENTS.askClaim, () => tell(window, EVENTS.claimed));
  hear(EVENTS.dialog, (detail) => announceDialog(agent, detail as Partial<DialogNotice> | null));
}

// The worker injects this both when a document commits and when a call finds no listener.
const world = globalThis as { sitebridgeRuntime?: unknown };
if (world.sitebridgeRuntime !== chrome.runtime) {
  world.sitebridgeRuntime = chrome.runtime;
  start();
}
