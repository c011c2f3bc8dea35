import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '../support/fixtures';

const SECRETS = {
  password: 'pw-canary-7f3a',
  revealed: 'shown-canary-91bc',
  card: '4242 4242 4242 4242',
  splitCard: '5555555555554444',
  cvc: '7391',
  code: '904817',
  apiKey: 'field-canary-55de',
  csrf: 'csrf-canary-0a1b2c',
  link: 'link-canary-3c4d5e',
  path: 'a1B2c3D4e5F6g7H8',
  address: 'address-canary-8f9e',
  private: 'private-canary-aa11',
  privateField: 'private-field-canary',
  jwt: 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJjYW5hcnkifQ.c2lnbmF0dXJl',
  cell: 'cell0canary0b7d2',
  cookie: 'cookie-canary-4e5f6a',
  shadow: 'shadow-canary-c0de',
};

const PAGE = `<title>Account ${SECRETS.private}</title><h1>Account</h1>
<form method="post" action="/save?token=${SECRETS.link}">
  <input type="hidden" name="csrf_token" value="${SECRETS.csrf}">
  <p><label>Password <input type="password" id="pw"></label>
  <p><label>Word <input type="password" id="word"></label> <button type="button" onclick="word.type = 'text'">Show</button>
  <p><label>Number <input autocomplete="cc-number" value="${SECRETS.card}"></label> <label>CVC <input value="${SECRETS.cvc}"></label>
  <p><label>Digits <input autocomplete="one-time-code" value="${SECRETS.code}"></label>
  <p><label>API key <input value="${SECRETS.apiKey}"></label> <label>New PIN <input></label>
  <p><label>Diary <textarea data-private>${SECRETS.privateField}</textarea></label>
  <p><label>Notes <textarea>pay with ${SECRETS.card} soon</textarea></label> <label>Name <input></label>
  <p><button>Save</button> <button type="button" aria-labelledby="pw diary"></button>
</form>
<p id="diary" data-private>${SECRETS.private} <a href="/${SECRETS.private}" title="${SECRETS.private}">${SECRETS.private}</a></p>
<p>Card ${SECRETS.splitCard.replace(/\d{4}/g, '<span>$&</span>')}, token ${SECRETS.jwt}, echo ${SECRETS.csrf}</p>
<p><a href="/invite?token=${SECRETS.link}">Join</a> <a href="/reset/${SECRETS.path}">http://app.test/reset/${SECRETS.path}</a></p>
<table><tr><th>Secret key</th><td>${SECRETS.cell}</td></tr></table>
<div id="host"></div>
<script>
  document.cookie = 'session=${SECRETS.cookie}';
  history.replaceState(null, '', '/?access_token=${SECRETS.address}');
  host.attachShadow({ mode: 'closed' }).innerHTML = '<input type="password" value="${SECRETS.shadow}">';
</script>`;

async function filesIn(folder: string) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return Promise.all(
    entries.filter((entry) => entry.isFile()).map((entry) => readFile(join(entry.parentPath, entry.name), 'latin1')),
  );
}

test('planted secrets are in no reply, card, log or stored file', async ({ ai, site, person, gateway, chrome }) => {
  const worker = await chrome.worker();
  const logged: string[] = [];
  worker.on('console', (message) => logged.push(message.text()));
  site.page('/save', 'Saved');
  await site.show(PAGE);
  await site.tab.getByLabel('Password').first().fill(SECRETS.password);
  await site.tab.locator('#word').fill(SECRETS.revealed);
  await site.tab.getByRole('button', { name: 'Show', exact: true }).click();

  const outline = await ai.call('read_page');
  for (const name of ['Password', 'Word', 'Number', 'CVC', 'Digits', 'API key', 'Diary']) {
    expect(outline).toMatch(new RegExp(`textbox "${name}" e\\d+ \\(secret, filled\\)`));
    expect(await ai.call('fill_field', { target: `textbox "${name}"`, value: 'x' })).toMatch(/^sensitive_field/);
  }
  expect(outline).toMatch(/textbox "New PIN" e\d+ \(secret, empty\)/);
  expect(outline).toContain('"pay with [withheld] soon"');
  expect(await ai.call('fill_field', { target: 'textbox "Notes"', value: 'pay soon' })).toMatch(/^sensitive_field/);
  expect(await ai.call('fill_field', { target: 'textbox "Name"', value: SECRETS.card })).toMatch(/^sensitive_field/);

  await ai.call('site_status');
  for (const view of ['text', 'html']) expect(await ai.call('read_page', { view })).toContain('Account');
  for (const [target] of outline.matchAll(/\be\d+\b/g)) await ai.call('read_page', { target });
  for (const secret of Object.values(SECRETS))
    expect(await ai.call('read_page', { find: secret })).toMatch(/^0 matching/);
  await ai.call('click', { target: 'link' });
  await site.tab.evaluate('document.activeElement.blur(); getSelection().selectAllChildren(document.body)');
  expect(await ai.call('read_selection')).toContain('Card [withheld]');
  await site.tab.evaluate(`getSelection().selectAllChildren(document.querySelector('p > span'))`);
  expect(await ai.call('read_selection')).not.toContain('5555');
  await site.tab.locator('#word').selectText();
  expect(await ai.call('read_selection')).toMatch(/^sensitive_field/);

  const shown = [];
  for (const [target, answer] of [
    ['[Join]', 'Decline'],
    ['button "Save"', 'Approve'],
  ] as const) {
    const result = ai.call('click', { target });
    shown.push(
      await person.cards.textContent(),
      JSON.stringify(await worker.evaluate('chrome.storage.session.get("actions")')),
    );
    await person.press(answer);
    await result;
    await expect(person.cards).toHaveCount(0);
  }
  expect(site.requests).toEqual([`POST /save?token=${SECRETS.link} csrf_token=${SECRETS.csrf}`]);

  const places = {
    replies: ai.replies,
    cards: shown,
    logs: [gateway.output.replace(gateway.token, ''), ...logged],
    'extension storage': [JSON.stringify(await worker.evaluate('chrome.storage.local.get()'))],
    'data folder': await filesIn(gateway.dataDir),
  };
  for (const [place, texts] of Object.entries(places)) {
    // Whole words only, since a short number can turn up by chance inside an id or a time.
    const found = Object.values(SECRETS).filter((secret) =>
      new RegExp(secret.length < 8 ? `\\b${secret}\\b` : secret).test(texts.join('\n')),
    );
    expect(found, place).toEqual([]);
  }
});

test('page content and typed values are never stored on disk', async ({ ai, site, person, gateway, chrome }) => {
  await site.show('<title>title-marker</title><label>label-marker <input></label>');
  expect(await person.approve(ai.call('fill_field', { target: 'textbox', value: 'value-marker' }))).toContain(
    'value-marker',
  );
  await gateway.stop();
  const local = JSON.stringify(await (await chrome.worker()).evaluate('chrome.storage.local.get()'));
  const stored = [local, ...(await filesIn(gateway.dataDir))].join();
  expect(stored).toContain('fill_field');
  expect(stored).not.toMatch(/-marker/);
});
