// Finds a tool's form and button on a page.
import { words } from '@sitebridge/policy';
import { refuse, type FormLocator, type ServedButton, type ServedForm } from '@sitebridge/protocol';
import { matchAddress, methodOf, textOf, type Args } from '@sitebridge/site-tools';
import type { Failure } from '../answers';

export interface Located {
  readonly form: ServedForm;
  readonly action: string;
  /** The places of the form and of its button. */
  readonly at: { readonly form: number; readonly button: number };
}

function isButton(button: ServedButton, wanted: FormLocator['button']): boolean {
  if (!wanted) return true;
  if (wanted.name === undefined) return !button.name && words(button.label) === words(wanted.label);
  return button.name === wanted.name && (wanted.value ?? button.value) === button.value;
}

export function locate(forms: readonly ServedForm[], locator: FormLocator, args: Args): Located | Failure {
  // A page may hold the same form for other records.
  const leadsThere = (action: string): boolean => {
    const parts = matchAddress(locator.action, action);
    return !!parts && Object.entries(parts).every(([name, part]) => !(name in args) || textOf(args[name]) === part);
  };
  const found = forms.flatMap((form, index): Located | [] => {
    const button = form.buttons.findIndex(
      (one) => leadsThere(one.action) && methodOf(form, one) === locator.method && isButton(one, locator.button),
    );
    const action = form.buttons[button]?.action ?? (locator.button || form.buttons.length ? '' : form.action);
    return leadsThere(action) && methodOf(form, form.buttons[button]) === locator.method
      ? { form, action, at: { form: index, button } }
      : [];
  });
  const [only, rival] = found.length > 1 ? found.filter(({ form }) => form.place === 'main') : found;
  if (only && !rival) return only;
  if (found.length)
    return refuse('ambiguous_target', 'The page has several forms that fit the tool. Use the page itself.');
  const others = forms.flatMap(({ buttons }) => buttons.filter(({ action }) => leadsThere(action)));
  if (!others.length)
    return refuse('target_not_found', 'The page has no such form. Check the id; or the tool may be out of date.');
  return {
    ...refuse('target_not_found', "The form has other buttons now, but not the tool's. It may have been done already."),
    said: others.flatMap(({ label }) => label || []).join(', '),
  };
}
