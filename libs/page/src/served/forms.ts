// The forms of a page that post, and what the page says of one that was sent.
import type { ServedButton, ServedForm, ServedForms } from '@sitebridge/protocol';
import { controlsOf, fieldsOf, scriptedIn } from './fields';
import { DIALOGS, isHidden, isPrivate, mainOf, MENUS, shownIn, SURROUNDINGS, textIn, type ServedPage } from './markup';

export type Submitter = HTMLButtonElement | HTMLInputElement;

const ALERTS = [
  '.alert-danger,.alert-error,[class=alert],#alert,.notice-error,#error_explanation,#errorExplanation,.validation-summary-errors,.errornote',
  ':is(.flash,.message,.notification,.toast,[role=alert]):is(.error,.negative,.danger,.is-danger)',
  '.flash.alert,.flash-error,.flash-alert,.flash_error,.flash_alert,:is(.messagelist,.messages) > .error',
].join();
const FIELD_ERRORS = [
  '.errorlist,.error,.errors,.error-message,.field-error,.form-error,.field-validation-error,.inline-errors',
  '.is-invalid ~ .invalid-feedback,.has-error .help-block,.help.is-danger,form :is(.text-danger,[class*=text-red-])',
].join();
const BULK = 'table:has(thead input[type=checkbox]),select:is([name=action],[name$=_action]),input[name=select_across]';
/** More forms of one kind than this are those of a list's rows. */
const MAX_ALIKE = 15;
const MESSAGES_KEPT = 10;

export function postingForms({ root }: ServedPage): HTMLFormElement[] {
  return [...root.querySelectorAll<HTMLFormElement>('form[method=post i]')];
}

export function submittersOf(form: HTMLFormElement): Submitter[] {
  return controlsOf(form).filter(
    (control): control is Submitter =>
      (control as Submitter).type === 'submit' && !control.matches(':disabled,[formmethod]:not([formmethod=post i])'),
  );
}

function actionOf(page: ServedPage, form: HTMLFormElement, button?: Element): string {
  return page.resolve((button?.getAttribute('formaction') ?? form.getAttribute('action')) || page.url.href)?.href ?? '';
}

function buttonOf(page: ServedPage, form: HTMLFormElement, button: Submitter): ServedButton {
  const shown = button instanceof HTMLInputElement ? button.value || 'Submit' : textIn(button);
  const label = shown || (button.getAttribute('aria-label') ?? button.title);
  return { label, name: button.name, value: button.value, action: actionOf(page, form, button) };
}

/** A record's page may keep its own form folded away until "Edit" is pressed. */
function editsPage(page: ServedPage, form: HTMLFormElement): boolean {
  const isUpdate = form.querySelector('input[name=_method]:is([value=patch i],[value=put i])') !== null;
  return isUpdate && URL.parse(actionOf(page, form))?.pathname === page.url.pathname;
}

function placeOf(page: ServedPage, form: HTMLFormElement): ServedForm['place'] {
  if (form.closest(DIALOGS)) return form.getAttribute('action') ? 'dialog' : 'script';
  const isAway = isHidden(form) && !editsPage(page, form);
  if (form.closest(`${SURROUNDINGS},${MENUS}`) || isAway || isPrivate(form)) return 'chrome';
  const ticksRows = form.querySelector(BULK);
  return ticksRows || form.closest('table:has(> thead) > tbody') ? 'list' : 'main';
}

function formOf(page: ServedPage, form: HTMLFormElement, isOneOfMany: boolean): ServedForm {
  const place = isOneOfMany ? 'list' : placeOf(page, form);
  // Chrome searches the whole page for each field's label, and a list may have thousands.
  const fields = place === 'list' ? [] : fieldsOf(form).map(({ field }) => field);
  const has = (selector: string): boolean => controlsOf(form).some((control) => control.matches(selector));
  const open = fields.filter(({ barred, kind }) => !barred && kind !== 'boolean');
  // A profile may have a password field that is left empty to keep the password.
  const needsPassword = has('[type=password][required]') || (has('[type=password]') && open.length < 3);
  const needsFile = has('[type=file][required]') || (has('[type=file]') && !open.some(({ kind }) => kind === 'text'));
  return {
    action: actionOf(page, form),
    method: form.querySelector<HTMLInputElement>('input[name=_method i]')?.value.toLowerCase() ?? 'post',
    place,
    needs: needsPassword ? 'password' : needsFile ? 'file' : undefined,
    fields,
    scripted: scriptedIn(form),
    buttons: submittersOf(form).map((button) => buttonOf(page, form, button)),
  };
}

function messagesIn({ root }: ServedPage, selector: string): string[] {
  const messages = shownIn(root, selector)
    .filter(
      (message) =>
        !message.closest(`${DIALOGS},pre,code,label,a,button`) &&
        !message.matches(':has(input,select,textarea),input,select,textarea'),
    )
    .map((message) => textIn(message, 'button'));
  return [...new Set(messages)].filter((text) => /\p{L}/u.test(text)).slice(0, MESSAGES_KEPT);
}

function kindOf(form: HTMLFormElement): string {
  return [form.getAttribute('action')?.replace(/\d+/g, ''), form.getAttribute('class')].join();
}

export function formsIn(page: ServedPage): ServedForms {
  const forms = postingForms(page);
  const alike = Map.groupBy(forms, kindOf);
  // Rows that can be ticked stand inside a form, and are content all the same.
  const without = `form:not(:has(table)),input,select,textarea,${SURROUNDINGS.replace('aside,', '')},${MENUS},${DIALOGS}`;
  return {
    title: page.root.querySelector('title')?.textContent.replace(/\s+/g, ' ').trim() ?? '',
    forms: forms.map((form) => formOf(page, form, (alike.get(kindOf(form))?.length ?? 0) > MAX_ALIKE)),
    alerts: messagesIn(page, ALERTS),
    fieldErrors: messagesIn(page, FIELD_ERRORS),
    text: textIn(mainOf(page), without),
  };
}
