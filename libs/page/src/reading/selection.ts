import { WITHHELD } from '@sitebridge/policy';
import { refuse, type Refusal } from '@sitebridge/protocol';
import type { Control, Part, Run } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import type { Surveyor } from '../survey/surveyor';

const JOINT_CHARS = 8;

function selectedIn({ element }: Control, secrets: Secrets): string {
  const typed = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  const whole = typed ? element.value : element.textContent;
  const selected = typed ? whole.slice(element.selectionStart ?? 0, element.selectionEnd ?? 0) : String(getSelection());
  const safe = secrets.text(whole);
  // A piece of a secret would not be recognised on its own.
  return safe === whole || !selected ? selected : safe;
}

function pieceOf(part: Run | Control, range: Range): string {
  const whole = part.kind === 'run' ? part.text : part.shown || part.name;
  // Half of a selected secret would not be recognised on its own.
  if (part.redacted || whole.includes(WITHHELD)) return whole;
  const isWhollyIn = (node: Text): boolean => range.isPointInRange(node, 0) && range.isPointInRange(node, node.length);
  if (part.nodes.every(isWhollyIn)) return whole;
  const slices = part.nodes
    .filter((node) => range.intersectsNode(node))
    .map((node) =>
      node.data.slice(
        range.startContainer === node ? range.startOffset : 0,
        range.endContainer === node ? range.endOffset : undefined,
      ),
    )
    .map((slice) => slice.replace(/\s+/g, ' '));
  // White space between two nodes is in neither of them.
  return slices.reduce(
    (text, slice) =>
      `${text}${whole.includes(text.slice(-JOINT_CHARS) + slice.slice(0, JOINT_CHARS)) ? '' : ' '}${slice}`,
    '',
  );
}

function selectedAmong(parts: readonly Part[], range: Range): string {
  const isTouched = (part: Part): boolean => 'nodes' in part && part.nodes.some((node) => range.intersectsNode(node));
  const textOf = (part: Part): string => {
    if (part.kind !== 'run' && part.kind !== 'control') return '\n';
    if (isTouched(part)) return pieceOf(part, range);
    // Private text and a picture's description have no nodes.
    return part.kind === 'run' && !part.nodes.length ? part.text : '';
  };
  const text = parts
    .slice(parts.findIndex(isTouched), parts.findLastIndex(isTouched) + 1)
    .map(textOf)
    .join(' ')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))
    .trim();
  const isPrivate = [...document.querySelectorAll('[data-private]')].some((marked) => range.intersectsNode(marked));
  return isPrivate && !text.includes(WITHHELD) ? `${text} ${WITHHELD}`.trim() : text;
}

/** What the person has selected, on the page or in a field. */
export function selectedText(surveyor: Surveyor): string | Refusal {
  const { controls, parts } = surveyor.survey();
  const hasFocus = ({ element }: Control): boolean =>
    element.contains((element.getRootNode() as Document | ShadowRoot).activeElement);
  const field = controls.find((control) => control.role === 'textbox' && hasFocus(control));
  if (field?.secret) return refuse('sensitive_field', 'The cursor is in a secret field, which is never read.');
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  return (
    (field && selectedIn(field, surveyor.secrets)) || (range && !range.collapsed ? selectedAmong(parts, range) : '')
  );
}
