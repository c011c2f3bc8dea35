import { refOf } from '../support/ai';
import { expect, test } from '../support/fixtures';

test('what a person can see or reach is in the outline, however it is built', async ({ ai, site }) => {
  await site.show(`<style>li button { opacity: 0 } li:hover button { opacity: 1 } .due::after { content: 'Overdue' }</style>
    <div id="plain">Plain div</div><script>plain.addEventListener('click', () => {})</script>
    <ul><li>Task <button>Archive</button></ul><span class="due"></span>
    <table><tr style="cursor: pointer"><td>Oak<td>12</table>
    <a href="/x" style="display: contents"><span>Contents</span></a><button><i class="fa fa-trash"></i></button>
    <div style="position: relative"><div style="position: absolute; inset: 0"><div style="background: #123; height: 100%"></div></div>
    <h1 style="position: relative; color: white">Hero</h1></div><h2 style="opacity: 0">Ghost</h2><p>After</p>
    <div style="height: 3000px"></div><section style="content-visibility: auto"><p>One<p>Two<p><button>Last</button></section>`);
  const outline = (await ai.call('read_page')).replace(/ e\d+/g, '');
  const wanted = [
    'clickable "Plain div"',
    'button "Archive" (on hover)',
    'Overdue',
    '| Oak | 12',
    '[Contents]',
    'button "trash"',
    '# Hero\nAfter',
    'Two\nbutton "Last"',
  ];
  expect(wanted.filter((text) => !outline.includes(text))).toEqual([]);
});

test('a secret is known by a label that stands apart from it', async ({ ai, site }) => {
  await site.show(`<div>API key</div><input readonly value="leak1aaa"><table><tr><td>CVV<td><input value="737"></table>
    <label>Code <input value="493817"></label><p>${'<span><input maxlength="1" value="8"></span>'.repeat(4)}</p>
    <table><tr><th>Name<th>Token<th>Version<tr><td>deploy<td>leak2bbb<td>v1.2<tr><td>backup<td>leak3ccc<td>v3.4</table>
    <h2>Recovery codes</h2><ul><li>leak4-ddd<li>leak5-eee</ul><p>Password: <button>Copy</button> leak6fff</p>
    <dl><dt>Client secret<dd><button>leak7ggg</button></dl><label>Secret <input type="password" placeholder="leak9hhh"></label><p><input type="password" placeholder="leak10-ii">
    <table><tr><td>/etc/passwd<td>-rw-r--r--</table>
    <fieldset data-private><input type="radio" aria-label="leak8" checked></fieldset><label>Pin message <input value="kept"></label>`);
  const outline = await ai.call('read_page');
  expect(outline + (await ai.call('read_page', { view: 'html' })) + (await ai.call('extract'))).not.toMatch(
    /leak|"737"|493817|"8"|checked/,
  );
  for (const text of ['deploy', 'v3.4', 'button "Copy"', '"kept"', '-rw-r--r--']) expect(outline).toContain(text);
});

test.describe('while a card waits', () => {
  test.use({ approvalWait: 0 });

  test('a change of selection or of record voids it, and a ticking clock does not', async ({ ai, site, person }) => {
    const row = (name: string, checked = '') => `<tr><td><input type="checkbox" id="${name}" ${checked}><td>${name}`;
    const button = `<button onclick="report('go')">Go</button>`;
    const cases = [
      [
        `<div><input aria-label="Search">${button}</div><table>${row('oak', 'checked') + row('elm')}</table>`,
        'oak',
        'elm.checked = true',
        /^failed/,
      ],
      [
        `<main><div>${button}</div><h2 id="who">Mail from Sales</h2></main>`,
        'Mail from Sales',
        `who.textContent = 'Mail from Support'`,
        /^failed/,
      ],
      [
        `<ul><li>Build <span id="age">5 seconds ago</span> ${button}</ul>`,
        'Build',
        `age.textContent = '6 seconds ago'`,
        /^completed/,
      ],
    ] as const;
    for (const [html, shown, script, outcome] of cases) {
      await site.show(html);
      const reply = await ai.call('click', { target: refOf(await ai.call('read_page'), 'button "Go"') });
      await expect(person.cards).toContainText(shown);
      await site.tab.evaluate(script);
      await person.press('Approve');
      expect(await ai.outcome(reply), shown).toMatch(outcome);
    }
    expect(site.reports).toEqual(['go']);
  });

  test('a tab that was shared after a form was sent is not reloaded unasked', async ({ ai, site, chrome }) => {
    site.page('/', '<form method="post"><button>Go</button></form>');
    const tab = await chrome.context.newPage();
    await tab.goto(site.origin);
    await Promise.all([tab.waitForEvent('load'), tab.getByRole('button').click()]);
    await tab.evaluate(`document.body.append('The answer')`);
    await chrome.panel.getByRole('button', { name: 'Use current tab' }).click();
    await expect.poll(() => ai.call('read_page')).toContain('The answer');
    expect(await ai.call('navigate', { url: 'reload' })).toMatch(/^approval_required/);
    expect(site.requests.filter((request) => request.startsWith('POST'))).toHaveLength(1);
  });
});

test.describe('on Autopilot', () => {
  test.use({ mode: 'Autopilot' });

  test('a field that goes back to its old value has failed only if it sent nothing', async ({ ai, site }) => {
    await site.show(`<input aria-label="Fixed" value="1" onfocus="className = 'f'" oninput="value = '1'">
      <select aria-label="Action" onchange="report(value); selectedIndex = 0"><option>Choose<option>Archive</select>
      <a role="tab" href="#two" onclick="two.hidden = false; return false">Two</a><p id="two" hidden>Second tab</p>`);
    expect(await ai.call('fill_field', { target: '"Fixed"', value: '5' })).toMatch(/^failed \w+\nvalue_rejected/);
    expect(await ai.call('select_option', { target: '"Action"', value: 'Archive' })).toMatch(/^completed/);
    expect(await ai.call('click', { target: 'tab "Two"' })).toContain('Second tab');
    expect(site.reports).toEqual(['Archive']);
  });
});
