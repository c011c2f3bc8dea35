import type { Incoming, ServedField, ServedForm, ServedForms } from '@sitebridge/protocol';
import type { Visit } from '../visit';
import { judge } from './judge';
import { locate } from './locate';

const SITE = 'https://app.test';
const URL_OF_FORM = `${SITE}/tags/new`;

function formWith(values: Record<string, string>): ServedForm {
  const fields = Object.entries(values).map(([name, value]): ServedField => ({
    name,
    label: '',
    kind: 'text',
    values: [value],
    choices: [],
    required: false,
  }));
  return { action: URL_OF_FORM, method: 'post', place: 'main', fields, buttons: [] };
}

function pageWith(values: Record<string, string>, text = '', alerts: string[] = []): ServedForms {
  return { title: '', forms: [formWith(values)], alerts, fieldErrors: [], text };
}

/** Sends `args` from the page `before`. Every later page is `after`. */
function send(before: ServedForms, args: Record<string, string>, after: ServedForms, { edits = false, to = '' } = {}) {
  const page = { status: 200, url: URL_OF_FORM, headers: { 'content-type': 'text/html' }, text: '<html>' };
  const visit = { read: async () => page, page: { call: async () => after } } as unknown as Visit;
  const form = before.forms[0]!;
  const changes = form.fields.flatMap((field) =>
    field.name in args ? { param: field.name, field, values: [args[field.name]!] } : [],
  );
  const step = { do: 'submit', page: URL_OF_FORM, form: { action: URL_OF_FORM }, edits } as const;
  const answer = { ...page, redirected: to !== '', url: to ? SITE + to : URL_OF_FORM } as Incoming;
  return judge({ visit, step, args, before, form, edits: changes, url: URL_OF_FORM, action: URL_OF_FORM }, answer);
}

test('a value that the page listed already does not show that a record was made', async () => {
  const create = (after: ServedForms) => send(pageWith({ name: '' }, 'red'), { name: 'red' }, after);
  expect(await create(pageWith({ name: '' }, 'red'))).toMatchObject({ readBack: false });
  expect(await create(pageWith({ name: '' }, 'red red'))).toMatchObject({ readBack: true });
  expect(await create(pageWith({ name: 'red' }, 'red'))).toMatchObject({ refusal: { code: 'value_rejected' } });
  expect(await create(pageWith({ name: 'red' }, 'red is taken: red'))).toMatchObject({ readBack: false });
});

test('an alert on another page is quoted, and only one on the form’s page is a refusal', async () => {
  const create = (to: string) =>
    send(pageWith({ name: '' }), { name: 'red' }, pageWith({}, 'red', ['Overdue']), { to });
  expect(await create('/tags/4;jsessionid=A1')).toEqual({ readBack: true, said: '/tags/4 Overdue' });
  expect(await create('/tags')).toEqual({ readBack: false, said: '/tags Overdue' });
  expect(await create('/tags/new')).toMatchObject({ refusal: { code: 'value_rejected' } });
});

test('an edit tells of a named field that kept its value, and of another that changed', async () => {
  const edit = (after: Record<string, string>) =>
    send(pageWith({ a: '1', b: '1', c: '1' }), { a: '2', b: '2' }, pageWith(after), { edits: true });
  expect(await edit({ a: '2', b: '1', c: '1' })).toMatchObject({
    refusal: { code: 'value_rejected' },
    partly: true,
    said: 'Not as asked: b is "1"',
  });
  expect(await edit({ a: '2', b: '2', c: '' })).toEqual({ readBack: true, said: 'Also changed: c' });
});

test('a remark that leaves its box empty is saved only if the page now shows it', async () => {
  const remark = (text: string) =>
    send(pageWith({ note: '' }, 'Thanks'), { note: 'Thanks' }, pageWith({ note: '' }, text), { edits: true });
  expect(await remark('Thanks Thanks')).toEqual({ readBack: true, said: '' });
  expect(await remark('Thanks')).toMatchObject({ refusal: { code: 'value_rejected' } });
  const empty = { note: '', kind: '' };
  expect(await send(pageWith(empty), { note: 'Hi', kind: 'x' }, pageWith(empty, 'Hi'), { edits: true })).toEqual({
    readBack: false,
    said: 'Not new on the page: kind',
  });
});

test('a form that deletes is found only by a tool that says so', () => {
  const forms = [{ ...formWith({}), method: 'delete' }];
  expect(locate(forms, { action: URL_OF_FORM }, {})).toMatchObject({ code: 'target_not_found' });
  expect(locate(forms, { action: URL_OF_FORM, method: 'delete' }, {})).toMatchObject({ form: forms[0] });
});
