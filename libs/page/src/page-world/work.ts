import { EVENTS, tell, type Work } from './channel';
import type { Hooks } from './hooks';

/** A longer timer is a debounce, a poll or a timeout, and no part of drawing a result. */
const SHORT_TIMER_MS = 100;
/** A page that animates asks for frames without end. */
const FRAMES_AWAITED = 2;
/** For an answer that gives no sign when it is due. */
const UNSIGNALLED_MS = 50;

/** Counts what the page's scripts have put off while a step settles, so that waiting can end as soon as nothing is. */
export function followWork(hooks: Hooks): () => void {
  const [later, nextFrame] = [setTimeout.bind(window), requestAnimationFrame.bind(window)];
  const listen = EventTarget.prototype.addEventListener;
  let work = { tasks: 0, answers: 0, requests: 0 };
  let frames = { left: FRAMES_AWAITED, awaited: false };
  let asked = false;

  const begin = (kind: 'tasks' | 'answers' = 'tasks'): (() => void) => {
    const own = work;
    own[kind]++;
    return () => {
      own[kind]--;
      if (kind === 'answers') frames.left = FRAMES_AWAITED;
    };
  };
  /** The page gets a promise of its own, so that a failure which it ignores is still reported as unhandled. */
  const awaiting = (call: () => unknown): unknown => {
    // The page may have put a function of its own there first, and a kind of promise of its own, as zone.js does.
    const promise = call() as Partial<Promise<unknown>> | undefined;
    if (typeof promise?.then !== 'function') return promise;
    const end = begin('answers');
    return promise.then(
      (value) => (end(), value),
      (error: unknown) => {
        end();
        throw error;
      },
    );
  };
  const afterwards = (call: () => unknown, delay: unknown): unknown => {
    const result = call();
    if (typeof delay === 'number' && delay <= SHORT_TIMER_MS) later(begin(), delay);
    return result;
  };
  const briefly = (call: () => unknown): unknown => afterwards(call, UNSIGNALLED_MS);

  const switches = [
    // RxJS puts work off with an interval, and React with a message to itself.
    ...['setTimeout', 'setInterval'].map((name) =>
      hooks.wrap(window, name, (call, _self, [, delay = 0]) => afterwards(call, delay)),
    ),
    // Not the window's own `postMessage`, whose messages from a frame would then seem to come from this window.
    hooks.wrap(MessagePort.prototype, 'postMessage', (call) => afterwards(call, 0)),
    hooks.wrap(HTMLFormElement.prototype, 'submit', briefly),
    hooks.wrap(window, 'requestAnimationFrame', (call) => {
      const own = frames;
      if (own.awaited || own.left-- <= 0) return call();
      const end = begin();
      own.awaited = true;
      // Ahead of the page's callback, so that a frame which that asks for is counted too.
      nextFrame(() => (end(), (own.awaited = false)));
      return call();
    }),
    hooks.wrap(window, 'fetch', (call) => (work.requests++, awaiting(call))),
    ...['json', 'text', 'blob', 'arrayBuffer'].map((name) => hooks.wrap(Response.prototype, name, awaiting)),
    hooks.wrap(ReadableStreamDefaultReader.prototype, 'read', awaiting),
    hooks.wrap(XMLHttpRequest.prototype, 'send', (call, request) => {
      const result = call();
      work.requests++;
      if ((request as XMLHttpRequest).readyState !== XMLHttpRequest.DONE)
        listen.call(request, 'loadend', begin('answers'), { once: true });
      return result;
    }),
    hooks.wrap(WebSocket.prototype, 'send', briefly),
    hooks.wrap(Worker.prototype, 'postMessage', briefly),
    hooks.wrap(IDBDatabase.prototype, 'transaction', briefly),
    ...['back', 'forward', 'go'].map((name) => hooks.wrap(History.prototype, name, briefly)),
  ];

  const turn = (on: boolean): void => {
    for (const flip of switches) flip(on);
    frames = { left: FRAMES_AWAITED, awaited: false };
    if (!on) work = { tasks: 0, answers: 0, requests: 0 };
  };
  hooks.hear(EVENTS.followWork, (on) => turn((asked = on === true)));
  hooks.hear(EVENTS.askWork, () => tell(window, EVENTS.work, work satisfies Work));
  // It starts switched on, since a step may have brought this document up. This is for when none did.
  return () => turn(asked);
}
