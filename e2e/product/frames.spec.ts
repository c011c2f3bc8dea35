import { refOf } from '../support/ai';
import { expect, test } from '../support/fixtures';

test.use({ mode: 'Autopilot' });

const form = (name: string) =>
  `<label>${name} note <input id="note"></label><input type="password" value="frame-secret"><button onclick="report(note.value); this.after('${name} sent')">Send</button>`;

for (const build of ['extension', 'extension-minimal'] as const) {
  test.describe(build, () => {
    test.use({ build });

    test('frames of allowed origins are read and used, and any other is withheld', async ({
      serve,
      share,
      connect,
    }) => {
      const [main, second, foreign] = [
        await serve('app.test'),
        await serve('second.test'),
        await serve('foreign.test'),
      ];
      // Another site has the foreign origin, so that Chrome itself would let the extension in.
      await share({ url: foreign.origin, name: 'Foreign' });
      main.page('/same', form('Same'));
      second.page('/', form('Second'));
      foreign.page('/frame', `${form('Foreign')}<iframe src="${main.origin}/nested"></iframe>`);
      main.page('/nested', 'Nested words');
      main.page('/unseen', '<button>Unseen</button>');
      main.page(
        '/',
        `<h1>Top</h1><iframe src="/same"></iframe><iframe src="${foreign.origin}/frame" style="position: absolute; left: 400px; top: 0"></iframe>
        <iframe srcdoc="<p>Inline words</p>"></iframe><iframe src="/unseen" hidden></iframe>
        <div style="height: 2000px"></div><iframe src="${second.origin}/" style="border: 9px solid; padding: 7px"></iframe><p>Bottom</p>`,
      );
      const ai = await connect(await share({ url: main.origin, name: 'Main', origins: [second.origin] }));

      const outline = await ai.call('read_page');
      expect(outline).toMatch(
        /# Top\n\(frame\)\ntextbox "Same note"[^]*\(frame withheld\)[^]*Inline words[^]*textbox "Second note"[^]*\(end of frame\)\nBottom$/,
      );
      expect(await ai.call('read_page', { find: 'second note' })).toContain('1 matching');
      expect(await ai.call('click', { target: 'button "Send"' })).toMatch(/^ambiguous_target/);
      expect(await ai.call('click', { target: 'button "Unseen"' })).toMatch(/^target_not_found/);
      expect(await ai.call('click', { target: '450,30' })).toMatch(/^origin_not_allowed/);
      for (const name of ['Same', 'Second']) {
        const send = refOf(outline.slice(outline.indexOf(`${name} note`)), 'button "Send"');
        const steps = [
          { do: 'fill', target: `textbox "${name} note"`, value: name },
          { do: 'click', target: send },
        ];
        expect(await ai.call('act', { steps })).toMatch(new RegExp(`^completed[^]*${name} sent`));
      }
      expect([main.reports, second.reports, foreign.reports]).toEqual([['Same'], ['Second'], []]);
      expect(ai.replies.join()).not.toMatch(/Foreign|Nested|frame-secret/);
    });
  });
}
