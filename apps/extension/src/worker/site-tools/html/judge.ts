// What came of sending a form. Sites refuse one with a 200, and drop a value without a word.
import { clip, words } from '@sitebridge/policy';
import { isRefusal, refuse, type Incoming, type ServedForms, type SubmitStep } from '@sitebridge/protocol';
import { requestEffect, textOf, valueAt, type Args } from '@sitebridge/site-tools';
import { complaintIn, dataOf, isHtml, writeFailure, type Failure } from '../answers';
import type { RowResult } from '../intent';
import type { Visit } from '../visit';
import { hasValues, namesOf, type Edit } from './edits';
import { locate } from './locate';
import { getPage, pathOf } from './pages';

const REJECTED = refuse('value_rejected', 'The site did not accept the form.');
const NOT_SAVED = refuse('value_rejected', 'The site took the form, but the record still has its old values.');
const REDIRECT_KEYS = ['redirect', 'redirect_to', 'redirect_url', 'redirectUrl', 'location'];
const VALUE_CHARS = 80;

export interface Sent {
  readonly visit: Visit;
  readonly step: SubmitStep;
  readonly args: Args;
  readonly edits: readonly Edit[];
  /** The form's page, where it was, and where the form went. */
  readonly before: ServedForms;
  readonly url: string;
  readonly action: string;
}

type Seen = ServedForms & { readonly url: string };

async function see({ visit }: Sent, { text, url }: Incoming): Promise<Seen> {
  return { ...(await visit.page.call('servedForms', text, url)), url };
}

async function lookAt(sent: Sent, url: string): Promise<Seen | Failure> {
  const page = await getPage(sent.visit, url);
  return isRefusal(page) ? page : see(sent, page);
}

/** The page that the answer is or, for a form that a script sends, the one that it names. */
async function resultOf(sent: Sent, answer: Incoming, data: unknown): Promise<Seen | undefined> {
  if (isHtml(answer)) return see(sent, answer);
  const named = REDIRECT_KEYS.map((key) => valueAt(data, key)).find((value) => typeof value === 'string');
  const url = named === undefined ? undefined : URL.parse(textOf(named), sent.url)?.href.replace(/#.*/s, '');
  const page = url && requestEffect({ method: 'GET', url }) === 'read' ? await lookAt(sent, url) : undefined;
  return isRefusal(page) ? undefined : page;
}

/** The form's fields, if the result is the form again. */
function formAgain({ step, args, url, action }: Sent, page: Seen): Edit['field'][] | undefined {
  const located = [url, action].map(pathOf).includes(pathOf(page.url))
    ? locate(page.forms, step.form, args)
    : undefined;
  return located && !isRefusal(located) ? [...located.form.fields] : undefined;
}

function errorsIn(sent: Sent, page: Seen, isRefused: boolean): string {
  const errors = [...page.alerts, ...(isRefused || formAgain(sent, page) ? page.fieldErrors : [])];
  const standing = [...sent.before.alerts, ...sent.before.fieldErrors];
  return [...new Set(errors)].filter((error) => !standing.includes(error)).join(' ');
}

async function afterEditing(sent: Sent, errors: string): Promise<RowResult> {
  const page = await lookAt(sent, sent.url);
  const fields = isRefusal(page) ? undefined : formAgain(sent, page);
  const now = sent.edits.flatMap((edit) => {
    const field = fields?.find(({ name }) => name === edit.field.name);
    return field ? { edit, field } : [];
  });
  if (now.length < sent.edits.length) return errors ? { refusal: REJECTED, said: errors } : {};
  const differing = now.filter(({ edit, field }) => !hasValues(field, edit.values));
  if (!differing.length) return { readBack: true, said: errors };
  if (now.every(({ edit, field }) => hasValues(field, edit.field.values)))
    return { refusal: errors ? REJECTED : NOT_SAVED, said: errors };
  const told = differing.map(
    ({ edit, field }) => `${edit.param} is ${JSON.stringify(namesOf(field, field.values).join(', '))}`,
  );
  return { said: `${errors} Not as asked: ${told.join(', ')}`.trim() };
}

/** Each value must stand there in its own right: a label "bug" is not seen in the title "A bug". */
function unseen(edits: readonly Edit[], { text }: Seen): string[] {
  const wanted = edits
    .flatMap(({ param, field, values }) => namesOf(field, values).map((name) => ({ param, name, said: words(name) })))
    .filter(({ said }) => said)
    .sort((a, b) => b.said.length - a.said.length);
  const page = ` ${words(text)} `;
  return wanted.flatMap(({ param, name, said }) => {
    const longer = wanted.filter((other) => other.said.length > said.length);
    const rest = longer.reduce((left, other) => left.replaceAll(` ${other.said}`, ' '), page);
    return rest.includes(` ${said} `) ? [] : `${param} ${JSON.stringify(clip(name, VALUE_CHARS))}`;
  });
}

function afterMaking(sent: Sent, answer: Incoming, page: Seen): RowResult {
  const shown = sent.edits.filter(({ field }) => field.kind !== 'boolean');
  const again = answer.redirected ? undefined : formAgain(sent, page);
  const typed = shown.filter(({ field, values }) => !hasValues(field, values));
  const isKept = ({ field, values }: Edit): boolean =>
    !!again?.some((other) => other.name === field.name && hasValues(other, values));
  const missing = unseen(shown, page);
  // A form that comes back with what was typed asks for it to be corrected.
  if (typed.length && typed.every(isKept) && missing.length) return { refusal: REJECTED };
  const address = pathOf(page.url) === pathOf(sent.url) ? [] : [new URL(page.url).pathname];
  const warning = missing.length ? [`Not on the resulting page: ${missing.join(', ')}`] : [];
  return { readBack: shown.length > 0 && !missing.length, said: [...address, ...warning].join(' ') };
}

async function afterPressing(sent: Sent, result: Seen | undefined): Promise<RowResult> {
  const isOwn = result && pathOf(result.url) === pathOf(sent.url) && result.forms.length > 0;
  const page = isOwn ? result : await lookAt(sent, sent.url);
  return { readBack: isRefusal(page) ? page.code === 'not_found' : !formAgain(sent, page) };
}

export async function judge(sent: Sent, answer: Incoming): Promise<RowResult> {
  const data = isHtml(answer) ? undefined : await dataOf(answer);
  // Behind a redirect, the status is that of the page it led to. After a removal, that may be gone.
  const failure = answer.redirected ? undefined : await writeFailure(answer, { method: 'POST', url: sent.action });
  const result = await resultOf(sent, answer, data);
  const errors = result ? errorsIn(sent, result, failure !== undefined) : '';
  if (failure) return { refusal: failure, said: errors || (complaintIn(data, undefined, true) ?? failure).said };
  if (sent.step.edits) return afterEditing(sent, errors);
  if (errors) return { refusal: REJECTED, said: errors };
  if (!sent.edits.length) return afterPressing(sent, result);
  return result ? afterMaking(sent, answer, result) : { said: textOf(data) };
}
