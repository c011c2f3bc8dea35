import type { Locator, Page } from '@playwright/test';
import type { Ai } from '../support/ai';
import { test as base, expect } from '../support/fixtures';

export { expect };

/** What the person does in the dashboard. */
export class Dashboard {
  constructor(readonly page: Page) {}

  get status() {
    return this.page.getByRole('banner').getByRole('status');
  }

  get browsers() {
    return this.page.getByRole('list', { name: 'Paired browsers' }).getByRole('listitem');
  }

  site(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  async addSite(address: string, { name = '', origins = '' } = {}) {
    await this.page.getByLabel('Site address').fill(address);
    await this.page.getByLabel('Name', { exact: true }).fill(name);
    await this.page.getByLabel('Allowed origins').fill(origins);
    await press(this.page, 'Add site');
  }

  /** Presses a copy button, and gives what is then on the clipboard. */
  async copy(what: string) {
    await this.page.bringToFront();
    await press(this.page, `Copy ${what}`);
    await expect(this.page.getByRole('button', { name: `Copy ${what}` })).toHaveText('Copied');
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** `what` is as in `site Shop`. */
  async remove(what: string) {
    await press(this.page, `Remove ${what}`);
    await press(this.page.getByRole('alertdialog'), 'Remove');
    await expect(this.page.getByRole('alertdialog')).toBeHidden();
  }
}

export function press(within: Page | Locator, name: string) {
  return within.getByRole('button', { name, exact: true }).click();
}

export const test = base.extend<{ dashboard: Dashboard; editor: Ai }>({
  /** A second AI app on `site`, whose connection is named "Editor". */
  editor: async ({ gateway, site, connect }, use) => {
    const { id } = await gateway.api('POST', '/connections', { name: 'Editor', siteIds: [site.id] });
    await use(await connect({ id: site.id, connectionId: id }));
  },
  dashboard: async ({ chrome, gateway }, use) => {
    await chrome.context.grantPermissions(['clipboard-read', 'clipboard-write'], { origin: gateway.url });
    const dashboard = new Dashboard(await chrome.context.newPage());
    const errors: unknown[] = [];
    for (const page of [dashboard.page, chrome.panel]) {
      page.on('pageerror', (error) => errors.push(error));
      // Angular reports what it catches with "ERROR".
      page.on('console', (line) => /^ERROR|Content Security Policy/.test(line.text()) && errors.push(line.text()));
    }
    await dashboard.page.goto(gateway.setupLink);
    await expect(dashboard.status).toHaveText('Gateway running');
    await use(dashboard);
    expect(errors).toEqual([]);
  },
});
