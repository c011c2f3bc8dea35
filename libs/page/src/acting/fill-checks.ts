import { holdsSecret, WITHHELD } from '@sitebridge/policy';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { describe, safeValue } from '../reading/outline';
import { valueOf } from '../survey/fields';
import { isCodeEditor } from '../survey/page-knowledge';
import type { Control } from '../survey/parts';
import { isEditor } from '../survey/roles';
import type { Secrets } from '../survey/secrets';
import { FORMATS, isTypedInto } from './fill';

/** Tries the value on a copy of the field, so that a bad one is refused before anything changes. */
function objection(field: HTMLInputElement | HTMLTextAreaElement, value: string): string | undefined {
  if (field.maxLength >= 0 && value.length > field.maxLength) return `It takes ${field.maxLength} characters at most.`;
  if (field instanceof HTMLTextAreaElement) return undefined;
  if (/[\r\n]/.test(value)) return 'It takes a single line.';
  const copy = field.cloneNode() as HTMLInputElement;
  copy.required = false;
  copy.value = value;
  if (field.type === 'range' && Number(copy.value) !== Number(value))
    return `The nearest value that it takes is ${copy.value}.`;
  const dropped =
    field.type === 'color' ? copy.value !== value.toLowerCase() : value.trim() !== '' && copy.value === '';
  if (dropped) return `It takes a ${field.type}, such as ${FORMATS[field.type] ?? '12.5'}.`;
  return copy.validationMessage || undefined;
}

/** Whether text may go into a control at all. */
function checkWriting(control: Control, value: string): Refusal | undefined {
  const { element, role } = control;
  const what = describe(control);
  if (control.secret)
    return refuse('sensitive_field', `${what} holds a secret. Hand over to the person to fill it in.`);
  if (!(
    isEditor(element) ||
    isCodeEditor(element) ||
    (isTypedInto(element) && role !== 'file' && valueOf(element) !== undefined)
  )) {
    return refuse(
      'wrong_target',
      `${what} does not take text. Use ${element instanceof HTMLSelectElement ? 'select_option' : 'click'}.`,
    );
  }
  if (element.hasAttribute('readonly'))
    return refuse('target_disabled', `${what} is read-only. Look for a control that edits it.`);
  const isSecret = holdsSecret(value) || value.includes(WITHHELD);
  return isSecret
    ? refuse(
        'sensitive_field',
        'The value looks like a card number, key or token, or has a part withheld. Ask the person to type it.',
      )
    : undefined;
}

function checkValue(control: Control, value: string): Refusal | undefined {
  const reason = isTypedInto(control.element) ? objection(control.element, value) : undefined;
  return reason === undefined
    ? undefined
    : refuse('value_rejected', `${describe(control)} does not accept that value. ${reason}`);
}

export function checkFill(control: Control, value: string, wasCut: boolean, secrets: Secrets): Refusal | undefined {
  const refusal = checkWriting(control, value);
  if (refusal) return refusal;
  if (safeValue(control, secrets) !== valueOf(control.element)) {
    return refuse(
      'sensitive_field',
      `${describe(control)} was read with a part withheld, which filling would overwrite. Use a replace step.`,
    );
  }
  const next = `Use a replace step, or read it whole first, with read_page and target e${control.ref}.`;
  return wasCut ? refuse('too_large', `${describe(control)} was read cut short. ${next}`) : checkValue(control, value);
}

export function checkTyping(control: Control, value: string): Refusal | undefined {
  // A line break is the Enter key, which may send a form.
  return /[\r\n\t]/.test(value)
    ? refuse('invalid_input', 'type takes one line. Use press for Enter and Tab, or fill.')
    : checkWriting(control, value);
}

export function checkReplace(control: Control, phrase: string, value: string, secrets: Secrets): Refusal | undefined {
  const refusal = checkWriting(control, value + phrase);
  if (refusal) return refusal;
  // Counted in what the model may see first, so that the answer tells it nothing about what is withheld.
  const count = (safeValue(control, secrets) ?? '').split(phrase).length - 1;
  const pieces = (valueOf(control.element) ?? '').split(phrase);
  if (count === 0)
    return refuse(
      'value_rejected',
      `${describe(control)} does not hold that phrase. Read it, and copy the phrase exactly.`,
    );
  if (count > 1 || pieces.length !== 2)
    return refuse('ambiguous_target', `The phrase is in ${describe(control)} more than once. Give more of it.`);
  return checkValue(control, pieces.join(value));
}
