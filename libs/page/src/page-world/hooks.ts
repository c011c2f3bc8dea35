import { hear } from './channel';

type Callable = (...args: never[]) => unknown;
/** It is given the call to make. */
type Around = (call: () => unknown, self: unknown, args: unknown[]) => unknown;

/** Functions of the page's world that are wrapped, until that is undone. */
export class Hooks {
  readonly #undo: (() => void)[] = [];

  /** Gives a switch. While that is off, calls go straight through. */
  wrap(owner: object, name: string, around: Around): (on: boolean) => void {
    return this.#hook(owner, name, (original, self, args) =>
      around(() => Reflect.apply(original, self, args), self, args),
    );
  }

  /** For functions that a page calls often. */
  precede(owner: object, name: string, before: (self: unknown, args: unknown[]) => unknown): void {
    this.#hook(owner, name, (original, self, args) => (before(self, args), Reflect.apply(original, self, args)));
  }

  #hook(
    owner: object,
    name: string,
    apply: (original: Callable, self: unknown, args: unknown[]) => unknown,
  ): (on: boolean) => void {
    const own = Object.getOwnPropertyDescriptor(owner, name);
    const kind = own?.set ? 'set' : 'value';
    if (typeof own?.[kind] !== 'function' || !own.configurable) return () => undefined;
    const handler: ProxyHandler<Callable> = { apply };
    const hook = new Proxy(own[kind] as Callable, handler);
    const turn = (on: boolean): void => void (handler.apply = on ? apply : undefined);
    Object.defineProperty(owner, name, { ...own, [kind]: hook });
    this.#undo.push(() => {
      // The page may have wrapped it in turn, and then it stays, doing nothing.
      turn(false);
      if (Object.getOwnPropertyDescriptor(owner, name)?.[kind] === hook) Reflect.defineProperty(owner, name, own);
    });
    return turn;
  }

  hear(...args: Parameters<typeof hear>): void {
    this.#undo.push(hear(...args));
  }

  remove(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }
}
