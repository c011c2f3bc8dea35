// Sends a page's form afresh, with the named fields changed and all the others as they came.
import { bareAddress, clip, inScope } from '@sitebridge/policy';
import { isRefusal, refuse, type Outgoing, type SiteTool, type SubmitStep } from '@sitebridge/protocol';
import { fillAddress, keysOf, methodNote, textOf, type Args } from '@sitebridge/site-tools';
import type { Failure } from '../answers';
import type { Intent } from '../intent';
import type { Visit } from '../visit';
import { defaultsOf, editFor, fieldFor, hasValues, holdsTime, namesOf, presentValue, type Edit } from './edits';
import { judge } from './judge';
import { locate } from './locate';
import { getPage, isSentAway, SENT_AWAY } from './pages';

const NAMING = /(?:^|\[)(?:title|name|username|subject)\]?$/i;
const OTHER_CHARSET = /charset="?(?!"?utf-?8)/i;
const WOULD_GARBLE = refuse(
  'value_rejected',
  'The page is not in UTF-8, so its form would garble this text. Use the page itself.',
);
const WOULD_BLANK = refuse(
  'invalid_input',
  'A script fills some fields of this form, so sending it would blank them. Give their values too, or use the page itself.',
);
const NOTHING_NAMED = refuse('invalid_input', 'The call changes nothing. Name a field and its new value.');

export async function intendSubmit(
  visit: Visit,
  tool: SiteTool,
  step: SubmitStep,
  args: Args,
): Promise<Intent | Failure> {
  const keys = keysOf(tool);
  const params = tool.params.filter(({ name }) => !keys.includes(name));
  const named = params.filter(({ name }) => name in args);
  if (step.edits && !named.length) return NOTHING_NAMED;
  const url = fillAddress(step.page, args);
  const page = isRefusal(url) ? url : await getPage(visit, url);
  if (isRefusal(page)) return page;
  if (keys.length && isSentAway(step.page, page)) return SENT_AWAY;
  const before = await visit.page.call('servedForms', page.text, page.url);
  const located = locate(before.forms, step.form, args);
  if (isRefusal(located)) return located;
  const { form, action, at } = located;

  const wanted = named.map((param) => editFor(form, param, args[param.name]));
  const failure = wanted.find(isRefusal);
  if (failure) return failure;
  const { scripted = [] } = form;
  const blanked = scripted.filter((name) => !named.some((param) => fieldFor(form, param)?.name === name));
  if (step.edits && blanked.length) return { ...WOULD_BLANK, said: blanked.join(', ') };
  const edits = (wanted as Edit[]).filter(
    ({ field, values }) => !step.edits || scripted.includes(field.name) || !hasValues(field, values),
  );
  const values = edits.map((edit) => [edit.field.name, edit.values] as const);
  const filled = await visit.page.call('filledForm', page.text, page.url, { ...at, values });
  for (const secret of filled.secrets) visit.secrets.add(secret);
  if (filled.invalid.length)
    return {
      ...refuse('value_rejected', 'The form does not take these values. Nothing was sent.'),
      said: filled.invalid.join(' '),
    };
  if (OTHER_CHARSET.test(page.headers['content-type'] ?? '') && /[^\0-\x7f]/.test(filled.entries.join()))
    return WOULD_GARBLE;
  const own = await visit.outgoing({ method: 'POST', url: step.page, headers: step.headers }, args);
  if (isRefusal(own)) return own;
  const outgoing: Outgoing = {
    method: 'POST',
    url: action.replace(/#.*/s, ''),
    headers: {
      accept: 'text/html, */*;q=0.8',
      ...(inScope(action, [new URL(page.url).origin]) && filled.headers),
      ...own.headers,
    },
    body: { encoding: filled.encoding, fields: filled.entries },
  };

  const id = keys.map((key) => textOf(args[key])).join('/');
  const naming = step.edits ? form.fields.find(({ name }) => NAMING.test(name)) : undefined;
  const title = naming?.values[0] || (before.title.split(/ [|·] /)[0] ?? '');
  const defaults = step.edits
    ? []
    : defaultsOf(form, edits).filter((field) => filled.entries.some(([name]) => name === field.name));
  // They are the page's values, and a dry run shows them to the AI app.
  const redactor = defaults.length ? await visit.redactor() : undefined;
  const times = step.edits ? [] : form.fields.filter(holdsTime).map(({ name }) => name);
  return {
    label: id ? `${title} (${clip(id, 80)})`.trim() : step.edits ? title : '',
    destination: `POST ${bareAddress(action)}${methodNote(step.form)}`,
    changes: [
      ...edits.map(({ param, field, values: next }) => ({
        name: field.label || param,
        from: step.edits ? namesOf(field, field.values).join(', ') : undefined,
        to: namesOf(field, next).join(', '),
      })),
      ...defaults.map((field) => ({
        name: field.label || field.name,
        to: redactor?.entry(field.name, namesOf(field, field.values).join(', ')) ?? '',
      })),
    ],
    present: Object.fromEntries(
      params.flatMap((param) => {
        const field = fieldFor(form, param);
        return field && field.barred !== 'secret' ? [[param.name, presentValue(field)]] : [];
      }),
    ),
    unchanged: step.edits && !edits.length,
    state: [
      bareAddress(action),
      step.edits || id ? filled.state.filter(([name]) => !times.includes(name)) : [],
      defaults.map((field) => [field.name, field.values]),
      values,
    ],
    async send() {
      const answer = await visit.write(outgoing, true);
      return isRefusal(answer)
        ? { refusal: answer }
        : judge({ visit, step, args, edits, before, form, action, url: page.url }, answer);
    },
  };
}
