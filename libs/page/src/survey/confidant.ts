import { secretsAmong, type SecretValues, type StoredItem } from '@sitebridge/policy';
import { isField } from './fields';
import type { Secrets } from './secrets';

const LIKELY_TOLD = 5_000;
const FIELDS_KEPT = 100;
const TYPED_CHARS = 200;
const TEXT_FIELDS = 'textarea,input:is(:not([type]),[type=text],[type=search],[type=email],[type=url],[type=tel])';

/** A sandboxed frame has no storage, and throws when asked for it. */
export function storedItems(area: 'localStorage' | 'sessionStorage'): StoredItem[] {
  try {
    return Object.entries<string>(window[area]).map(([name, value]) => ({ name, value }));
  } catch {
    return [];
  }
}

/** Gathers the secrets that only the document knows of, for the watch. It does nothing until first asked. */
export class Confidant {
  /** Given the values just before a form or the document may take them away. */
  confide?: (values: SecretValues) => void;
  /** A field may be out of the document again by the time that it is looked at. */
  readonly #typedInto = new Set<Element>();
  readonly #typed = new Set<string>();
  #mined = new Map<string, { readonly value: string; readonly found: SecretValues }>();
  #listening = false;

  constructor(private readonly secrets: Secrets) {}

  values(): SecretValues {
    this.#listen();
    for (const field of [...this.#typedInto, ...document.querySelectorAll('input[type=hidden],input[type=password]')])
      this.secrets.holdsSecret(field, labelOf(field));
    const metas = [...document.querySelectorAll<HTMLMetaElement>('meta[name][content]')];
    const { certain: named } = secretsAmong(metas.map(({ name, content }) => ({ name, value: content })));
    const stored = this.#mine();
    return {
      certain: [...this.secrets.known, ...named, ...stored.flatMap(({ certain }) => certain)],
      likely: stored
        .flatMap(({ likely }) => likely)
        .sort((a, b) => b.length - a.length)
        .slice(0, LIKELY_TOLD),
    };
  }

  /** The short texts that fields hold, or held since it began to listen. */
  typed(): string[] {
    this.#listen();
    const present = [...document.querySelectorAll<HTMLInputElement>(TEXT_FIELDS)]
      .slice(0, FIELDS_KEPT)
      .map(({ value }) => value);
    return [...this.#typed, ...present].filter(({ length }) => length > 0 && length <= TYPED_CHARS);
  }

  /** Storage may hold megabytes, so only what has changed is gone through again. */
  #mine(): SecretValues[] {
    const before = this.#mined;
    this.#mined = new Map();
    for (const area of ['localStorage', 'sessionStorage'] as const) {
      for (const item of storedItems(area)) {
        const known = before.get(area + item.name);
        const found = known?.value === item.value ? known.found : secretsAmong([item]);
        this.#mined.set(area + item.name, { value: item.value, found });
      }
    }
    return [...this.#mined.values()].map(({ found }) => found);
  }

  #listen(): void {
    if (this.#listening) return;
    this.#listening = true;
    const note = (event: Event): void => {
      const [field] = event.composedPath();
      if (field instanceof Element && isField(field)) this.#typedInto.add(field);
      if (field instanceof Element && field.matches(TEXT_FIELDS))
        this.#typed.add((field as HTMLInputElement).value.slice(0, TYPED_CHARS));
      for (const kept of [this.#typedInto, this.#typed] as Set<unknown>[])
        for (const oldest of kept) if (kept.size > FIELDS_KEPT) kept.delete(oldest);
    };
    addEventListener('input', note, true);
    for (const type of ['submit', 'pagehide']) addEventListener(type, () => this.confide?.(this.values()), true);
  }
}

function labelOf(field: Element): string {
  return field.getAttribute('aria-label') ?? (field as HTMLInputElement).labels?.[0]?.textContent ?? '';
}
