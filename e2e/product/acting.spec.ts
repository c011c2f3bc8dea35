import { refOf } from '../support/ai';
import { expect, test } from '../support/fixtures';

for (const build of ['extension', 'extension-minimal'] as const) {
  test.describe(build, () => {
    test.use({ build });

    test('a click is trusted where the debugger is there', async ({ ai, site, person }) => {
      await site.show('<button onclick="report(event.isTrusted)">Go</button>');
      await person.approve(ai.call('click', { target: 'button "Go"' }));
      expect(site.reports).toEqual([build === 'extension']);
    });

    test('a target far below, in a scrolling box or in a closed shadow root is clicked', async ({
      ai,
      site,
      person,
    }) => {
      await site.show(`<div style="margin-top: 4000px; height: 80px; overflow: auto"><button style="margin-top: 900px" onclick="report('far')">Far</button></div>
        <div id="host">Slotted</div><script>host.attachShadow({ mode: 'closed' }).innerHTML = '<button onclick="report(1)"><slot></slot></button>'</script>`);
      for (const name of ['Far', 'Slotted'])
        expect(await person.approve(ai.call('click', { target: `button "${name}"` }))).toMatch(/^completed/);
      expect(site.reports).toEqual(['far', 1]);
    });

    test('a button under a banner is not clicked, but a label over its own checkbox is', async ({
      ai,
      site,
      person,
    }) => {
      await site.show(`<button onclick="report('send')">Send</button>
        <div style="position: fixed; inset: 0 0 auto; height: 90px; background: silver">We use cookies <button onclick="report('ok')">OK</button></div>
        <p style="position: relative; margin-top: 200px"><input type="checkbox" id="k" onchange="report('checked')">
        <label for="k" style="position: absolute; inset: 0">Keep</label></p>`);
      expect(await ai.call('click', { target: 'button "Send"' })).toMatch(
        /^target_covered.*We use cookies.*button "OK"/,
      );
      await person.approve(ai.call('click', { target: 'checkbox "Keep"' }));
      expect(site.reports).toEqual(['checked']);
    });

    test('a reply holds a result that comes from the server or a timer, or says that nothing changed', async ({
      ai,
      site,
      person,
    }) => {
      site.route('/slow', (response) => setTimeout(() => response.end('From the server'), 300));
      await site.show(`<p id="out"></p><button onclick="out.textContent = 'Wait'; fetch('/slow').then(async (r) => out.textContent = await r.text())">Fetch</button>
        <button onclick="setTimeout(() => out.textContent = 'From a timer', 150)">Timer</button><button>Idle</button>`);
      const click = (name: string) => person.approve(ai.call('click', { target: `button "${name}"` }));
      expect(await click('Fetch')).toContain('From the server');
      expect(await click('Timer')).toContain('From a timer');
      expect(await click('Idle')).toMatch(/^completed \w+\nNo change was seen/);
    });
  });
}

test('a dialog is reported and never accepted', async ({ ai, site, person }) => {
  await site.show(`<button onclick="report(confirm('Really?'))">Go</button>`);
  const opened = site.tab.waitForEvent('dialog');
  expect(await person.approve(ai.call('click', { target: 'button "Go"' }))).toMatch(/dialog_open.*Really\?/);
  expect(await ai.call('read_page')).toMatch(/^dialog_open/);
  expect(site.reports).toEqual([]);
  await (await opened).dismiss();
  await expect.poll(() => ai.call('read_page')).toContain('button "Go"');
  await expect.poll(() => site.reports).toEqual([false]);
});

test('values of each type stick, and the page hears of each once', async ({ ai, site, person }) => {
  const values = { text: 'a "b"', number: '12', date: '2027-01-31', time: '14:30', range: '30', color: '#3366cc' };
  const inputs = Object.keys(values).map((type) => `<p><input type="${type}" aria-label="${type}">`);
  await site.show(`<form onchange="const { value, selectedOptions } = event.target; report(selectedOptions ? [...selectedOptions].map((o) => o.value) : value)">
    <textarea aria-label="lines"></textarea>${inputs.join('')}<select multiple aria-label="Tags"><option selected>a<option>b<option>c</select></form>`);
  const all = { lines: '  one\n\ttwo\n', ...values };
  for (const [name, value] of Object.entries(all)) {
    expect(await person.approve(ai.call('fill_field', { target: `"${name}"`, value }))).toContain(
      `= ${JSON.stringify(value)}`,
    );
  }
  await person.approve(ai.call('select_option', { target: 'listbox "Tags"', value: 'b\nc' }));
  expect(site.reports).toEqual([...Object.values(all), ['b', 'c']]);
});

