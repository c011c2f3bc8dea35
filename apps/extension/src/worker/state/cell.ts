import { ReplaySubject, type Observable } from 'rxjs';
import { readKey, type StorageKey } from '../../shared/storage-key';

/** Every load and write goes through this one chain, so an update always sees the one before it. */
let queue: Promise<unknown> = Promise.resolve();

function enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

/** Resolves once every cell is loaded and every write so far is saved. */
export function stored(): Promise<void> {
  return enqueue(() => Promise.resolve());
}

/** The worker's handle on one storage key. It is the only writer, so what it last saved is what storage holds. */
export class Cell<Value> {
  readonly #key: StorageKey<Value>;
  readonly #values = new ReplaySubject<Value>(1);
  #value: Value;
  readonly value$: Observable<Value> = this.#values;

  constructor(key: StorageKey<Value>) {
    this.#key = key;
    this.#value = key.initial;
    const loaded = readKey(key);
    void enqueue(async () => (this.#value = await loaded));
    // Announced only after the cells that were declared alongside have loaded too.
    queueMicrotask(() => void stored().then(() => this.#values.next(this.#value)));
  }

  get value(): Value {
    return this.#value;
  }

  /** No one sees the new value before it is saved. Returning the old value saves nothing. */
  update(change: (value: Value) => Value): Promise<void> {
    return enqueue(async () => {
      const next = change(this.#value);
      if (next === this.#value) return;
      await chrome.storage[this.#key.area].set({ [this.#key.name]: next });
      this.#values.next((this.#value = next));
    });
  }

  set(value: Value): Promise<void> {
    return this.update(() => value);
  }
}
