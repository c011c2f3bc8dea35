import { clip } from '@sitebridge/policy';
import { describe } from '../reading/outline';
import { isField } from '../survey/fields';
import type { Surveyor } from '../survey/surveyor';

const FIELDS_LISTED = 10;

/** Chrome's reasons for holding a form back, which it shows in bubbles that are no part of the page. */
export function invalidNotes(reported: ReadonlySet<EventTarget | null>, surveyor: Surveyor): string[] {
  if (!reported.size) return [];
  return surveyor
    .glance()
    .controls.flatMap((control) => {
      const { element } = control;
      // Scripts check fields for their own ends too. Only an attempt to send, or an edit, makes one `:user-invalid`.
      if (!reported.has(element) || !isField(element) || !element.matches(':user-invalid')) return [];
      // Chrome's messages quote the value.
      const message = control.secret ? 'The value is not accepted.' : surveyor.secrets.text(element.validationMessage);
      return `Invalid: ${describe(control)} e${control.ref} ${JSON.stringify(clip(message, 200))}`;
    })
    .slice(0, FIELDS_LISTED);
}
