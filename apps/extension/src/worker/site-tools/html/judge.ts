// What came of sending a form. Sites refuse one with a 200, and drop a value without a word.
import { bareAddress, clip, words } from '@sitebridge/policy';
import {
  isRefusal,
  refuse,
  type Incoming,
  type ServedForm,
  type ServedForms,
  type SubmitStep,
} from '@sitebridge/protocol';
import { requestEffect, textOf, valueAt, type Args } from '@sitebridge/site-tools';
import { complaintIn, dataOf, isHtml, PARTLY, writeFailure, type Failure } from '../answers';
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
  /** The form's page, the form as it came, where it was, and where it went. */
  readonly before: ServedForms;
  readonly form: ServedForm;
  readonly url: string;
  readonly action: string;
}

type Seen = ServedForms & { readonly url: string };

function listed(heading: string, items: readonly string[]): string {
  return items.length ? `${heading}: ${items.join(', ')}` : '';
}

function joined(...parts: string[]): string {
  return parts.filter(Boolean).join(' ');
}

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

/** `alert` is what the resulting page said. It counts as a refusal only if that page `isOwn`. */
async function afterEditing(sent: Sent, alert: string, isOwn: boolean): Promise<RowResult> {
  const page = await lookAt(sent, sent.url);
  const fields = isRefusal(page) ? undefined : formAgain(sent, page);
  const fieldNow = ({ name }: Edit['field']): Edit['field'] | undefined =>
    sent.form.scripted?.includes(name) ? undefined : fields?.find((other) => other.name === name);
  const now = sent.edits.flatMap((edit) => {
    const field = fieldNow(edit.field);
    return field ? { edit, field } : [];
  });
  if (!now.length) return { refusal: alert && isOwn ? REJECTED : undefined, said: alert };
  // The fields for a remark or an entry come back empty, and what they added stands on the page.
  const blank = now.filter(({ edit, field }) => ![...field.values, ...edit.field.values].some(Boolean));
  const isShown = (edit: Edit): boolean => !isRefusal(page) && !unseen([edit], page.text, sent.before.text).length;
  const added = blank.some(({ edit, field }) => field.kind === 'text' && isShown(edit)) ? blank : [];
  const doubtful = added.flatMap(({ edit }) => (isShown(edit) ? [] : edit.param));
  const differing = now.filter((one) => !hasValues(one.field, one.edit.values) && !added.includes(one));
  const old = differing.filter(({ edit, field }) => hasValues(field, edit.field.values));
  const unasked = sent.form.fields
    .filter((field) => !field.barred && !sent.edits.some((edit) => edit.field.name === field.name))
    .filter((field) => !hasValues(fieldNow(field) ?? field, field.values))
    .map(({ name, label }) => label || name);
  const also = listed('Also changed', unasked);
  if (old.length === now.length) return { refusal: alert ? REJECTED : NOT_SAVED, said: joined(alert, also) };
  const told = differing.map(
    ({ edit, field }) => `${edit.param} is ${JSON.stringify(namesOf(field, field.values).join(', '))}`,
  );
  const said = joined(alert, listed('Not as asked', told), listed('Not new on the page', doubtful), also);
  // A site may tidy a text, but a list with other items is not what was asked.
  if (old.length || differing.some(({ field }) => field.kind === 'many'))
    return { refusal: PARTLY, partly: true, said };
  return { readBack: !differing.length && !doubtful.length && now.length === sent.edits.length, said };
}

/** Each value must stand there in its own right, and more often than `before`: a label "bug" is not seen in the title "A bug". */
function unseen(edits: readonly Edit[], text: string, before: string): string[] {
  const wanted = edits
    .flatMap(({ param, field, values }) => namesOf(field, values).map((name) => ({ param, name, said: words(name) })))
    .filter(({ said }) => said)
    .sort((a, b) => b.said.length - a.said.length);
  const [now, earlier] = [` ${words(text)} `, ` ${words(before)} `];
  return wanted.flatMap(({ param, name, said }) => {
    const longer = wanted.filter((other) => other.said.length > said.length);
    const count = (page: string): number =>
      longer
        .reduce((left, other) => left.replaceAll(` ${other.said}`, ' '), page)
        .split(` ${said}`)
        .filter((rest, index) => index > 0 && /^(?: |$)/.test(rest)).length;
    return count(now) > count(earlier) ? [] : `${param} ${JSON.stringify(clip(name, VALUE_CHARS))}`;
  });
}

function afterMaking(sent: Sent, answer: Incoming, page: Seen, alert: string): RowResult {
  const shown = sent.edits.filter(({ field }) => field.kind !== 'boolean');
  const again = answer.redirected ? undefined : formAgain(sent, page);
  const typed = shown.filter(({ field, values }) => !hasValues(field, values));
  const isKept = ({ field, values }: Edit): boolean =>
    !!again?.some((other) => other.name === field.name && hasValues(other, values));
  const [from, to] = [pathOf(sent.url), pathOf(page.url)];
  const isSame = from === to || again !== undefined;
  const missing = unseen(shown, page.text, isSame ? sent.before.text : '');
  // A form that comes back with what was typed asks for it to be corrected.
  const isBack = typed.length > 0 && typed.every(isKept);
  if (isBack && missing.length) return { refusal: REJECTED };
  // The list above a form may have had these values before, as its alert may be saying.
  const isDoubtful = isBack || (alert !== '' && from.startsWith(`${to}/`));
  const address = from === to ? '' : bareAddress(new URL(page.url).pathname);
  return {
    readBack: shown.length > 0 && !missing.length && !isDoubtful,
    said: joined(address, listed(isSame ? 'Not new on the page' : 'Not on the resulting page', missing), alert),
  };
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
  // Another page has alerts of its own, such as "Saved" or "Overdue".
  const isOwn = !result || (isHtml(answer) && !answer.redirected) || pathOf(result.url) === pathOf(sent.url);
  if (sent.step.edits) return afterEditing(sent, errors, isOwn);
  if (errors && isOwn) return { refusal: REJECTED, said: errors };
  if (!sent.edits.length) return { ...(await afterPressing(sent, result)), said: errors };
  return result ? afterMaking(sent, answer, result, errors) : { said: textOf(data) };
}
