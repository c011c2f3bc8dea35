/** Values up to a total size. Those used longest ago go first, and the newest stays whatever its size. */
export class ByteCache<Value> {
  readonly #entries = new Map<string, { readonly value: Value; readonly bytes: number }>();
  #bytes = 0;

  constructor(private readonly maxBytes: number) {}

  get values(): Value[] {
    return [...this.#entries.values()].map(({ value }) => value);
  }

  get(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (entry) this.set(key, entry.value, entry.bytes);
    return entry?.value;
  }

  set(key: string, value: Value, bytes: number): void {
    this.#delete(key);
    this.#bytes += bytes;
    for (const oldest of this.#entries.keys()) {
      if (this.#bytes <= this.maxBytes) break;
      this.#delete(oldest);
    }
    this.#entries.set(key, { value, bytes });
  }

  keepOnly(keeps: (value: Value) => boolean): void {
    for (const [key, { value }] of this.#entries) if (!keeps(value)) this.#delete(key);
  }

  #delete(key: string): void {
    this.#bytes -= this.#entries.get(key)?.bytes ?? 0;
    this.#entries.delete(key);
  }
}
