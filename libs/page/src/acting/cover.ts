import { clip } from '@sitebridge/policy';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { describe } from '../reading/outline';
import { scopeText } from '../survey/context';
import type { Control, Survey } from '../survey/parts';

/** Names what lies over a control: the whole banner or dialog, not the piece of it that was hit. */
export function covered(control: Control, hit: Element, { controls, parts, scopes }: Survey): Refusal {
  if (innerWidth === 0)
    return refuse(
      'page_unresponsive',
      'Chrome unloaded the tab, and it has no size until it is shown. Ask the person to bring it to the front.',
    );
  const cover = scopes.find(({ element }) => element.contains(hit) && !element.contains(control.element));
  const dialog = scopes.findLast(
    ({ role, element }) => role === 'dialog' && element.checkVisibility() && !element.contains(control.element),
  );
  // A dialog's backdrop has no text of its own.
  const named = cover && scopeText(parts, cover) ? cover : (dialog ?? cover);
  const text = named ? clip(scopeText(parts, named), 100) : '';
  const inside = named ? controls.filter(({ index }) => index >= named.start && index < named.end).slice(0, 4) : [];
  const ways = inside.map((other) => `${clip(describe(other), 60)} e${other.ref}`).join(', ');
  return refuse(
    'target_covered',
    `${describe(control)} is behind ${text ? JSON.stringify(text) : 'another element'}, so nothing was done. Close that first${ways && `: it has ${ways}`}.`,
  );
}
