import { EFFECTS, type Effect, type Mode } from '@sitebridge/protocol';
import type { Keystroke } from './keys';
import { isOrdinaryLink, type LinkFacts } from './links';
import { words } from './secret-names';

/** What the page script saw of a control. */
export interface TargetFacts {
  readonly role: string;
  /** Its name and whatever else it shows. */
  readonly text: string;
  readonly link?: LinkFacts;
  /** Where pressing it sends a form. */
  readonly submitsTo?: string;
  /** It says that it opens a menu, a list or a section. */
  readonly opens: boolean;
  /** The heading or dialog above it, and the choices made in the form that it sends. */
  readonly surroundings: string;
}

const PAYING =
  'pay|pay now|buy|purchase|check ?out|(?:place|confirm|submit) (?:\\w+ )?order|payment|transfer|withdraw|donate|refund|subscribe|upgrade';
const DELETING =
  'delete|remove|destroy|erase|wipe|purge|discard|terminate|deactivate|(?:close|cancel) (?:\\w+ )?(?:account|subscription|order)';
const ACCESS =
  'grant|revoke|authori[sz]e|invite|share|permissions?|make (?:\\w+ )?(?:admin|owner|public)|(?:change|reset) password|ownership';
const RISKY = new RegExp(`(?:^| )(?:${PAYING}|${DELETING}|${ACCESS})(?: |$)`);

const DRAFTING_ROLES = new Set(['textbox', 'checkbox', 'radio', 'combobox', 'listbox', 'option', 'slider', 'tab']);

export function highest(effects: readonly Effect[]): Effect {
  return effects.reduce((a, b) => (EFFECTS.indexOf(b) > EFFECTS.indexOf(a) ? b : a), 'read');
}

/** The effect of a commit, from the words around it. A guess can only raise an effect. */
export function commitEffect(...texts: readonly string[]): 'commit' | 'risky' {
  return texts.some((text) => RISKY.test(words(text))) ? 'risky' : 'commit';
}

function pathOf(address: string | undefined): string {
  const url = URL.parse(address ?? '');
  return url ? url.pathname + url.search : '';
}

/** What is not recognised as following a link or as drafting is a commit. */
export function clickEffect(facts: TargetFacts, origins: readonly string[]): Effect {
  const { role, text, link, submitsTo, opens, surroundings } = facts;
  if (link && !opens && isOrdinaryLink(link, origins)) return 'move';
  const leaves = submitsTo !== undefined || (link !== undefined && !/#[^/]*$|^javascript:/.test(link.href));
  if (!leaves && (DRAFTING_ROLES.has(role) || (opens && commitEffect(text) === 'commit'))) return 'edit';
  return commitEffect(text, surroundings, pathOf(submitsTo ?? link?.href));
}

/** Keys that only move about or edit text. Outside a text field a letter may be a shortcut, such as "archive". */
const MOVING_KEYS = /^(?:Escape|Tab|Arrow\w+|Home|End|Page(?:Up|Down))$/;

/** `facts` are those of the control that has the focus, if any does. */
export function keyEffect({ key, modifiers }: Keystroke, facts: TargetFacts | undefined): Effect {
  const isShortcut = modifiers.some((modifier) => modifier !== 'Shift');
  const inText = facts?.role === 'textbox' || facts?.role === 'combobox';
  if (inText && !isShortcut && (key.length === 1 || key === 'Backspace' || key === 'Delete')) return 'edit';
  if ((!isShortcut && MOVING_KEYS.test(key)) || (inText && /^[az]$/.test(key) && !modifiers.includes('Alt')))
    return 'edit';
  if (!inText && (key === 'Delete' || key === 'Backspace')) return 'risky';
  return commitEffect(facts?.text ?? '', facts?.surroundings ?? '', pathOf(facts?.submitsTo ?? facts?.link?.href));
}

/** `granted`: it needs no card only because of a grant or Autopilot. */
export type Verdict = 'free' | 'granted' | 'card' | 'refused';

const VERDICTS: Readonly<Record<Mode, Readonly<Record<Effect, Verdict>>>> = {
  read_only: { read: 'free', move: 'free', edit: 'refused', commit: 'refused', risky: 'refused' },
  strict: { read: 'free', move: 'card', edit: 'card', commit: 'card', risky: 'card' },
  ask: { read: 'free', move: 'free', edit: 'card', commit: 'card', risky: 'card' },
  autopilot: { read: 'free', move: 'free', edit: 'granted', commit: 'granted', risky: 'card' },
};

export function verdict(mode: Mode, effect: Effect, editsGranted = false): Verdict {
  return mode === 'ask' && effect === 'edit' && editsGranted ? 'granted' : VERDICTS[mode][effect];
}
