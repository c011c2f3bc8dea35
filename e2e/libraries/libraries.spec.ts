import { refOf } from '../support/ai';
import { expect, test } from '../support/fixtures';
import { installLibraries } from './bundle';
import { modelText, serveMonaco, showLibrary } from './library-page';

const CODE = Array.from({ length: 400 }, (_, index) => `  const row${index + 1} = price("item ${index + 1}");`).join(
  '\n',
);

// In one worker, so that the libraries are installed and bundled once.
test.describe.configure({ mode: 'default' });
test.beforeAll(() => {
  test.setTimeout(300_000);
  installLibraries();
});

for (const build of ['extension', 'extension-minimal'] as const) {
  test.describe(build, () => {
    test.use({ build, mode: 'Autopilot' });

    test('the state of a React or Angular form holds the values, also after a re-render', async ({ ai, site }) => {
      for (const library of ['react', 'angular']) {
        await test.step(library, async () => {
          await showLibrary(site, library);
          const values = { city: 'Lima', day: '2027-01-31', size: 'l' };
          const steps = [
            { do: 'fill', target: '"City"', value: values.city },
            { do: 'fill', target: '"Day"', value: values.day },
            { do: 'select', target: '"Size"', value: 'Large' },
            ...['Print', 'Render', 'Print'].map((name) => ({ do: 'click', target: `button "${name}"` })),
          ];
          expect(await ai.call('act', { steps })).toMatch(/^completed/);
          await expect.poll(() => site.reports).toEqual([0, 1].map((renders) => ({ ...values, renders })));
          await expect(site.tab.getByLabel('City')).toHaveValue(values.city);
          await expect(site.tab.getByLabel('Size').locator(':checked')).toHaveText('Large');
          site.reports.length = 0;
        });
      }
    });

    test('a rich editor that is filled twice holds the text once, and a phrase can be replaced', async ({
      ai,
      site,
    }) => {
      for (const library of ['prosemirror', 'lexical']) {
        await test.step(library, async () => {
          await showLibrary(site, library);
          const target = 'textbox "Story"';
          const story = 'The red fox ran.\nThe grey owl slept.';
          const edits = [
            [{ do: 'fill', value: 'A first draft.' }, 'A first draft.'],
            [{ do: 'fill', value: story }, story],
            [{ do: 'fill', value: story }, story],
            [{ do: 'replace', find: 'grey owl', value: 'barn cat' }, 'The red fox ran.\nThe barn cat slept.'],
            [{ do: 'replace', find: 'red ', value: '' }, 'The fox ran.\nThe barn cat slept.'],
            [{ do: 'fill', value: '' }, ''],
          ] as const;
          for (const [step, text] of edits) {
            expect(await ai.call('act', { steps: [{ ...step, target }] })).toMatch(/^completed/);
            expect(await modelText(site)).toBe(text);
          }
        });
      }
    });

    test('any line of a code editor can be read, and one phrase replaced', async ({ ai, site }) => {
      serveMonaco(site);
      for (const library of ['codemirror', 'monaco-amd']) {
        await test.step(library, async () => {
          await showLibrary(site, library, CODE);
          const target = 'textbox "Code editor"';
          await expect(site.tab.locator('#app')).toContainText('row1');
          await expect(site.tab.locator('#app')).not.toContainText('row317');
          expect(await ai.call('read_page', { find: 'row317' })).toContain('item 317');
          expect(await ai.call('read_page', { target, max_chars: 30_000 })).toContain(JSON.stringify(CODE));

          const replace = (find: string): Promise<string> =>
            ai.call('act', { steps: [{ do: 'replace', target, find, value: 'cost({ id: 317 }' }] });
          for (const notOnce of ['price(', 'item 401']) expect(await replace(notOnce)).not.toMatch(/^completed/);
          expect(await replace('price("item 317"')).toMatch(/^completed/);
          expect(await modelText(site)).toBe(CODE.replace('price("item 317"', 'cost({ id: 317 }'));
        });
      }
    });

    test('a Monaco whose model is out of reach is read as partial, and is not edited', async ({ ai, site }) => {
      await showLibrary(site, 'monaco-module', CODE);
      await expect(site.tab.locator('#app')).toContainText('row1');
      expect(await site.tab.evaluate('typeof monaco')).toBe('undefined');
      for (const options of [{}, { find: 'row317' }])
        expect.soft(await ai.call('read_page', options)).toMatch(/partial|only (?:some|part)/i);
      const target = refOf(await ai.call('read_page'), 'textbox');
      for (const step of [{ do: 'fill' }, { do: 'type' }, { do: 'replace', find: 'row1 ' }]) {
        const steps = [{ ...step, target, value: 'changed' }];
        expect.soft(await ai.call('act', { steps })).toMatch(/^(?:wrong_target|target_disabled)/);
        expect(await modelText(site)).toBe(CODE);
      }
    });
  });
}

test.describe('with zone.js', () => {
  test.use({ mode: 'Autopilot' });

  test("a page's requests work when its tab is shared after it loaded", async ({ ai, site, chrome }) => {
    site.route('/data', (response) => response.end('"Loaded"'));
    await showLibrary(site, 'zone');
    const tab = await chrome.context.newPage();
    await tab.goto(site.origin);
    await tab.waitForFunction(() => !(Symbol.for('sitebridge') in window));
    await tab.evaluate(`document.title = 'Late'`);
    await chrome.panel.getByRole('button', { name: 'Use current tab' }).click();
    await expect.poll(() => ai.call('read_page')).toContain('"Late"');
    expect(await ai.call('click', { target: 'button "Load"' })).toContain('Loaded');
    await expect(tab.locator('#app p')).toHaveText('Loaded');
  });
});
