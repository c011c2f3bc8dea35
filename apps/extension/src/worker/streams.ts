import {
  catchError,
  concatMap,
  defer,
  EMPTY,
  fromEventPattern,
  share,
  timer,
  type MonoTypeOperatorFunction,
  type Observable,
  type OperatorFunction,
} from 'rxjs';

const LINGER_MS = 30_000;

interface ChromeEvent<Listener> {
  addListener(listener: Listener): void;
  removeListener(listener: Listener): void;
}

/** A Chrome event as a stream of its listener's arguments. */
export function fromChrome<Args extends unknown[]>(event: ChromeEvent<(...args: Args) => void>): Observable<Args> {
  return fromEventPattern(
    (listener) => event.addListener(listener),
    (listener) => event.removeListener(listener),
    (...args) => args as Args,
  );
}

/** Adding a listener costs Chrome more than a step does, so one stays for a while after its last use. */
export function lingering<Value>(): MonoTypeOperatorFunction<Value> {
  return share({ resetOnRefCountZero: () => timer(LINGER_MS) });
}

/** Handles values one after another. A failure is logged and does not end the stream. */
export function eachInTurn<Value>(handle: (value: Value) => Promise<unknown>): OperatorFunction<Value, unknown> {
  return concatMap((value) =>
    defer(() => handle(value)).pipe(
      catchError((error: unknown) => {
        console.error(error);
        return EMPTY;
      }),
    ),
  );
}
