import { matchPattern } from '@sitebridge/policy';
import { EXTENSION_ID, PANEL_URL, type OfferedSite, type PanelCommand, type Refusal } from '@sitebridge/protocol';
import { INSTALL_PATHS } from '../install-paths';
import { ChromePage, waitFor } from './chrome-page';
import type { DevToolsPipe } from './devtools-pipe';

/** Deciding a card is not among them, and never may be. */
type SetUpCommand = Extract<PanelCommand, { command: 'pair' | 'unpair' | 'allow' }>;

export interface StoredPairing {
  readonly address: string;
  readonly browserId: string;
}

interface ExtensionsPage {
  readonly developerPrivate: { addHostPermission(id: string, pattern: string): Promise<void> };
}

async function command(panel: ChromePage, message: SetUpCommand): Promise<void> {
  const refusal = await panel.run((sent) => chrome.runtime.sendMessage<SetUpCommand, Refusal | null>(sent), message);
  if (refusal) throw new Error(refusal.message);
}

function inPanel<Result>(pipe: DevToolsPipe, work: (panel: ChromePage) => Promise<Result>): Promise<Result> {
  return ChromePage.hidden(pipe, PANEL_URL, async (panel) => {
    // The worker sets this last, so from then on it listens for commands.
    await waitFor('start the extension', () =>
      panel.run(async () => (await chrome.sidePanel.getPanelBehavior()).openPanelOnActionClick),
    );
    return work(panel);
  });
}

/** Google's own builds of Chrome ignore `--load-extension`, and older ones cannot list their extensions. */
export async function ensureLoaded(pipe: DevToolsPipe): Promise<void> {
  const listed = await pipe.send<{ extensions: { id: string }[] }>('Extensions.getExtensions').catch(() => undefined);
  if (listed?.extensions.some(({ id }) => id === EXTENSION_ID)) return;
  await pipe.send('Extensions.loadUnpacked', { path: INSTALL_PATHS.extension });
}

/** Pairs the extension as the person would, unless `isCurrent` accepts the pairing that it has. Gives its browser id. */
export function ensurePaired(
  pipe: DevToolsPipe,
  address: string,
  isCurrent: (pairing: StoredPairing) => boolean,
  issueCode: () => { readonly code: string; readonly browserId: string },
): Promise<string> {
  return inPanel(pipe, async (panel) => {
    // The key stays in the extension.
    const stored = await panel.run(async () => {
      const { pairing } = await chrome.storage.local.get<{ pairing?: StoredPairing | null }>('pairing');
      return pairing && { address: pairing.address, browserId: pairing.browserId };
    });
    if (stored && isCurrent(stored)) return stored.browserId;
    if (stored) await command(panel, { command: 'unpair' });
    const { code, browserId } = issueCode();
    await command(panel, { command: 'pair', address, code });
    return browserId;
  });
}

/** Shows a window with the side panel open. Only `focus` takes the keyboard from what the person is doing. */
export function showPanel(pipe: DevToolsPipe, focus: boolean): Promise<void> {
  return inPanel(pipe, async (panel) => {
    const windowId = await panel.run(async (focused) => {
      const last = await chrome.windows.getLastFocused({ windowTypes: ['normal'] }).catch(() => undefined);
      const id = (last ?? (await chrome.windows.create({})))?.id ?? chrome.windows.WINDOW_ID_CURRENT;
      await chrome.windows.update(
        id,
        focused || last?.state === 'minimized' ? { focused: true } : { drawAttention: true },
      );
      return id;
    }, focus);
    await panel.run((id) => chrome.sidePanel.open({ windowId: id }), windowId);
  });
}

/** Does what "Allow & open" does, in Ask mode, and answers Chrome's own prompt. For a throwaway profile only. */
export async function allowUnasked(
  pipe: DevToolsPipe,
  { id, url, origins }: { readonly id: string; readonly url: string; readonly origins: readonly string[] },
): Promise<void> {
  const patterns = origins.map(matchPattern);
  await ChromePage.hidden(pipe, 'chrome://extensions', async (page) => {
    for (const pattern of patterns) {
      await page.run(
        (extension, host) => (chrome as unknown as ExtensionsPage).developerPrivate.addHostPermission(extension, host),
        EXTENSION_ID,
        pattern,
      );
    }
  });
  await inPanel(pipe, async (panel) => {
    await panel.run((hosts) => chrome.permissions.request({ origins: hosts }), patterns);
    await waitFor('be offered the site', () =>
      panel.run(async (siteId) => {
        const { offeredSites } = await chrome.storage.local.get<{ offeredSites?: OfferedSite[] }>('offeredSites');
        return offeredSites?.some((site) => site.id === siteId);
      }, id),
    );
    await command(panel, { command: 'allow', siteId: id, mode: 'ask', url, origins });
  });
}
