// A read takes over what it can from the one before. Whatever changed in between, it must equal a read made afresh.
import type { Ai } from '../support/ai';
import { expect, test, type Site } from '../support/fixtures';

test.use({ mode: 'Autopilot' });

const FILLER = '<section><h2>Filler</h2><p>Stays <a href="/x">as it is</a></p></section>';
const FAR = `<div><div><input type="checkbox" id="far" aria-label="Far"></div></div>${FILLER}`;
const whenFar = (rule: string) => `<style>body:has(#far:checked) ${rule}</style>${FAR}`;

/** A page, what is then done to it by script, and what a read must gain and lose. */
type Change = readonly [html: string, script: string, gained?: string, lost?: string];

async function expectFollowed(ai: Ai, site: Site, changes: Record<string, Change>) {
  const read = async () => (await ai.call('read_page')).replace(/ e\d+/g, '');
  for (const [name, [html, script, gained, lost]] of Object.entries(changes)) {
    await site.show(FILLER + html + FILLER);
    const before = await read();
    await site.tab.evaluate(`void (async () => { ${script} })()`);
    const after = await read();
    if (gained) expect([before.includes(gained), after.includes(gained)], name).toEqual([false, true]);
    if (lost) expect([before.includes(lost), after.includes(lost)], name).toEqual([true, false]);
    // The HTML view walks the whole page, and leaves nothing for the next read to take over.
    await ai.call('read_page', { view: 'html' });
    expect(after, name).toBe(await read());
  }
}

test('a read follows changes to the document', ({ ai, site }) =>
  expectFollowed(ai, site, {
    text: ['<div><p>One <b id="x">Old</b></p></div>', `x.firstChild.data = 'New'`, 'One New', 'Old'],
    'a row added': [
      '<table><tbody id="x"><tr><td>Oak<td><button>Edit</button></table>',
      `x.insertAdjacentHTML('afterbegin', '<tr><td>Elm<td><button>Edit</button>')`,
      '| Elm | button "Edit"\n| Oak',
    ],
    'a block moved into a row': [
      '<p id="x">Moved</p><table><tr><td id="y">Cell</table>',
      'y.append(x)',
      '| Cell Moved',
    ],
    'a block removed': ['<div><p id="x">Old</p><p>Next</p></div>', 'x.remove()', undefined, 'Old'],
    'marked private': ['<div id="x"><p>Old</p></div>', `x.dataset.private = ''`, '[withheld]', 'Old'],
    'a label far away': [
      '<p><label for="y" id="x">Old</label></p><hr><p><input id="y"></p>',
      `x.textContent = 'New'`,
      'textbox "New"',
      'Old',
    ],
    "a label's field arrives": [
      '<p><label for="y">Town</label></p><hr><p id="x">…</p>',
      `x.innerHTML = '<input id="y">'`,
      'textbox "Town"',
    ],
    'a label for a secret': [
      '<p id="x">Build</p><p>abc123xyz</p>',
      `x.textContent = 'API key'`,
      '[withheld]',
      'abc123xyz',
    ],
    'in a closed shadow root': [
      `<div id="x"></div><script>root = x.attachShadow({ mode: 'closed' }); root.innerHTML = '<p>Old</p>'</script>`,
      `root.firstChild.textContent = 'New'`,
      'New',
      'Old',
    ],
    'in a slot': [
      `<div id="x"><b id="y">Old</b></div><script>x.attachShadow({ mode: 'closed' }).innerHTML = '<div><p><slot></slot></p></div>'</script>`,
      `y.textContent = 'New'`,
      'New',
      'Old',
    ],
    'another slot': [
      `<div id="x"><p id="y" slot="a">Guest</p></div><script>x.attachShadow({ mode: 'closed' }).innerHTML = '<div><slot name="a"></slot></div><p>Host</p><div><slot name="b"></slot></div>'</script>`,
      `y.slot = 'b'`,
      'Host\nGuest',
    ],
    'thousands of changes': [
      `<div id="x">${'<i>.</i>'.repeat(2_500)}<p>Old</p></div>`,
      `for (const child of x.children) child.textContent = ''; x.lastChild.append('New')`,
      'New',
      'Old',
    ],
  }));

