import { refuse, type Refusal } from '@sitebridge/protocol';

export const MODIFIERS = ['Alt', 'Control', 'Meta', 'Shift'] as const;
type Modifier = (typeof MODIFIERS)[number];

export interface Keystroke {
  readonly key: string;
  readonly code: string;
  readonly keyCode: number;
  readonly modifiers: readonly Modifier[];
}

const KEY_CODES: Readonly<Record<string, number>> = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Escape: 27, PageUp: 33, PageDown: 34, End: 35, Home: 36, Delete: 46 },
  ...{ ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const SPELLINGS = new Map<string, string>([
  ...[...Object.keys(KEY_CODES), ...MODIFIERS].map((name): [string, string] => [
    name.toLowerCase().replace('arrow', ''),
    name,
  ]),
  ...Object.entries({
    ctrl: 'Control',
    cmd: 'Meta',
    command: 'Meta',
    option: 'Alt',
    esc: 'Escape',
    return: 'Enter',
    del: 'Delete',
    space: ' ',
  }),
]);

/** The stroke that types one character, or presses a named key. */
export function keystroke(key: string, modifiers: readonly Modifier[] = []): Keystroke {
  const upper = key.toUpperCase();
  if (/^[A-Z\d ]$/.test(upper)) {
    return {
      key,
      code: key === ' ' ? 'Space' : `${/\d/.test(key) ? 'Digit' : 'Key'}${upper}`,
      keyCode: upper.charCodeAt(0),
      modifiers,
    };
  }
  const named = Object.hasOwn(KEY_CODES, key);
  return { key, code: named ? key : '', keyCode: named ? (KEY_CODES[key] ?? 0) : 0, modifiers };
}

/** Reads `Enter`, `ctrl+a` or `Shift+Tab`. */
export function parseKeystroke(typed: string): Keystroke | Refusal {
  const names = typed
    .split(/(?<=.)\+(?=.)/)
    .map((name) => SPELLINGS.get(name.trim().toLowerCase().replace('arrow', '')) ?? name);
  const key = names.pop() ?? '';
  const modifiers = MODIFIERS.filter((modifier) => names.includes(modifier));
  if (modifiers.length < names.length || ([...key].length !== 1 && !Object.hasOwn(KEY_CODES, key))) {
    return refuse(
      'invalid_input',
      `${JSON.stringify(typed)} is not a key. Give one such as Enter, ArrowDown, a or Control+a.`,
    );
  }
  const isShortcut = modifiers.includes('Control') || modifiers.includes('Meta');
  if ((isShortcut && /^[vcx]$/i.test(key)) || (key === 'Delete' && modifiers.includes('Shift'))) {
    return refuse('sensitive_field', "The clipboard is the person's, and may hold a secret. Use fill or type.");
  }
  return keystroke(isShortcut && key.length === 1 ? key.toLowerCase() : key, modifiers);
}

/** What a stroke types, if anything. */
export function typedBy({ key, modifiers }: Keystroke): string {
  if (modifiers.some((modifier) => modifier !== 'Shift')) return '';
  return key === 'Enter' ? '\r' : [...key].length === 1 ? key : '';
}
