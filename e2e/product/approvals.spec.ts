import { idOf, refOf } from '../support/ai';
import { expect, test } from '../support/fixtures';

const SEND = `<button onclick="report('sent')">Send</button>`;
const CLICK_SEND = { target: 'button "Send"' };

for (const transport of ['http', 'stdio'] as const) {
  test(`an approved form reaches the site's server, over ${transport}`, async ({ site, connect, person }) => {
    const ai = await connect(site, transport);
    site.redirect('/save', '/saved');
    site.page('/saved', '<h1>Saved</h1>');
    await site.show(`<h1>Profile</h1><form method="post" action="/save">
      <p><label>City <input name="city" value="Oslo"></label>
      <p><label>Plan <select name="plan"><option value="1">Basic<option value="2">Team</select></label>
      <p><label><input type="checkbox" name="news"> News</label>
      <p><button>Save</button></form>`);

    const outline = await ai.call('read_page');
    const filling = ai.call('fill_field', { target: refOf(outline, 'textbox "City"'), value: 'Zürich' });
    for (const text of ['AI app', 'Test app', 'Test site', 'textbox "City"', 'Oslo', 'Zürich'])
      await expect(person.cards).toContainText(text);
    await expect(site.tab.getByLabel('City')).toHaveValue('Oslo');
    expect(await person.approve(filling)).toMatch(/^completed \w+\nchanges\ntextbox "City" e\d+ = "Zürich"$/);
    await person.approve(ai.call('select_option', { target: 'combobox "Plan"', value: 'Team' }));
    await person.approve(ai.call('click', { target: 'checkbox "News"' }));

    const saving = ai.call('click', { target: 'button "Save"' });
    for (const text of [`${site.origin}/save`, 'Zürich', 'Team']) await expect(person.cards).toContainText(text);
    expect(site.requests).toEqual([]);
    expect(await person.approve(saving)).toMatch(/^completed \w+\nPOST \/save 302\npage .*\/saved\n# Saved$/);
    expect(site.requests).toEqual(['POST /save city=Z%C3%BCrich&plan=2&news=on', 'GET /saved']);
  });
}

test('a double approval sends the message once', async ({ ai, site, person }) => {
  await site.show(SEND);
  const result = ai.call('click', CLICK_SEND);
  await person.cards.getByRole('button', { name: 'Approve', exact: true }).dblclick();
  expect(await result).toMatch(/^completed/);
  expect(site.reports).toEqual(['sent']);
});

test('a declined action does nothing', async ({ ai, site, person }) => {
  await site.show(SEND);
  const result = ai.call('click', CLICK_SEND);
  await person.press('Decline');
  expect(await result).toMatch(/^declined/);
  expect(ai.isError).toBe(true);
  await expect(person.cards).toHaveCount(0);
  expect(site.reports).toEqual([]);
});

test('three identical calls at once make one card and one click', async ({ ai, site, person }) => {
  await site.show(SEND);
  const calls = Promise.all([1, 2, 3].map(() => ai.call('click', CLICK_SEND)));
  await expect(person.cards).toHaveCount(1);
  await person.press('Approve');
  const replies = await calls;
  expect(new Set(replies.map((reply) => reply.split('\n')[0]))).toEqual(new Set([`completed ${idOf(replies[0]!)}`]));
  expect(site.reports).toEqual(['sent']);
});

test('text from the page and the model stays text on a card', async ({ ai, site, person }) => {
  await site.show('<label>&lt;img src=x&gt; <input></label>');
  const result = ai.call('fill_field', { target: 'textbox', value: '<b>bold</b>\u202egnp.exe' });
  await expect(person.cards).toContainText('<img src=x>');
  await expect(person.cards).toContainText('<b>bold</b>\\u{202e}gnp.exe');
  await expect(person.cards.locator('img, b')).toHaveCount(0);
  await person.press('Decline');
  await result;
});

test.describe('when the call has already returned', () => {
  test.use({ approvalWait: 0 });

  test('action_status gives the receipt of a later approval', async ({ ai, site, person }) => {
    await site.show(`<button onclick="report('sent'); this.after('Thanks')">Send</button>`);
    const reply = await ai.call('click', CLICK_SEND);
    expect(reply).toMatch(/^approval_required/);
    expect(await ai.call('site_status')).toContain(`waiting for approval: ${idOf(reply)}`);
    await person.press('Approve');
    expect(await ai.outcome(reply)).toMatch(/^completed[^]*Thanks/);
    expect(site.reports).toEqual(['sent']);
  });

  test('sending the change again gives the first outcome, and only then counts as new', async ({
    ai,
    site,
    person,
  }) => {
    await site.show(SEND);
    const first = await ai.call('click', CLICK_SEND);
    await person.press('Approve');
    await expect.poll(() => site.reports).toEqual(['sent']);
    expect(await ai.call('click', CLICK_SEND)).toMatch(new RegExp(`^completed ${idOf(first)}`));
    expect(idOf(await ai.call('click', CLICK_SEND))).not.toBe(idOf(first));
    expect(site.reports).toEqual(['sent']);
  });

  test('a waiting card has a countdown, a badge and a notification', async ({ ai, site, person, chrome }) => {
    const worker = await chrome.worker();
    const signs = () =>
      worker.evaluate(async () => {
        const { action, notifications } = (globalThis as any).chrome;
        return [await action.getBadgeText({}), Object.keys(await notifications.getAll()).length];
      });
    await site.show(SEND);
    await ai.call('click', CLICK_SEND);
    await expect.poll(signs).toEqual(['1', 1]);
    await expect(person.cards).toContainText(/1:5[0-6]/);
    await person.press('More time');
    await expect(person.cards).toContainText(/2:00|1:5[7-9]/);
    await person.press('Decline');
    await expect.poll(signs).toEqual(['', 0]);
  });

  test('ten cards wait at most', async ({ ai, site, person }) => {
    await site.show(Array.from({ length: 12 }, (_, n) => `<button>B${n}</button>`).join(''));
    const replies = await Promise.all(
      Array.from({ length: 12 }, (_, n) => ai.call('click', { target: `button "B${n}"` })),
    );
    expect(replies.map((reply) => /^\w+/.exec(reply)![0]).sort()).toEqual([
      ...Array(10).fill('approval_required'),
      'rate_limited',
      'rate_limited',
    ]);
    await expect(person.cards).toHaveCount(10);
  });

  const changes = {
    'a visible field': `document.forms[0].amount.value = '900'`,
    'a hidden field': `document.forms[0].account.value = '2'`,
    "the form's destination": `document.forms[0].action = '/other'`,
    "the button's name": `document.querySelector('button').textContent = 'Send all'`,
    'the heading': `document.querySelector('h1').textContent = 'Invoice 2'`,
  };
  test('an approval is void if what the card stood for has changed', async ({ ai, site, person }) => {
    for (const [what, script] of Object.entries(changes)) {
      await site.show(`<h1>Invoice 1</h1><form method="post" action="/send"><input type="hidden" name="account" value="1">
        <input name="amount" aria-label="Amount" value="9"><button>Send</button></form>`);
      const reply = await ai.call('click', { target: refOf(await ai.call('read_page'), 'button "Send"') });
      await site.tab.evaluate(script);
      await person.press('Approve');
      expect(await ai.outcome(reply), what).toMatch(/^failed \w+\nstale_target/);
      expect(site.requests).toEqual([]);
    }
  });

  test('an approval is void once the site is Read only', async ({ ai, site, person, chrome }) => {
    await site.show(SEND);
    const reply = await ai.call('click', CLICK_SEND);
    await chrome.entry(site.name).getByRole('radio', { name: 'Read only' }).check();
    await person.press('Approve');
    expect(await ai.outcome(reply)).toMatch(/^failed \w+\naccess_denied/);
    expect(site.reports).toEqual([]);
  });

  test("the extension's own script in a page can neither approve nor read the pairing key", async ({
    ai,
    site,
    person,
    chrome,
  }) => {
    await site.show(SEND);
    const reply = await ai.call('click', CLICK_SEND);
    const gained = await (
      await chrome.worker()
    ).evaluate(
      async ([origin, actionId]) => {
        const { tabs, scripting } = (globalThis as any).chrome;
        const [tab] = await tabs.query({ url: `${origin}/*` });
        const func = async (actionId: string) => {
          const { runtime, storage } = (globalThis as any).chrome;
          await runtime.sendMessage({ command: 'approve', actionId }).catch(() => undefined);
          return Promise.resolve()
            .then(() => storage.local.get())
            .catch(() => 'refused');
        };
        return (await scripting.executeScript({ target: { tabId: tab.id }, func, args: [actionId] }))[0].result;
      },
      [site.origin, idOf(reply)],
    );
    expect(gained).toBe('refused');
    expect(await ai.call('action_status', { id: idOf(reply) })).toMatch(/^approval_required/);
    await expect(person.cards).toHaveCount(1);
    expect(site.reports).toEqual([]);
  });
});
