import { refOf } from '../support/ai';
import { expect, test } from '../support/fixtures';

test.use({ mode: 'Autopilot' });

for (const build of ['extension', 'extension-minimal'] as const) {
  test.describe(build, () => {
    test.use({ build });

    test('double, right and coordinate clicks, hovers and drags arrive', async ({ ai, site }) => {
      await site.show(`<canvas width="200" height="100" style="position: absolute; left: 300px; top: 300px" onclick="report([event.offsetX, event.offsetY])"></canvas>
        <button ondblclick="report('double')" oncontextmenu="report('right'); return false">Cell</button>
        <span onmouseenter="tip.hidden = false">Help</span><p id="tip" hidden>A tip</p>
        <p draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
        <p ondragover="return false" ondrop="report(event.dataTransfer.getData('text')); return false">Done column</p>
        <p onpointerdown="window.held = true">Knob</p><p onpointerup="report(window.held)">Slot</p>
        <svg width="90" height="40"><g ondblclick="report('node')"><rect width="90" height="40" fill="tan"/><text y="20" pointer-events="none">Node 1</text></g></svg>`);
      expect(await ai.call('read_page')).toContain('(partial: a canvas');
      const steps = [
        { do: 'click', target: 'button "Cell"', value: 'double' },
        { do: 'click', target: 'button "Cell"', value: 'right' },
        { do: 'click', target: '320,330' },
        { do: 'drag', target: 'text "Card"', value: 'text "Done column"' },
        { do: 'drag', target: 'text "Knob"', value: 'text "Slot"' },
        { do: 'click', target: 'text "Node 1"', value: 'double' },
        { do: 'hover', target: 'text "Help"' },
      ];
      expect(await ai.call('act', { steps })).toMatch(/^completed[^]*A tip/);
      expect(site.reports).toEqual(['double', 'right', [20, 30], 'card', true, 'node']);
    });

    test('keys are typed and pressed, a phrase is replaced, and secrets and the clipboard are refused', async ({
      ai,
      site,
    }) => {
      await site.show(`<form onsubmit="report(q.value); return false"><input id="q" aria-label="Search" value="oak" onkeyup="keys.append(event.key)"></form>
        <p id="keys"></p><textarea aria-label="Notes">one two\nthree two four</textarea>
        <input aria-label="Jump" maxlength="9" oninput="pw.focus()"><input id="pw" type="password" aria-label="Password">`);
      const act = (...steps: object[]) => ai.call('act', { steps });
      expect(
        await act(
          { do: 'type', target: '"Search"', value: ' lämp' },
          { do: 'press', value: 'Backspace' },
          { do: 'press', value: 'Enter' },
        ),
      ).toMatch(/^completed/);
      expect(site.reports).toEqual(['oak läm']);
      await expect(site.tab.locator('#keys')).toContainText('lämpBackspace');

      expect(await act({ do: 'replace', target: '"Notes"', find: 'two', value: '2' })).toMatch(/^ambiguous_target/);
      await act({ do: 'replace', target: '"Notes"', find: 'two four', value: '$&' });
      await expect(site.tab.getByLabel('Notes')).toHaveValue('one two\nthree $&');

      expect(await act({ do: 'press', target: '"Notes"', value: 'ctrl+v' })).toMatch(/^sensitive_field/);
      expect(await act({ do: 'press', target: '"Password"', value: 'a' })).toMatch(/^sensitive_field/);
      expect(await act({ do: 'type', target: '"Jump"', value: 'abc' })).toMatch(/^failed[^]*after 1 characters/);
      await expect(site.tab.getByLabel('Password')).toHaveValue('');
    });

    test('a dropdown of divs that listens only to pointer events commits its choice', async ({ ai, site }) => {
      await site.show(`<p>Green</p><div id="box">Pick a colour</div><div id="list" hidden><div>Red</div><div>Green</div></div><script>
        box.addEventListener('pointerdown', () => setTimeout(() => (list.hidden = false), 100));
        list.addEventListener('pointerup', ({ target }) => { report((box.textContent = target.textContent)); list.hidden = true; });</script>`);
      const target = refOf(await ai.call('read_page'), 'clickable "Pick a colour"');
      expect(await ai.call('select_option', { target, value: 'green' })).toMatch(/^completed[^]*clickable "Green"/);
      expect(site.reports).toEqual(['Green']);
    });

    test('check sets a state instead of toggling, and fails if the page will not have it', async ({ ai, site }) => {
      await site.show(`<form onchange="report(event.target.id)"><label><input type="checkbox" id="a" checked> A</label>
        <label><input type="radio" id="b"> B</label><label><input type="checkbox" onclick="return false"> Stuck</label></form>`);
      const check = (name: string, value?: string) =>
        ai.call('act', { steps: [{ do: 'check', target: `"${name}"`, value }] });
      expect(await check('A')).toContain('was checked already');
      await check('A', 'false');
      await check('B');
      expect(await check('Stuck')).toMatch(/^failed \w+\nvalue_rejected/);
      expect(site.reports).toEqual(['a', 'b']);
    });

    test('a button that a message pushes away as it is pressed is still clicked', async ({ ai, site }) => {
      await site.show(
        `<input aria-label="Name" onblur="hint.hidden = false"><p id="hint" hidden style="height: 80px">Looks good</p><p><button onclick="report('saved')">Save</button>`,
      );
      await ai.call('act', {
        steps: [
          { do: 'fill', target: '"Name"', value: 'x' },
          { do: 'click', target: 'button "Save"' },
        ],
      });
      expect(site.reports).toEqual(['saved']);
    });
  });
}

test('a banner is dismissed without consenting, or not at all', async ({ ai, site }) => {
  const banner = (...buttons: string[]) =>
    `<button onclick="report('page')">Reject</button><div style="position: fixed; bottom: 0">We use cookies. ${buttons.map((name) => `<button onclick="report('${name}')">${name}</button>`).join('')}</div>`;
  await site.show(banner('Accept all', 'Only necessary', 'Close'));
  expect(await ai.call('act', { steps: [{ do: 'dismiss' }] })).toMatch(/^completed/);
  await site.show(banner('Accept all', 'OK'));
  expect(await ai.call('act', { steps: [{ do: 'dismiss' }] })).toMatch(/^target_not_found/);
  expect(site.reports).toEqual(['Only necessary']);
});

test('a target is scrolled into view and highlighted', async ({ ai, site }) => {
  await site.show('<button style="margin-top: 4000px">Far</button>');
  await ai.call('act', {
    steps: ['scroll_into_view', 'highlight'].map((kind) => ({ do: kind, target: 'button "Far"' })),
  });
  await expect(site.tab.getByRole('button')).toBeInViewport();
  await expect(site.tab.getByRole('button')).toHaveCSS('outline-style', 'solid');
});
