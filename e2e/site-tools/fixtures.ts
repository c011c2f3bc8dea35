import type { ImportReport, SiteTool, SiteToolView } from '@sitebridge/protocol';
import type { Chrome } from '../support/chrome';
import { test as base, expect, type SharedSite } from '../support/fixtures';
import type { Gateway } from '../support/gateway';

export { expect };

/** One site's tools, as the person manages them. */
export function siteTools(gateway: Gateway, chrome: Chrome, site: Pick<SharedSite, 'id' | 'name'>) {
  const toolsOf = async (): Promise<SiteToolView[]> => (await gateway.api('GET', `/sites/${site.id}/site-tools`)).tools;
  return {
    toolsOf,
    /** Through the dashboard's route. A tool that the gateway skips fails the test. */
    async importTools(tools: readonly SiteTool[]) {
      const file = { format: 'sitebridge-tools', version: 1, tools };
      const report: ImportReport = await gateway.api('POST', `/sites/${site.id}/import`, file);
      expect(report.skipped).toEqual([]);
    },
    /** Presses the panel's switches, and waits until the gateway has heard of it. */
    async enable(...names: string[]) {
      await chrome.enableTools(site.name, names);
      const enabled = async () => (await toolsOf()).filter((tool) => tool.enabled).map(({ name }) => name);
      await expect.poll(enabled).toEqual(expect.arrayContaining(names));
    },
  };
}

export const test = base.extend<ReturnType<typeof siteTools>>({
  toolsOf: ({ gateway, chrome, site }, use) => use(siteTools(gateway, chrome, site).toolsOf),
  importTools: ({ gateway, chrome, site }, use) => use(siteTools(gateway, chrome, site).importTools),
  enable: ({ gateway, chrome, site }, use) => use(siteTools(gateway, chrome, site).enable),
});
