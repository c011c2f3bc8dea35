import { allowances } from '../state/cells';
import { expectNavigation } from './navigation';
import { opening, registerPageWorld } from './scripts';
import { free, hold, share, tabsOf } from './site-tabs';
import { relocate } from './tracking';
import { reviseTrail } from './trail';

/** Shares a tab that Chrome has just opened. */
export async function join(siteId: string, tabId: number, holder?: string): Promise<void> {
  await share(siteId, tabId, holder);
  await relocate(tabId);
}

/** Opens a tab for a site. One that an AI app opens stays in the background, so that the person's focus is not taken. */
export async function openTab(
  siteId: string,
  url: string,
  options: { readonly active: boolean; readonly holder?: string },
): Promise<number | undefined> {
  opening.add(siteId);
  try {
    await registerPageWorld();
    const hasWindow = (await chrome.windows.getAll({ windowTypes: ['normal'] })).length > 0;
    const { active, holder } = options;
    const opened = hasWindow
      ? await chrome.tabs.create({ url, active })
      : (await chrome.windows.create({ url, focused: active }))?.tabs?.[0];
    if (opened?.id === undefined) return undefined;
    if (!opened.url) expectNavigation(opened.id);
    await reviseTrail(opened.id, () => ({ posted: false }));
    await join(siteId, opened.id, holder);
    if (holder !== undefined) await hold(opened.id, holder);
    return opened.id;
  } finally {
    opening.delete(siteId);
  }
}

/** The person's own choice of tab goes to the AI app that last worked on the site. */
export async function adoptTab(siteId: string, tabId: number): Promise<void> {
  const lastHolder = (): string | undefined => tabsOf(siteId).find((tab) => tab.holder !== undefined)?.holder;
  const before = lastHolder();
  await free((tab) => tab.tabId === tabId && tab.holder !== before);
  await join(siteId, tabId);
  // An AI app's first call may have taken another tab meanwhile.
  const holder = before ?? lastHolder();
  if (holder !== undefined) await hold(tabId, holder);
}

export async function focusTab(tabId: number): Promise<void> {
  const tab = await chrome.tabs.update(tabId, { active: true });
  if (tab) await chrome.windows.update(tab.windowId, { focused: true });
}

export async function showTab(siteId: string): Promise<void> {
  const [tab] = tabsOf(siteId);
  const url = allowances.value[siteId]?.url;
  if (tab) await focusTab(tab.tabId);
  else if (url) await openTab(siteId, url, { active: true });
}
