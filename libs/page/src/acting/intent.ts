import { parseKeystroke } from '@sitebridge/policy';
import { isRefusal, refuse, type FileContent, type Refusal } from '@sitebridge/protocol';
import { describe } from '../reading/outline';
import { isChecked, optionLabel } from '../survey/fields';
import type { Control } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import { checkFill, checkReplace, checkTyping } from './fill-checks';
import { fill, replace } from './fill';
import { findOptions, select } from './select';
import type { TargetStep } from './subject';
import { fileInputFor, upload } from './upload';

/** What a step means for its control, once it is known to make sense there. */
export interface Intent {
  /** The value that a card shows as replaced, where that is not the whole of the old one. */
  readonly from?: string;
  readonly to?: string;
  /** The control is as the step wants it already. */
  readonly satisfied?: boolean;
  /** For a file field: the types that it takes. */
  readonly accept?: string;
  /** For steps that need neither pointer nor keyboard. */
  readonly apply?: (file?: FileContent) => void;
}

function selecting(control: Control, value: string, secrets: Secrets): Intent | Refusal {
  const { element, role } = control;
  if (control.secret)
    return refuse('sensitive_field', `${describe(control)} holds a secret. Ask the person to choose.`);
  if (!(element instanceof HTMLSelectElement)) {
    const opensList =
      ['combobox', 'button', 'clickable', 'text', 'textbox'].includes(role) &&
      !element.matches('form [type=submit],form button:not([type])');
    return opensList ? { to: value } : refuse('wrong_target', `${describe(control)} is not a dropdown. Use click.`);
  }
  const options = findOptions(control, element, value, secrets);
  return isRefusal(options)
    ? options
    : { to: secrets.text(options.map(optionLabel).join('\n')), apply: () => select(element, options) };
}

function checking(control: Control, wanted: boolean): Intent | Refusal {
  if (control.secret) return refuse('sensitive_field', `${describe(control)} is private. Ask the person to choose.`);
  const checked = isChecked(control.element);
  if (checked === undefined) return refuse('wrong_target', `${describe(control)} cannot be checked. Use click.`);
  if (control.role === 'radio' && checked && !wanted)
    return refuse('wrong_target', 'A radio button is cleared by checking another.');
  return { to: wanted ? 'checked' : 'not checked', satisfied: checked === wanted };
}

export function intentOf(step: TargetStep, control: Control, secrets: Secrets, wasCut: boolean): Intent | Refusal {
  const element = control.element as HTMLElement;
  switch (step.do) {
    case 'fill':
      if (element instanceof HTMLSelectElement) return selecting(control, step.value, secrets);
      return (
        checkFill(control, step.value, wasCut, secrets) ?? { to: step.value, apply: () => fill(element, step.value) }
      );
    case 'replace':
      return (
        checkReplace(control, step.find, step.value, secrets) ?? {
          from: step.find,
          to: step.value,
          apply: () => replace(element, step.find, step.value),
        }
      );
    case 'type':
      return checkTyping(control, step.value) ?? { from: '', to: step.value };
    case 'press': {
      const stroke = parseKeystroke(step.value);
      if (isRefusal(stroke)) return stroke;
      const types = control.secret && !['Enter', 'Tab', 'Escape'].includes(stroke.key);
      return types ? refuse('sensitive_field', `${describe(control)} holds a secret. Hand over to the person.`) : {};
    }
    case 'select':
      return selecting(control, step.value, secrets);
    case 'check':
      return checking(control, step.value !== 'false');
    case 'upload': {
      const input = fileInputFor(control);
      return isRefusal(input) ? input : { accept: input.accept, apply: (file) => file && upload(input, file) };
    }
    case 'scroll_into_view':
      return {
        apply: () => control.surface.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' }),
      };
    default:
      return {};
  }
}