test('text that is read from a field and written back is the same text', async ({ ai, site, person }) => {
  const text = '  lead\n\ttab "quoted" \\ e12\n\nend ';
  await site.show(`<textarea aria-label="From">${text}</textarea><p><textarea aria-label="To"></textarea>`);
  const value = JSON.parse(/"From" e\d+ = (".*")/.exec(await ai.call('read_page'))![1]!);
  await person.approve(ai.call('fill_field', { target: '"To"', value }));
  await expect(site.tab.getByLabel('To')).toHaveValue(text);
});

test('a value that a field rejects is refused before any card', async ({ ai, site }) => {
  await site.show(`<form oninput="report('input')"><input type="date" aria-label="Day"><input type="email" aria-label="Mail">
    <input maxlength="3" aria-label="Short"><input type="number" max="9" aria-label="Count"><select aria-label="Size"><option>S</select></form>`);
  const cases = [
    ['Day', '31/01/2027', '2027-01-31'],
    ['Mail', 'nobody', '@'],
    ['Short', 'long', '3 characters'],
    ['Short', 'a\nb', 'single line'],
    ['Count', '10', '9'],
  ];
  for (const [name, value, hint] of cases) {
    expect(await ai.call('fill_field', { target: `"${name}"`, value })).toMatch(new RegExp(`^value_rejected.*${hint}`));
  }
  expect(await ai.call('select_option', { target: '"Size"', value: 'XL' })).toMatch(/^value_rejected/);
  expect(site.reports).toEqual([]);
});

test('a field that was read cut cannot be overwritten until it is read whole', async ({ ai, site, person }) => {
  await site.show(`<textarea aria-label="Essay">${'word '.repeat(1_000)}</textarea>`);
  const target = refOf(await ai.call('read_page'), 'textbox "Essay"');
  expect(await ai.call('fill_field', { target, value: 'short' })).toMatch(/^too_large/);
  expect(await ai.call('read_page', { target })).toContain(JSON.stringify('word '.repeat(1_000)));
  await person.approve(ai.call('fill_field', { target, value: 'short' }));
  await expect(site.tab.getByRole('textbox')).toHaveValue('short');
});

test('a form that the browser holds back says why', async ({ ai, site, person }) => {
  await site.show('<form method="post"><label>City <input required></label><button>Save</button></form>');
  expect(await person.approve(ai.call('click', { target: 'button "Save"' }))).toMatch(
    /Invalid: textbox "City" e\d+ "Please fill/,
  );
  expect(site.requests).toEqual([]);
});

test('scrolling moves the page or a box, and reports what it loads', async ({ ai, site }) => {
  await site.show(`<div id="box" style="height: 100px; overflow: auto" onscroll="more.textContent = 'Loaded'"><button>In box</button><p style="height: 900px" id="more"></p></div>
    <div style="height: 5000px"></div>`);
  expect(await ai.call('scroll', { target: 'button "In box"', direction: 'down' })).toMatch(/^completed[^]*Loaded/);
  expect(await site.tab.evaluate('[box.scrollTop > 0, scrollY]')).toEqual([true, 0]);
  expect(await ai.call('scroll', { direction: 'bottom' })).toContain('Scrolled to the end');
  expect(await site.tab.evaluate('scrollY')).toBeGreaterThan(4_000);
});

test.describe('rows that change', () => {
  test.use({ approvalWait: 0 });
  const row = (name: string) =>
    `<div><div>${name}</div><div><button onclick="report(this.parentNode.previousSibling.textContent)">Delete</button></div></div>`;
  const edits = {
    replaced: `list.firstChild.outerHTML = ${JSON.stringify(row('Birch'))}`,
    reused: `list.firstChild.firstChild.textContent = 'Birch'`,
  };

  test('a row that is replaced or reused is not acted on, before the card or while it waits', async ({
    ai,
    site,
    person,
  }) => {
    for (const others of ['', row('Cedar')]) {
      for (const script of Object.values(edits)) {
        await site.show(`<div id="list">${row('Alder')}${others}</div>`);
        const target = refOf(await ai.call('read_page'), 'Alder');
        const reply = await ai.call('click', { target });
        await expect(person.cards).toContainText('Alder');
        await site.tab.evaluate(script);
        await person.press('Approve');
        expect(await ai.outcome(reply)).toMatch(/^failed \w+\nstale_target/);
        expect(await ai.call('click', { target })).toMatch(/^stale_target/);
      }
    }
    expect(site.reports).toEqual([]);
  });

  test('a row that is rebuilt with the same content is acted on', async ({ ai, site, person }) => {
    await site.show(`<div id="list">${row('Alder')}${row('Birch')}</div>`);
    const reply = await ai.call('click', { target: refOf(await ai.call('read_page'), 'Birch') });
    await site.tab.evaluate(`list.innerHTML = ${JSON.stringify(row('Birch') + row('Cedar') + row('Alder'))}`);
    await person.press('Approve');
    expect(await ai.outcome(reply)).toMatch(/^completed/);
    expect(site.reports).toEqual(['Birch']);
  });
});
