// What the site's answers have shown of the person's data, so that it is known for data when a request repeats it.
import { words } from '@sitebridge/policy';
import { isFields } from '@sitebridge/site-tools';
import { isIdName } from './shapes';

/** `key` names a record, and `name` may. `value` is any other of a record's values, and `field` one of its keys. */
type Kind = 'key' | 'name' | 'value' | 'field' | 'typed';

const KEPT = 20_000;
/** Of one answer. */
const NODES = 50_000;
const DEPTH = 10;
const VALUE_CHARS = 200;
const OWN_KEY = /^(?:_?id|uuid|pk|slug)$/i;
const KEY = /(?:^| )(?:slug|key|user ?name|login|handle)$/;
const NAME = /(?:^| )(?:name|code|sku|email|path|tag|label|title|owner|author)s?$/;

/** FNV-1a. It only saves room: a clash makes a parameter of what could have been a constant. */
function hashOf(kind: Kind, value: string): number {
  const text = `${kind} ${kind === 'field' ? value : value.toLowerCase()}`;
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

function kindUnder(name: string): Kind {
  const said = words(name);
  return isIdName(name) || KEY.test(said) ? 'key' : NAME.test(said) ? 'name' : 'value';
}

export class Seen {
  readonly #hashes: Set<number>;

  constructor(saved: readonly number[] = []) {
    this.#hashes = new Set(saved);
  }

  get saved(): number[] {
    return [...this.#hashes];
  }

  has(value: string, ...kinds: readonly Kind[]): boolean {
    return kinds.some((kind) => this.#hashes.has(hashOf(kind, value)));
  }

  isData(value: string): boolean {
    return this.has(value, 'key', 'name', 'value', 'typed');
  }

  noteTyped(values: readonly string[]): void {
    for (const value of values) this.#add('typed', value.trim());
    this.#trim();
  }

  /** A record is an item of a list, or an object with a key of its own. What stands beside the rows is the program's. */
  noteAnswer(answer: unknown): void {
    let room = NODES;
    const kinds = new Map<string, Kind>();
    const kindOf = (name: string): Kind => kinds.get(name) ?? (kinds.set(name, kindUnder(name)), kindOf(name));
    const visit = (value: unknown, name: string, inRecord: boolean, depth: number): void => {
      if (room-- < 0 || depth > DEPTH) return;
      if (typeof value === 'string' && (inRecord || kindOf(name) !== 'value')) this.#add(kindOf(name), value);
      if (Array.isArray(value)) for (const item of value) visit(item, name, inRecord || isFields(item), depth + 1);
      if (!isFields(value)) return;
      const keys = Object.keys(value);
      const hasId = keys.some((key) => OWN_KEY.test(key));
      for (const key of keys) {
        if (hasId) this.#add('field', key);
        visit(value[key], key, inRecord || hasId, depth + 1);
      }
    };
    visit(answer, Array.isArray(answer) ? 'name' : '', false, 0);
    this.#trim();
  }

  #add(kind: Kind, value: string): void {
    if (!value || value.length > VALUE_CHARS) return;
    const hash = hashOf(kind, value);
    this.#hashes.delete(hash);
    this.#hashes.add(hash);
  }

  #trim(): void {
    for (const oldest of this.#hashes) {
      if (this.#hashes.size <= KEPT) return;
      this.#hashes.delete(oldest);
    }
  }
}
