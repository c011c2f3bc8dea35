import type { SiteTool, SiteToolList } from '@sitebridge/protocol';
import { hashOfTool } from '@sitebridge/site-tools';
import { ToolStore } from '../storage/tool-store';
import { TestGateway } from './test-gateway';

/** A ready site with no tools yet, and the ways in which its browser and the dashboard change them. */
export async function siteWithTools() {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  const { siteId, browser } = site;
  await browser.next('tools');
  const api = (method: string, path: string, body?: unknown) => gateway.api(method, `/sites/${siteId}${path}`, body);
  const list = async (): Promise<SiteToolList> => (await api('GET', '/site-tools')).body;
  return {
    ...{ gateway, site, browser, api, list },
    names: async () => (await list()).tools.map(({ name }) => name),
    async learn(tools: Record<string, unknown>, retired: string[] = []) {
      const drafts = Object.entries(tools).map(([key, tool]) => ({ key, tool }));
      browser.send('learned', { siteId, drafts, retired, skipped: [] });
      await browser.settle();
      // The store takes its edits in turn, so this one comes after.
      await gateway.running.app.get(ToolStore).revise(siteId, () => undefined);
    },
    async report(enabled: readonly SiteTool[], learning = false) {
      const enabledTools = await Promise.all(enabled.map(hashOfTool));
      browser.send('presence', {
        sites: [{ id: siteId, mode: 'ask', origins: [], tab: 'open', learning, enabledTools }],
      });
      await browser.settle();
    },
  };
}
