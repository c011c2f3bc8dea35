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
  const [listen, then] = [EventTarget.prototype.addEventListener, Promise.prototype.then];
  let work = { pending: 0, requests: 0 };
  let frames = { left: FRAMES_AWAITED, awaited: false };
  let asked = false;

  const begin = (): (() => void) => {
    const own = work;
    own.pending++;
    return () => void own.pending--;
  };
  /** The page gets a promise of its own, so that a failure which it ignores is still reported as unhandled. */
  const awaiting = (call: () => unknown): unknown => {
    const promise = call() as Promise<unknown>;
    const end = begin();
    return then.call(
      promise,
      (value) => (end(), value),
      (error: unknown) => (end(), Promise.reject(error as Error)),
    );
  };
  const briefly = (call: () => unknown): unknown => (later(begin(), UNSIGNALLED_MS), call());

  const switches = [
    hooks.wrap(window, 'setTimeout', (call, _self, [, delay = 0]) => {
      const id = call();
      if (typeof delay === 'number' && delay <= SHORT_TIMER_MS) later(begin(), delay);
      return id;
    }),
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
    ...['json', 'text'].map((name) => hooks.wrap(Response.prototype, name, awaiting)),
    hooks.wrap(XMLHttpRequest.prototype, 'send', (call, request) => {
      const result = call();
      work.requests++;
      if ((request as XMLHttpRequest).readyState !== XMLHttpRequest.DONE)
        listen.call(request, 'loadend', begin(), { once: true });
      return result;
    }),
    hooks.wrap(WebSocket.prototype, 'send', briefly),
    ...['back', 'forward', 'go'].map((name) => hooks.wrap(History.prototype, name, briefly)),
  ];

  const turn = (on: boolean): void => {
    for (const flip of switches) flip(on);
    frames = { left: FRAMES_AWAITED, awaited: false };
    if (!on) work = { pending: 0, requests: 0 };
  };
  hooks.hear(EVENTS.followWork, (on) => turn((asked = on === true)));
  hooks.hear(EVENTS.askWork, () => tell(window, EVENTS.work, work satisfies Work));
  // It starts switched on, since a step may have brought this document up. This is for when none did.
  return () => turn(asked);
}