test('a read follows changes that leave the document as it was', ({ ai, site }) =>
  expectFollowed(ai, site, {
    'a value': ['<p><input id="x" aria-label="Town" value="Old"></p>', `x.value = 'New'`, '"New"', 'Old'],
    'a password that the page repeats': [
      '<p><input type="password" id="x"></p><hr><p>Hint: correct-horse</p>',
      `x.value = 'correct-horse'`,
      '[withheld]',
      'correct-horse',
    ],
    'a listener': ['<div><div id="x">Open</div></div>', `x.addEventListener('click', () => {})`, 'clickable "Open"'],
    'a shadow root': ['<div><div id="x"></div></div>', `x.attachShadow({ mode: 'closed' }).append('New')`, 'New'],
    'a rule added': [
      '<style id="x"></style><p class="a">Old</p>',
      `x.sheet.insertRule('.a { color: white }')`,
      undefined,
      'Old',
    ],
    'a rule edited': [
      '<style id="x">.a { display: none } .b {}</style><p class="a">New</p><p>Some <i class="b">Old</i></p>',
      `const [a, b] = x.sheet.cssRules; a.style.display = ''; b.style.opacity = 0`,
      'New',
      'Old',
    ],
    'a popover': ['<div popover id="x"><button>New</button></div>', 'x.showPopover()', 'button "New"'],
    'an animation': [
      '<div><p id="x">Old</p></div>',
      `x.animate({ color: ['white', 'white'] }, { duration: 9e6 })`,
      undefined,
      'Old',
    ],
    'a scroll by script': [
      '<div id="x" style="height: 20px; overflow: hidden"><div style="height: 50px">Old</div><div style="height: 50px">New</div></div>',
      'x.scrollTop = 50',
      'New',
      'Old',
    ],
  }));

test('a read follows a style that depends on an element far away', ({ ai, site }) => {
  const check = 'far.checked = true';
  const hiding = ['display: none', 'visibility: hidden', 'opacity: 0', 'position: absolute; left: -9999px'];
  const subtle = ['opacity: 0.01', 'color: white', 'font-size: 0', 'height: 0; overflow: hidden'];
  const box = (style = '') => `<div class="box" style="${style}"><p>Words <button>Press</button></p></div>`;
  return expectFollowed(ai, site, {
    ...Object.fromEntries(
      [...hiding, ...subtle].map((style): [string, Change] => [
        `no longer ${style}`,
        [whenFar('.box { all: revert !important }') + box(style), check, 'Words'],
      ]),
    ),
    ...Object.fromEntries(
      hiding.map((style): [string, Change] => [
        style,
        [whenFar(`.box { ${style} }`) + box('position: absolute'), check, undefined, 'Press'],
      ]),
    ),
    'folded up': [whenFar('.box { height: 0 }') + box('overflow: hidden'), check, undefined, 'Words'],
  });
});

test('a secret that a style has only just shown is masked in a picture', async ({ ai, site }) => {
  await site.show(`${whenFar('.box { display: block !important }')}<p class="box" hidden>Password: hunter2222</p>`);
  await ai.call('read_page');
  await site.tab.evaluate(`far.checked = true;
    new MutationObserver(() => report(document.querySelector('.box').textContent))
      .observe(document.querySelector('.box'), { subtree: true, characterData: true })`);
  await ai.call('screenshot');
  await expect.poll(() => site.reports[0]).toBe('Password: [withheld]');
});

test('what a click draws from a short timer, a frame or a chain of requests is in its reply', async ({ ai, site }) => {
  site.route('/slow', (response) => setTimeout(() => response.end('"answer"'), 60));
  const ways = {
    timer: 'setTimeout(show, 80)',
    interval: '{ const id = setInterval(() => (clearInterval(id), show()), 40) }',
    stream: `fetch('/slow').then((r) => r.body.getReader().read()).then(() => requestAnimationFrame(show))`,
    frames: 'requestAnimationFrame(() => requestAnimationFrame(show))',
    fetches: `fetch('/slow').then((r) => r.json()).then(() => setTimeout(() => fetch('/slow').then(show), 30))`,
    xhr: `{ const x = new XMLHttpRequest(); x.onload = () => setTimeout(show, 30); x.open('GET', '/slow'); x.send() }`,
  };
  for (const [name, later] of Object.entries(ways)) {
    await site.show(`<button id="b">Go</button><p id="out">Idle</p><script>
      const show = () => (out.textContent = 'Done');
      b.onclick = () => { out.textContent = 'Working'; ${later} }</script>`);
    expect(await ai.call('click', { target: 'button "Go"' }), name).toContain('Done');
  }
});

