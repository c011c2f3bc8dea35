import { PageAgent } from '@sitebridge/page';
import { inScope } from '@sitebridge/policy';
import type { PageAnswer, PageCall } from '../shared/page-call';

const PARSE_MS = 8_000;

function serve(agent: PageAgent, { method, args, origins, connection, nextRef, deadline }: PageCall): PageAnswer {
  if (Date.now() > deadline) return { outcome: 'crashed', reason: 'The page answered too late.' };
  if (!inScope(location.href, origins)) return { outcome: 'out_of_scope' };
  const { refs } = agent.surveyor;
  agent.connection = connection;
  refs.next = Math.max(refs.next, nextRef);
  try {
    // Messages are JSON, which turns a missing argument into null.
    const value: unknown = Reflect.apply(
      agent[method],
      agent,
      args.map((arg) => arg ?? undefined),
    );
    return { outcome: 'done', value, nextRef: refs.next };
  } catch (error) {
    return { outcome: 'crashed', reason: agent.surveyor.secrets.text(String(error)) };
  }
}

// The worker injects this both when a document commits and when a call finds no listener.
const world = globalThis as { sitebridgeRuntime?: unknown };
if (world.sitebridgeRuntime !== chrome.runtime) {
  world.sitebridgeRuntime = chrome.runtime;
  const agent = new PageAgent((element) =>
    element instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(element) : null,
  );
  // A half-parsed document would read as a page with parts missing. One that never finishes is read as it is.
  const parsed = new Promise((resolve) => {
    document.addEventListener('DOMContentLoaded', resolve);
    setTimeout(resolve, PARSE_MS);
  });
  chrome.runtime.onMessage.addListener((call: PageCall, _sender, respond) => {
    const waits = document.readyState === 'loading' && call.method !== 'pulse' && call.method !== 'watch';
    if (waits) void parsed.then(() => respond(serve(agent, call)));
    else respond(serve(agent, call));
    return waits;
  });
}
