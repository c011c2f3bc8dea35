import { refuse, type Refusal } from '@sitebridge/protocol';
import type { Control, Part } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import type { Surveyor } from '../survey/surveyor';

function selectedIn({ element }: Control, secrets: Secrets): string {
  const typed = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  const whole = typed ? element.value : element.textContent;
  const selected = typed ? whole.slice(element.selectionStart ?? 0, element.selectionEnd ?? 0) : String(getSelection());
  const safe = secrets.text(whole);
  // A piece of a secret would not be recognised on its own.
  return safe === whole || !selected ? selected : safe;
}

function selectedAmong(parts: readonly Part[]): string {
  const pieces = parts.map((part) => ('selected' in part ? `${part.selected} ` : '\n'));
  return pieces
    .join('')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))
    .trim();
}

/** What the person has selected, on the page or in a field. */
export function selectedText(surveyor: Surveyor): string | Refusal {
  const selection = getSelection();
  const { controls, parts } = surveyor.survey({
    selection: selection?.rangeCount ? selection.getRangeAt(0) : undefined,
  });
  const hasFocus = ({ element }: Control): boolean =>
    element.contains((element.getRootNode() as Document | ShadowRoot).activeElement);
  const field = controls.find((control) => control.role === 'textbox' && hasFocus(control));
  if (field?.secret) return refuse('sensitive_field', 'The cursor is in a secret field, which is never read.');
  return (field && selectedIn(field, surveyor.secrets)) || selectedAmong(parts);
}
