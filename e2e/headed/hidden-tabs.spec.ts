import { sample, takePicture } from '../libraries/picture';
import { expect } from '../support/fixtures';
import type { WebServer } from '../support/web-server';
import { HAS_XVFB, share, test } from './fixtures';
import type { HeadedChrome } from './headed-chrome';

const PAGE = `<style>html { background: #f00 }</style><input id="city" aria-label="City"> <button id="go">Go</button><p id="out"></p>
  <script>
    go.onclick = () => {
      report({ clicked: city.value });
      requestAnimationFrame(() => { out.textContent = 'Drawn for ' + city.value; document.documentElement.style.background = '#00f'; });
    };
    onload = () => report('loaded ' + document.visibilityState);
    document.onvisibilitychange = () => report(document.visibilityState);
  </script>`;

interface Scene {
  readonly panel: HeadedChrome['panel'];
  readonly server: WebServer;
  readonly tabId: number;
}

async function cover({ panel, server }: Scene): Promise<void> {
  await panel.run(() => chrome.tabs.create({ url: 'about:blank' }));
  await expect.poll(() => server.reports).toContain('hidden');
}

const HIDINGS: Record<string, (scene: Scene) => Promise<void>> = {
  'is in the background': cover,
  'was loaded while hidden': async (scene) => {
    await cover(scene);
    await scene.panel.run((id) => chrome.tabs.reload(id), scene.tabId);
    await expect.poll(() => scene.server.reports).toContain('loaded hidden');
  },
  'is discarded': async (scene) => {
    await cover(scene);
    expect(await scene.panel.run((id) => chrome.tabs.discard(id), scene.tabId)).toMatchObject({ discarded: true });
  },
};

function whatThePersonSees({ panel }: HeadedChrome): Promise<unknown> {
  return panel.run(async () =>
    (await chrome.windows.getAll({ populate: true })).map(({ state, tabs }) => [
      state,
      tabs!.find(({ active }) => active)!.id,
    ]),
  );
}

test.skip(!HAS_XVFB, 'These need a real window, under Xvfb.');

for (const build of ['extension', 'extension-minimal'] as const) {
  test.describe(build, () => {
    test.use({ build });

    for (const [state, hide] of Object.entries(HIDINGS)) {
      test(`a tab that ${state} is worked in or refused truthfully, and stays behind`, async ({
        headed,
        gateway,
        serve,
        connect,
      }) => {
        const { panel } = headed;
        const server = await serve('app.test');
        server.page('/', PAGE);
        const ai = await connect(await share(gateway, headed, server));
        const [tab] = await panel.run(() => chrome.tabs.query({ active: true }));
        await hide({ panel, server, tabId: tab!.id! });
        const before = await whatThePersonSees(headed);

        const filled = await ai.call('fill_field', { target: 'textbox "City"', value: 'Lima' });
        expect(await whatThePersonSees(headed)).toEqual(before);
        // Chrome gives a discarded tab no size until it is shown, and only the debugger can lend it one.
        if (build === 'extension-minimal' && state === 'is discarded')
          return expect(filled).toMatch(/^failed[^]*unloaded.*to the front/);
        expect(filled).toMatch(/^completed/);
        const reply = await ai.call('click', { target: 'button "Go"' });
        expect(reply).toMatch(/^completed/);
        await expect
          .poll(() => server.reports.filter((report) => typeof report === 'object'))
          .toEqual([{ clicked: 'Lima' }]);
        // Only the debugger makes a hidden tab draw, and not even that one that was discarded.
        if (build === 'extension' && state !== 'is discarded') {
          expect(reply).toContain('Drawn for Lima');
          expect((await panel.run(sample, await takePicture(ai))).corners).toEqual(['#00f', '#00f']);
        } else {
          expect.soft(reply).toMatch(/in the background/);
          expect(await ai.call('screenshot')).toMatch(
            build === 'extension' ? /access_denied.*unloaded/ : /debugger_unavailable.*minimal extension/,
          );
        }
        if (build === 'extension' && state === 'is discarded') {
          expect(await ai.call('tabs', { action: 'open' })).toMatch(/^completed/);
          expect((await panel.run(sample, await takePicture(ai))).corners).toEqual(['#f00', '#f00']);
        }
        expect(await whatThePersonSees(headed)).toEqual(before);
      });
    }
  });
}
