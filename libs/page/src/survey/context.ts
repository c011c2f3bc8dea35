import { memo } from './memo';
import type { Control, Part, Scope, Survey } from './parts';

const CONTEXT_CHARS = 400;
const ROW_ROLES = new Set(['row', 'listitem']);
/** Their own name or address says what they act on. */
const SELF_EVIDENT = new Set(['link', 'textbox', 'combobox', 'listbox', 'slider', 'tab', 'option']);

/** The text of some parts. Links count, since a row's subject is often one; buttons and values do not. */
export function textOf(parts: readonly Part[], start: number, end: number): string {
  let text = '';
  for (let index = start; index < end && text.length <= CONTEXT_CHARS; index++) {
    const part = parts[index];
    const piece = part?.kind === 'run' ? part.text : part?.kind === 'control' && part.role === 'link' ? part.name : '';
    if (piece.trim()) text += `${text && ' '}${piece.trim()}`;
  }
  return text;
}

export function scopeText(parts: readonly Part[], scope: Scope): string {
  return (scope.text ??= textOf(parts, scope.start, scope.end));
}

const TICKING =
  /\b(?:\d+|an?) ?(?:s|m|h|secs?|mins?|(?:second|minute|hour)s?) ago|\b(?:just )?now\b|\b\d+ (?:characters?|chars|words?)(?: left| remaining)?/gi;

/** A context without the parts that change by themselves. Other digits stay: "Invoice 7" is not "Invoice 8". */
export const steady = memo((context) => context.replace(TICKING, '').trim());

export function identityOf({ role, name, element }: Control): string {
  return `${role}\n${name}\n${role === 'link' ? element.getAttribute('href') : ''}`;
}

/** The largest small box around a control that holds none of its twins: its row, whatever the markup. */
function rowBetween(parts: readonly Part[], control: Control, before: number, after: number): string {
  let row = '';
  for (let scope: Scope | undefined = control.scope; scope?.parent; scope = scope.parent) {
    if (scope.start <= before || scope.end > after) break;
    const text = scopeText(parts, scope);
    if (row && text.length > CONTEXT_CHARS) break;
    row = text;
    if (row && ROW_ROLES.has(scope.role ?? '')) break;
  }
  // Rows without an element of their own, as in a CSS grid.
  return row || textOf(parts, Math.max(before + 1, control.index - 6), control.index);
}

function markedRow(parts: readonly Part[], control: Control): string {
  for (let scope: Scope | undefined = control.scope; scope; scope = scope.parent) {
    if (ROW_ROLES.has(scope.role ?? '')) return scopeText(parts, scope);
  }
  return '';
}

/** Weak: the few words that come before a lone button in its box. */
export function leadIn(parts: readonly Part[], control: Control): string {
  if (SELF_EVIDENT.has(control.role) || (control.name && control.role !== 'button' && control.role !== 'clickable'))
    return '';
  for (let scope: Scope | undefined = control.scope; scope?.parent?.parent; scope = scope.parent) {
    const text = textOf(parts, scope.start, control.index);
    // A bare number is a counter, and text among fields is their hints and errors.
    if (text)
      return text.length > CONTEXT_CHARS / 4 ||
        !/\p{L}/u.test(steady(text)) ||
        parts.slice(scope.start, control.index).some((part) => part.kind === 'control' && part.role === 'textbox')
        ? ''
        : text;
  }
  return '';
}

/** Gives each control the text that says which thing it acts on. */
export function placeControls({ controls, parts }: Survey): void {
  for (const twins of Map.groupBy(controls, identityOf).values()) {
    twins.forEach((control, position) => {
      // Links to one address do the same thing, wherever they stand.
      if (control.role === 'link' && !/^(?:#?$|#!$|javascript:)/.test(control.element.getAttribute('href') ?? ''))
        return;
      const row =
        twins.length > 1
          ? rowBetween(parts, control, twins[position - 1]?.index ?? -1, twins[position + 1]?.index ?? Infinity)
          : markedRow(parts, control);
      control.inRow = row !== '';
      control.context = row || leadIn(parts, control);
    });
  }
}
