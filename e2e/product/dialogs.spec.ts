import { expect, test } from '../support/fixtures';

test.use({ mode: 'Autopilot' });

const click = (name: string) => ({ do: 'click', target: `button "${name}"` });
const answer = (value: string, text?: string) => ({ do: 'dialog', value, text });

test('alert, confirm and prompt are reported, never accepted unasked, and can be answered', async ({ ai, site }) => {
  await site.show(`<button onclick="alert('Hello'); report('alerted')">Alert</button><button onclick="report(confirm('Sure?'))">Confirm</button>
    <button onclick="report(prompt('Name?'))">Prompt</button><button onclick="setTimeout(() => report(confirm('Later?')), 900)">Timer</button>`);
  const act = (...steps: object[]) => ai.call('act', { steps });
  expect(await act(click('Alert'))).toMatch(/^completed \w+\ndialog_open: .*alert "Hello"/);
  expect(site.reports).toEqual([]);
  expect(await act(answer('accept'))).toMatch(/^completed/);
  expect(await act(click('Confirm'), answer('dismiss'), click('Prompt'), answer('accept', 'Oak'))).toMatch(
    /^completed/,
  );
  expect(await act(click('Confirm'), click('Alert'))).toMatch(/^failed \w+\ndialog_open.*Sure\?.*\n1 of 2 steps ran/);
  await act(answer('accept'));

  const opened = site.tab.waitForEvent('dialog');
  await act(click('Timer'));
  await opened;
  await expect.poll(() => ai.call('read_page')).toMatch(/^dialog_open.*Later\?/);
  await act(answer('accept'));
  expect(site.reports).toEqual(['alerted', false, 'Oak', true, true]);
  expect(await act(answer('accept'))).toMatch(/^target_not_found/);
});

test('"Leave site?" holds a navigation until it is answered', async ({ ai, site }) => {
  site.page('/next', '<h1>Next</h1>');
  await site.show(
    `<button onclick="onbeforeunload = (event) => event.preventDefault()">Edit</button><a href="/next">Next</a>`,
  );
  await ai.call('click', { target: 'button "Edit"' });
  expect(await ai.call('click', { target: '[Next]' })).toMatch(/dialog_open.*Leave site/);
  expect(await ai.call('act', { steps: [answer('dismiss')] })).toMatch(/^completed/);
  expect(site.requests).toEqual([]);
  await ai.call('click', { target: '[Next]' });
  expect(await ai.call('act', { steps: [answer('accept')] })).toContain('# Next');
});

test("a dialog gives away neither a secret nor a withheld frame's text", async ({ ai, site, serve }) => {
  const other = await serve('other.test');
  other.page('/', `<script>onmessage = () => report(confirm('Foreign words'))</script>`);
  await site.show(`<input type="password" id="pw" value="plainword"><button onclick="alert('Saved ' + pw.value)">Own</button>
    <iframe src="${other.origin}/"></iframe><button onclick="frames[0].postMessage('', '*')">Other</button>`);
  expect(await ai.call('act', { steps: [click('Own')] })).toContain('Saved [withheld]');
  await ai.call('act', { steps: [answer('dismiss')] });
  expect(await ai.call('act', { steps: [click('Other')] })).toMatch(/dialog_open.*withheld/);
  expect(await ai.call('act', { steps: [answer('accept')] })).toMatch(/^origin_not_allowed/);
  expect(ai.replies.join()).not.toMatch(/plainword|Foreign/);
  expect(other.reports).toEqual([]);
});

test.describe('with the minimal extension', () => {
  test.use({ build: 'extension-minimal' });

  test('a dialog is reported, and left to the person', async ({ ai, site }) => {
    await site.show(`<button onclick="report(confirm('Sure?'))">Confirm</button>`);
    const opened = site.tab.waitForEvent('dialog');
    expect(await ai.call('act', { steps: [click('Confirm')] })).toMatch(/dialog_open.*Sure\?.*Only the person/);
    expect(await ai.call('act', { steps: [answer('accept')] })).toMatch(/^dialog_open.*Only the person/);
    await (await opened).dismiss();
    await expect.poll(() => ai.call('read_page')).toContain('button "Confirm"');
    await expect.poll(() => site.reports).toEqual([false]);
  });
});
