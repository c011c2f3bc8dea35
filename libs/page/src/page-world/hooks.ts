import { hear } from './channel';

type Callable = (this: unknown, ...args: unknown[]) => unknown;
/** It is given the call to make. */
type Around = (call: () => unknown, self: unknown, args: unknown[]) => unknown;

/** Functions of the page's world that are wrapped, until that is undone. */
export class Hooks {
  readonly #undo: (() => void)[] = [];

  /** Gives a switch. While that is off, calls go straight through. */
  wrap(owner: object, name: string, around: Around): (on: boolean) => void {
    const apply = (original: Callable, self: unknown, args: unknown[]): unknown =>
      around(() => Reflect.apply(original, self, args), self, args);
    const handler: ProxyHandler<Callable> = { apply };
    const turn = (on: boolean): void => void (handler.apply = on ? apply : undefined);
    this.#replace(
      owner,
      name,
      (original) => new Proxy(original, handler),
      () => turn(false),
    );
    return turn;
  }

  /** For functions that a page calls often, on which a proxy would show in its timings. */
  precede(owner: object, name: string, before: (self: unknown, first: unknown) => unknown): void {
    let on = true;
    const hookFor = (original: Callable): Callable =>
      function (...args) {
        if (on) before(this, args[0]);
        return original.apply(this, args);
      };
    this.#replace(owner, name, hookFor, () => (on = false));
  }

  hear(...args: Parameters<typeof hear>): void {
    this.#undo.push(hear(...args));
  }

  remove(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }

  #replace(owner: object, name: string, hookFor: (original: Callable) => Callable, disable: () => unknown): void {
    const own = Object.getOwnPropertyDescriptor(owner, name);
    const kind = own?.set ? 'set' : 'value';
    if (typeof own?.[kind] !== 'function' || !own.configurable) return;
    const hook = hookFor(own[kind] as Callable);
    Object.defineProperty(owner, name, { ...own, [kind]: hook });
    this.#undo.push(() => {
      // The page may have wrapped it in turn, and then it stays, doing nothing.
      disable();
      if (Object.getOwnPropertyDescriptor(owner, name)?.[kind] === hook) Reflect.defineProperty(owner, name, own);
    });
  }
}
