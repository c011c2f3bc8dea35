import { clip, WITHHELD } from '@sitebridge/policy';
import { ACTION_STATES, ERROR_CODES } from '@sitebridge/protocol';
import { frameIndex, isFrame, type FrameLines } from '../frames';
import { isDisabled, optionLabel, shownChecked, valueOf } from '../survey/fields';
import { memo } from '../survey/memo';
import { tidy } from '../survey/names';
import type { Control, Mark, Part, Run } from '../survey/parts';
import { hintsAtSecret, type Secrets } from '../survey/secrets';

const VALUE_CHARS = 1_000;
const HINT_CHARS = 80;
const OPTIONS_LISTED = 12;
const PLAIN_TYPES = new Set(['text', 'search', 'email', 'url', 'tel', 'password']);
const ARIA_STATES = ['expanded', 'selected', 'pressed', 'invalid'];

const REF_LIKE = /\be(?=\d+\b)/g;
/** Page text that starts as one of SiteBridge's own lines does. */
const LINE_LIKE = new RegExp(
  `^(?=[#|]|\\((?:dialog|frame|end|partial|top)|page(?: "|$)|changes$|gone: |(?:${ACTION_STATES.join('|')}) \\S+$|(?:${ERROR_CODES.join('|')}):)`,
  'gm',
);

export interface OutlineOptions {
  readonly secrets: Secrets;
  readonly frames?: FrameLines;
  /** Text alone: no roles, refs or states. */
  readonly plain?: boolean;
  /** Values and options are given in full. */
  readonly whole?: boolean;
  /** Told of each field whose value was cut. */
  readonly onCut?: (field: Element) => void;
}

/** A backslash marks what the page wrote, where it could be taken for a ref. */
export const disarm = memo((text) => text.replace(REF_LIKE, '\\e'));
const disarmLine = memo((text) => text.replace(LINE_LIKE, '\\'));

export function quote(text: string): string {
  return disarm(JSON.stringify(text));
}

/** `button "Save"`, as cards and messages name a control. */
export function describe({ role, name }: Pick<Control, 'role' | 'name'>): string {
  return name ? `${role} ${quote(name)}` : role;
}

/** A field's value as anyone outside the page may see it. */
export function safeValue({ element, secret }: Control, secrets: Secrets): string | undefined {
  const value = valueOf(element);
  if (value === undefined) return secret ? '(secret)' : undefined;
  return secret ? `(secret, ${value ? 'filled' : 'empty'})` : secrets.text(value);
}

/** What an empty field shows, unless it was named by that. */
function hintText(control: Control, { secrets, whole }: OutlineOptions): string {
  const { element, role, name, isPrivate, nodes } = control;
  const hint = role === 'textbox' || role === 'combobox' ? element.getAttribute('placeholder') : null;
  const text = hint && !isPrivate && secrets.text(tidy(hint));
  if (!text || (text === name && !nodes.length)) return '';
  return ` (hint ${quote(hintsAtSecret(control, text) ? WITHHELD : whole ? text : clip(text, HINT_CHARS))})`;
}

function valueText(control: Control, options: OutlineOptions): string {
  const { secrets, whole, onCut } = options;
  const value = safeValue(control, secrets) ?? control.shown;
  if (control.secret) return ` ${value}${valueOf(control.element) ? '' : hintText(control, options)}`;
  if (!value) return hintText(control, options);
  if (whole || value.length <= VALUE_CHARS) return ` = ${JSON.stringify(value)}`;
  onCut?.(control.element);
  const start = value.slice(0, VALUE_CHARS).replace(/[\ud800-\udbff]$/, '');
  return ` = ${JSON.stringify(start)} (cut from ${value.length} characters; give target to read it all)`;
}

function optionsText(select: HTMLSelectElement, { secrets, whole }: OutlineOptions): string {
  const others = [...select.options].filter((option) => !option.selected && !option.disabled && !option.hidden);
  const listed = (whole ? others : others.slice(0, OPTIONS_LISTED)).map((option) =>
    quote(secrets.text(optionLabel(option))),
  );
  const more = others.length > listed.length ? `, ${others.length - listed.length} more` : '';
  return listed.length ? ` (or ${listed.join(', ')}${more})` : '';
}

function statesText(control: Control): string {
  const { element, role, onHover } = control;
  let states = shownChecked(control) ? ' checked' : onHover ? ' (on hover)' : '';
  if (element instanceof HTMLInputElement && role === 'textbox' && !PLAIN_TYPES.has(element.type))
    states += ` ${element.type}`;
  if (element.localName === 'summary' && element.parentElement?.hasAttribute('open')) states += ' expanded';
  for (const state of ARIA_STATES) if (element.getAttribute(`aria-${state}`) === 'true') states += ` ${state}`;
  if (isDisabled(element)) states += ' disabled';
  else if (role === 'textbox' && element.hasAttribute('readonly')) states += ' readonly';
  return states;
}

export function controlText(control: Control, options: OutlineOptions): string {
  const { element, role, name, ref } = control;
  if (options.plain) return disarm(name) + valueText(control, options);
  if (role === 'link')
    return `[${disarm(name.replace(/[[\]]/g, '\\$&'))}] e${ref}${control.shown && valueText(control, options)}`;
  const choices = element instanceof HTMLSelectElement && !control.secret ? optionsText(element, options) : '';
  return `${describe(control)} e${ref}${statesText(control)}${valueText(control, options)}${choices}`;
}

function runText({ text, inCell, preformatted }: Run, startsLine: boolean): string {
  const safe = disarm(inCell ? text.replaceAll('|', '\\|') : text);
  return startsLine || preformatted ? disarmLine(safe) : safe;
}

/** The lines of the frame that a mark stands for, if it is one that may be read. */
export function framed({ element }: Mark, frames: FrameLines | undefined): string[] | undefined {
  const lines = element && isFrame(element) ? frames?.[frameIndex(window, element.contentWindow)] : undefined;
  return lines && ['(frame)', ...lines, '(end of frame)'];
}

export function outlineLines(parts: readonly Part[], options: OutlineOptions): string[] {
  const lines: string[] = [];
  let line = '';
  // Looking into a line as it grows would copy it each time.
  let hasText = false;
  const isBareHeading = (): boolean => !hasText && /^#+$/.test(line);
  // A heading's mark waits for its text, which may stand in a box of its own.
  const endLine = (): void => {
    if (isBareHeading()) return;
    if (hasText || (line && !/^[| ]+$/.test(line))) lines.push(line);
    line = '';
    hasText = false;
  };
  for (const part of parts) {
    const frame = part.kind === 'mark' && framed(part, options.frames);
    if (part.kind === 'break' || frame) endLine();
    if (frame) for (const inner of frame) lines.push(inner);
    else if (part.kind !== 'break' && part.kind !== 'tag') {
      if (part.kind === 'mark' && isBareHeading()) line = '';
      const text =
        part.kind === 'control' ? controlText(part, options) : part.kind === 'run' ? runText(part, !line) : part.text;
      if (text) line += line && !/^[.,;:)]/.test(text) ? ` ${text}` : text;
      hasText ||= text !== '' && part.kind !== 'mark';
    }
  }
  endLine();
  return lines;
}
