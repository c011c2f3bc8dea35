import { expect, press, test } from './fixtures';

test('the token leaves the address bar and the history, and outlasts a reload', async ({ dashboard, gateway }) => {
  const { page } = dashboard;
  expect(page.url()).toBe(`${gateway.url}/`);
  const cdp = await page.context().newCDPSession(page);
  const { entries } = await cdp.send('Page.getNavigationHistory');
  expect(entries.map(({ url }) => url)).toEqual(['about:blank', `${gateway.url}/`]);
  await page.reload();
  await expect(dashboard.status).toHaveText('Gateway running');
});

test('with no token or a wrong one, the page says how to get the link', async ({ chrome, gateway }) => {
  const page = await chrome.context.newPage();
  const sent: string[] = [];
  page.on('request', (request) => sent.push(JSON.stringify([request.headers(), request.postData()])));
  await page.goto(gateway.url);
  await expect(page.getByRole('main')).toContainText(/Open your private link.*sitebridge status/);

  await page.goto(`${gateway.url}/#token=not-the-token`);
  await expect(page.getByRole('main')).toContainText(/not for this gateway.*sitebridge status/);
  expect(page.url()).toBe(`${gateway.url}/`);
  expect(sent.join()).toContain('nonce');
  expect(sent.join()).not.toContain('not-the-token');

  await page.goto(gateway.setupLink);
  await expect(page.getByLabel('Site address')).toBeVisible();
  expect(page.url()).toBe(`${gateway.url}/`);
});

test('status is live through a gateway restart, and typed text is kept', async ({
  dashboard,
  gateway,
  site,
  panel,
}) => {
  const { page } = dashboard;
  const status = dashboard.site(site.name).getByRole('status');
  await expect(status).toHaveText('Ready');
  await press(page, 'Add site');

  await gateway.stop();
  await expect(dashboard.status).toHaveText('Gateway offline');
  await expect(status).toHaveText('Unknown');
  await expect(panel.getByRole('banner').getByRole('status')).toHaveText('Offline');
  const paths: string[] = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  await dashboard.addSite('later.test');
  await expect(page.locator('form').getByRole('alert')).toContainText('not answering');
  expect(paths.filter((path) => path !== '/api/proof')).toEqual([]);

  await gateway.start();
  await expect(status).toHaveText('Ready');
  expect(paths.slice(-2)).toEqual(['/api/proof', '/api/events']);
  await expect(panel.getByRole('banner').getByRole('status')).toHaveText('Connected');
  await press(page, 'Add site');
  await expect(dashboard.site('later.test')).toBeVisible();

  await site.tab.close();
  await expect(status).toHaveText('No tab');
});