test('a click that changes the page and then leaves it gives the next page', async ({ ai, site }) => {
  site.page('/next', '<p>Arrived</p>');
  const form = (button: string) =>
    `<p id="out">Idle</p><form action="/next" method="post" onclick="out.append('!')">${button}</form>`;
  const pages = {
    submit: form('<button>Go</button>'),
    script: form('<button type="button" onclick="form.submit()">Go</button>'),
    fragment: `<p id="out">Idle</p><button onclick="out.append('!'); location.hash = '/next'">Go</button>
      <script>onhashchange = () => (out.textContent = 'Arrived')</script>`,
  };
  for (const [name, html] of Object.entries(pages)) {
    await site.show(html);
    expect(await ai.call('click', { target: 'button "Go"' }), name).toContain('Arrived');
  }
});

test('a step waits for what the step before it put off', async ({ ai, site }) => {
  await site.show(`<input type="checkbox" id="box" aria-label="Gift"><input id="town" aria-label="Town">
    <button onclick="report([box.checked, document.title])">Save</button><script>
    box.onclick = (event) => { event.preventDefault(); addEventListener('message', () => (box.checked = true)); postMessage('') };
    town.oninput = () => { const id = setInterval(() => (clearInterval(id), (document.title = town.value)), 30) };</script>`);
  expect(await ai.call('act', { do: ['check "Gift"', 'fill "Town" Bern', 'click button "Save"'] })).toMatch(
    /^completed/,
  );
  expect(site.reports).toEqual([[true, 'Bern']]);
});

test('a control that a style has only just hidden is no rival to the one shown', async ({ ai, site }) => {
  const save = (name: string) => `<div id="${name}"><button onclick="report('${name}')">Save</button></div>`;
  await site.show(`<style>#two, body:has(:checked) #one { visibility: hidden } body:has(:checked) #two { visibility: visible }</style>
    ${FAR + save('one') + save('two')}`);
  expect(await ai.call('act', { do: ['click "Far"'] })).toMatch(/^completed/);
  await site.tab.evaluate('far.checked = false');
  expect(await ai.call('click', { target: 'button "Save"' })).toMatch(/^completed/);
  expect(site.reports).toEqual(['one']);
});

test('a change that comes after a reply is told with the next', async ({ ai, site }) => {
  await site.show('<p><input type="checkbox" aria-label="One"><p><input type="checkbox" aria-label="Two"><p id="out">');
  await ai.call('click', { target: '"One"' });
  await site.tab.evaluate(`out.textContent = 'Saved at last'`);
  expect(await ai.call('click', { target: '"Two"' })).toMatch(/\nchanges\ncheckbox "Two" e\d+ checked\nSaved at last$/);
});

test("a frame's message still names the frame as its source", async ({ site }) => {
  site.page('/inner', `<script>parent.postMessage('hello', '*')</script>`);
  await site.show(
    '<script>onmessage = ({ source }) => report(source === frames[0])</script><iframe src="/inner"></iframe>',
  );
  await expect.poll(() => site.reports).toEqual([true]);
});

test('a tab that is not shared is left with nothing of SiteBridge in it', async ({ ai, site, chrome }) => {
  // Chrome's own functions print their names, and a wrapped one does not.
  const wrapped = `[addEventListener, Element.prototype.attachShadow, setTimeout, fetch, confirm]
    .filter((own) => String(own) !== 'function ' + own.name + '() { [native code] }').length + Number(Symbol.for('sitebridge') in window)`;
  await site.show('<p>Shared</p>');
  await ai.call('read_page');
  const other = await chrome.context.newPage();
  await other.goto(site.origin);
  await expect.poll(() => other.evaluate(wrapped)).toBe(0);
  expect(await site.tab.evaluate(wrapped)).toBe(6);
});
