import { isSecretAutocomplete, isSecretName, looksLikeCredential, redactText, redactUrl } from '@sitebridge/policy';
import { isChecked, isField, valueOf } from './fields';
import { memo } from './memo';
import { queryAll, type Control, type Survey } from './parts';
import { isEditor } from './roles';

const KNOWN_KEPT = 200;
const KNOWN_CHARS = 4_000;

export const namesSecret = memo(isSecretName);

/** A settings page may show the secret that is in use as its field's placeholder. */
export function hintsAtSecret({ secret }: Control, hint: string): boolean {
  return secret && hint.split(' ').some(looksLikeCredential);
}

/** Knows which of a document's fields are secret, and keeps their values out of all other text. */
export class Secrets {
  /** Once secret, always secret: "show password" turns a password field into a text field. */
  readonly #fields = new WeakSet<Element>();
  /** Apart, so that a page's many hidden tokens cannot push a password out. */
  readonly #values = { shown: new Set<string>(), hidden: new Set<string>() };
  #isSorted = true;
  /** Longest first, so that a value typed in stages is not withheld by its beginning alone. */
  #known: string[] = [];
  #controls: Control[] = [];
  #unlisted: Element[] = [];
  #edition = 0;
  #redact = memo(redactText);

  /** Counts the changes to what is known, after each of which all text must be redacted anew. */
  get edition(): number {
    this.#sort();
    return this.#edition;
  }

  /** The values seen in secret fields, longest first. */
  get known(): readonly string[] {
    this.#sort();
    return this.#known;
  }

  mark(field: Element): void {
    this.#fields.add(field);
  }

  /** `label` is the field's name as a person reads it. */
  holdsSecret(element: Element, label: string): boolean {
    if (!this.#fields.has(element) && !looksSecret(element, label)) return false;
    this.#fields.add(element);
    if (!(element instanceof HTMLSelectElement))
      this.#remember(valueOf(element), element.matches('[type=hidden]') ? 'hidden' : 'shown');
    return true;
  }

  /** Looks at every field, hidden ones too, since a page may repeat their values anywhere. */
  learn(survey: Survey): void {
    this.#controls = survey.controls.filter(
      ({ role, isPrivate, element }) => role !== 'link' || isPrivate || isEditor(element),
    );
    this.#unlisted = queryAll(survey, 'input[type=hidden],input[type=password]');
    this.learnValues();
    for (const marked of queryAll(survey, '[data-private]')) this.#rememberText(marked);
  }

  /** Of the fields that were last looked at. A script can put a value into one with no sign at all. */
  learnValues(): void {
    for (const control of this.#controls) {
      // Which of a private set is chosen is the secret.
      if (isChecked(control.element) !== undefined) control.secret = control.isPrivate;
      if (valueOf(control.element) === undefined) continue;
      if (control.isPrivate || control.element.querySelector('[data-private]')) this.mark(control.element);
      control.secret = this.holdsSecret(control.element, control.name);
    }
    for (const field of this.#unlisted) this.holdsSecret(field, '');
  }

  forgetFields(): void {
    [this.#controls, this.#unlisted] = [[], []];
  }

  text(text: string): string {
    this.#sort();
    return this.#redact(text);
  }

  url(address: string): string {
    this.#sort();
    return redactUrl(address, this.#known);
  }

  #rememberText(marked: Element): void {
    this.#remember(marked.textContent.trim());
    const walker = document.createTreeWalker(marked, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      // A private box holds ordinary words too, such as "Delete", which are no secret elsewhere.
      const text = walker.currentNode.textContent?.trim() ?? '';
      if (looksLikeCredential(text)) this.#remember(text);
    }
  }

  #remember(value: string | undefined, where: 'shown' | 'hidden' = 'shown'): void {
    const values = this.#values[where];
    if (!value || value.length > KNOWN_CHARS || values.has(value)) return;
    values.add(value);
    for (const oldest of values) if (values.size <= KNOWN_KEPT || !values.delete(oldest)) break;
    this.#isSorted = false;
  }

  #sort(): void {
    if (this.#isSorted) return;
    this.#isSorted = true;
    const known = [...this.#values.shown, ...this.#values.hidden].sort().sort((a, b) => b.length - a.length);
    if (known.length === this.#known.length && known.every((value, index) => value === this.#known[index])) return;
    this.#known = known;
    this.#redact = memo((text) => redactText(text, known));
    this.#edition++;
  }
}

/** One of a row of one-character boxes, or a short number called nothing but "code". */
function isCodeBox(input: HTMLInputElement, names: readonly string[]): boolean {
  if (input.maxLength === 1)
    return (input.parentElement?.parentElement?.querySelectorAll('input[maxlength="1"]').length ?? 0) >= 4;
  return (
    /^code\W*$/i.test(names.find(Boolean) ?? '') && (input.inputMode === 'numeric' || /^\d{4,8}$/.test(input.value))
  );
}

export function looksSecret(element: Element, label: string): boolean {
  if (isSecretAutocomplete(element.getAttribute('autocomplete') ?? '')) return true;
  if (isField(element) && element.type === 'password') return true;
  const names = [label, element.id, element.getAttribute('name') ?? ''];
  if (element instanceof HTMLSelectElement) return names.some((name) => /exp/i.test(name) && namesSecret(name));
  if (element instanceof HTMLInputElement && isCodeBox(element, names)) return true;
  const masked = getComputedStyle(element).getPropertyValue('-webkit-text-security');
  return (
    (masked !== 'none' && masked !== '') || [...names, element.getAttribute('placeholder') ?? ''].some(namesSecret)
  );
}
