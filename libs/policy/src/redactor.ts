import { holdsSecret, isOpaque, looksLikeCredential, MIN_KNOWN_CHARS, redactText, redactUrl, WITHHELD } from './redact';
import { isSecretEntry, isSecretName } from './secret-names';

/** From a start up to, but not including, an end. */
export type Span = readonly [start: number, end: number];

const LONG_RUN = /[\w+/=~-]{32,}/g;
const PARAMETER = /[?&#][\w.[\]-]{1,100}=/;
/** A key and its text in JSON that is itself text, perhaps inside another string. */
const JSON_PAIR = /(\\{0,7}")([\w$ .-]{1,80})\1 ?: ?\1((?:[^"\\\n]|\\+[^"\\\n]){1,8192})(?=\1)/g;
/** Under these, a field's name stands for what is wrong with it. */
const COMPLAINTS = /errors?$|^(?:violations|messages|validation)$/i;
const BUILT_FILE = /^(?:\.min)?\.(?:[cm]?js|css)\b/;
const MAX_DEPTH = 100;
/** A shorter value, such as one box of a code, would blank every small number. */
const MIN_WHOLE_CHARS = 3;

/** What the names above a value say of it. A session holds secrets beside ordinary things. */
type Within = 'data' | 'complaints' | 'session' | 'secret';

function regionUnder(name: string, within: Within): Within {
  if (within === 'secret' || within === 'complaints') return within;
  if (isSecretEntry(name, '')) return isSecretName(name) ? 'secret' : 'session';
  return COMPLAINTS.test(name) ? 'complaints' : within;
}

/** As a value is written in an address, a form, JSON and HTML; and what is left of it once its first word was withheld for its label. */
function spellings(value: string): string[] {
  const quoted = JSON.stringify(value).slice(1, -1);
  return [
    value,
    encodeURIComponent(value.toWellFormed()),
    new URLSearchParams({ v: value }).toString().slice(2),
    quoted,
    quoted.replaceAll('/', '\\/'),
    value.replaceAll('&', '&amp;'),
    value.replace(/^[^\s"',;&]+(?=[\s"',;&].)/, WITHHELD),
  ];
}

/** Withholds secrets from what a page sent, received or logged: by their names, their shapes, and the values given. */
export class Redactor {
  readonly #whole: ReadonlySet<string>;
  /** By their first characters, longest first. One pass then finds any of thousands. */
  readonly #known: ReadonlyMap<string, readonly string[]>;
  readonly #beginnings: RegExp;
  /** The same keys come with each of a table's rows. */
  readonly #keys = new Map<string, string>();

  constructor(known: Iterable<string> = []) {
    this.#whole = new Set([...known].filter(({ length }) => length >= MIN_WHOLE_CHARS));
    const byBeginning = new Map<string, string[]>();
    const long = [...this.#whole].filter(({ length }) => length >= MIN_KNOWN_CHARS);
    for (const value of [...new Set(long.flatMap(spellings))].sort((a, b) => b.length - a.length)) {
      const beginning = value.slice(0, MIN_KNOWN_CHARS);
      const alike = byBeginning.get(beginning) ?? [];
      byBeginning.set(beginning, (alike.push(value), alike));
    }
    this.#known = byBeginning;
    const patterns = [...byBeginning.keys()].map((beginning) => beginning.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    this.#beginnings = new RegExp(patterns.join('|') || '(?!)', 'g');
  }

  /** Where the known values stand in a text, in order. Values that overlap give one span. */
  spans(text: string): Span[] {
    const spans: [number, number][] = [];
    const pattern = this.#beginnings;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const { index } = match;
      pattern.lastIndex = index + 1;
      const value = this.#known.get(match[0])?.find((candidate) => text.startsWith(candidate, index));
      const last = spans.at(-1);
      if (value && last && index <= last[1]) last[1] = Math.max(last[1], index + value.length);
      else if (value) spans.push([index, index + value.length]);
    }
    return spans;
  }

  /** Only the known values. */
  known(text: string): string {
    let [safe, from] = ['', 0];
    for (const [start, end] of this.spans(text)) [safe, from] = [safe + text.slice(from, start) + WITHHELD, end];
    return safe + text.slice(from);
  }

  url(address: string): string {
    return redactUrl(this.known(address));
  }

  text(text: string): string {
    if (this.#whole.has(text)) return WITHHELD;
    const plain = redactText(this.known(text)).replace(JSON_PAIR, (pair, _quote, name: string, value: string) =>
      isSecretEntry(name, value) ? pair.slice(0, -value.length) + WITHHELD : pair,
    );
    // A path or a relative address can carry a token as a whole address does.
    const safe = PARAMETER.test(plain)
      ? plain.replace(/[^\s"'<>]+/g, (run) => (PARAMETER.test(run) ? redactUrl(run) : run))
      : plain;
    return safe.replace(LONG_RUN, (run, at: number) => {
      const names = run.split('/');
      if (BUILT_FILE.test(safe.slice(at + run.length, at + run.length + 12))) names.pop();
      return names.some(isOpaque) || isBase64(names.join('/')) ? WITHHELD : run;
    });
  }

  /** A header's value, or that of a key. */
  entry(name: string, value: string): string {
    return value && isSecretEntry(name, value) ? WITHHELD : this.text(value);
  }

  #key(name: string): string {
    const safe = this.#keys.get(name) ?? this.text(name);
    return (this.#keys.set(name, safe), safe);
  }

  /** A copy of JSON data. A number that is withheld becomes text. */
  data(value: unknown, name = '', within: Within = 'data', depth = 0): unknown {
    if (typeof value === 'string') {
      if (within === 'complaints' && /\S \S/.test(value)) return this.text(value);
      const isSecret =
        within === 'secret' || (within === 'session' && looksLikeCredential(value) && !/^\d{4}-|@/.test(value));
      return isSecret && value ? WITHHELD : this.entry(name, value);
    }
    if (typeof value === 'number') {
      const text = String(value);
      const isSecret = within === 'secret' || isSecretEntry(name, text) || this.#whole.has(text) || holdsSecret(text);
      return isSecret ? WITHHELD : value;
    }
    if (typeof value !== 'object' || value === null) return value;
    if (depth >= MAX_DEPTH) return WITHHELD;
    const inside = regionUnder(name, within);
    if (Array.isArray(value)) return value.map((item) => this.data(item, name, inside, depth + 1));
    // In `{name: "password", value: "…"}` and `{session: {id: "…"}}`, a value's name stands beside or above it.
    const { name: label, key } = value as Record<string, unknown>;
    const beside = [label, key].find((candidate) => typeof candidate === 'string');
    const nameOf = (own: string): string =>
      own === 'value' ? (beside ?? name) : /^(?:id|key|number)$/.test(own) && name ? `${name} ${own}` : own;
    return Object.fromEntries(
      Object.entries(value).map(([own, inner]) => [this.#key(own), this.data(inner, nameOf(own), inside, depth + 1)]),
    );
  }
}

/** Unlike a long path, it has many digits and changes of case. */
function isBase64(run: string): boolean {
  return isOpaque(run) && (run.match(/[a-z][A-Z]|\d[a-zA-Z]/g)?.length ?? 0) > run.length / 8;
}
