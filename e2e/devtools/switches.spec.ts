import { expect, test } from '../ui/fixtures';

const DEVTOOLS = 'Developer tools';
const SCRIPTS = 'Run scripts';

test("a site's switch gives its own AI apps the tools, and takes them back", async ({
  ai,
  site,
  chrome,
  gateway,
  dashboard,
  serve,
  share,
  connect,
}) => {
  const { id: connectionId } = await gateway.api('POST', '/connections', { name: 'Editor', siteIds: [site.id] });
  const apps = [ai, await connect({ id: site.id, connectionId }, 'stdio')];
  const other = await share({ url: `${(await serve('shop.test')).origin}/`, name: 'Shop' });
  const bystanders = [await connect(other), await connect(other, 'stdio')];
  const core = await ai.toolNames();
  const tag = (name: string) => dashboard.site(name).getByText('Developer tools on');
  expect(core).not.toContain('get_last_error');

  await chrome.entry(site.name).getByRole('switch', { name: DEVTOOLS }).press('Space');
  await expect.poll(() => apps.map(({ toolChanges }) => toolChanges)).toEqual([1, 1]);
  for (const app of apps) expect(await app.toolNames()).toEqual(expect.arrayContaining([...core, 'get_last_error']));
  for (const app of bystanders) expect(await app.toolNames()).toEqual(core);
  expect(await bystanders[0]!.call('get_last_error')).toMatch(/^access_denied/);
  expect(await ai.call('site_status')).toMatch(
    /^developer tools: on\ngateway: .*\nAI apps .*: "AI app" as "Test app" \(you\), "Editor" as "Test app"$/m,
  );
  expect(await gateway.cli('call', 'list_network_requests', '--site', site.id)).not.toHaveProperty('isError');
  await expect(tag(site.name)).toBeVisible();
  await expect(tag(other.name)).toBeHidden();

  await chrome.flip(site.name, DEVTOOLS, false);
  await expect.poll(() => apps.map(({ toolChanges }) => toolChanges)).toEqual([2, 2]);
  for (const app of apps) {
    expect(await app.toolNames()).toEqual(core);
    expect(await app.call('get_last_error')).toMatch(/^access_denied: .*"Developer tools"/);
  }
  await expect(tag(site.name)).toBeHidden();
  expect(bystanders.map(({ toolChanges }) => toolChanges)).toEqual([0, 0]);
});

test('a script needs its own switch, and its card hides nothing', async ({ ai, site, chrome, person }) => {
  await site.show('<h1>Orders</h1>');
  const scripts = chrome.entry(site.name).getByRole('switch', { name: SCRIPTS });
  await expect(scripts).toBeHidden();
  await chrome.flip(site.name, DEVTOOLS);
  await expect.poll(() => ai.toolNames()).toContain('eval_script');
  await expect(scripts).not.toBeChecked();
  expect(await ai.call('eval_script', { expression: 'report("early")' })).toMatch(/access_denied: .*"Run scripts"/);

  await chrome.flip(site.name, SCRIPTS);
  const filler = Array.from({ length: 300 }, (_, index) => `  void ${index};`);
  const padded = `document.title; /* \u202e<b> */${'\n'.repeat(6001)}0;${' '.repeat(9000)}report("padded");`;
  const reply = ai.call('eval_script', { expression: [padded, ...filler, 'report("last")'].join('\n') });
  const lines = person.cards.getByRole('group', { name: 'Script' }).locator('.line');
  await expect(person.cards.getByText('Script can read anything')).toBeInViewport({ ratio: 1 });
  expect(await lines.allInnerTexts()).toEqual([
    'document.title; /* \\u{202e}<b> */',
    '6,000 blank lines',
    '0;9,000 spacesreport("padded");',
    ...filler,
    'report("last")',
  ]);
  await expect(lines.nth(2)).toBeInViewport({ ratio: 1 });
  await person.cards.getByRole('button', { name: 'Approve', exact: true }).focus();
  await expect(lines.last()).toBeInViewport();
  expect(site.reports).toEqual([]);
  expect(await person.approve(reply)).toMatch(/^completed/);
  await expect.poll(() => site.reports.toSorted()).toEqual(['last', 'padded']);

  await chrome.flip(site.name, DEVTOOLS, false);
  await expect.poll(() => ai.toolNames()).not.toContain('eval_script');
  await chrome.flip(site.name, DEVTOOLS);
  await expect.poll(() => ai.toolNames()).toContain('eval_script');
  await expect(scripts).not.toBeChecked();
  expect(await ai.call('eval_script', { expression: 'report("late")' })).toMatch(/access_denied: .*"Run scripts"/);
});

test('after Cancel on the debugging bar, the panel says so and can resume', async ({ ai, site, chrome }) => {
  await chrome.flip(site.name, DEVTOOLS);
  await expect.poll(() => ai.toolNames()).toContain('list_network_requests');
  await ai.call('list_network_requests');
  // A headless Chrome shows no bar, so this does what its Cancel does: detach, and tell the extension why.
  await (
    await chrome.worker()
  ).evaluate(async () => {
    const api = (globalThis as any).chrome.debugger;
    for (const { tabId } of await api.getTargets())
      if (tabId)
        await api.detach({ tabId }).then(
          () => api.onDetach.dispatch({ tabId }, 'canceled_by_user'),
          () => undefined,
        );
  });
  const stopped = chrome.entry(site.name).getByText('Recording has stopped');
  await expect(stopped).toBeVisible();
  expect(await ai.call('list_network_requests')).toMatch(/debugger_unavailable: .*Cancel/);

  await chrome.entry(site.name).getByRole('button', { name: 'Resume recording' }).press('Enter');
  await expect(stopped).toBeHidden();
  await expect(chrome.entry(site.name).getByRole('switch', { name: DEVTOOLS })).toBeFocused();
  await ai.call('list_network_requests');
  await site.tab.evaluate(() => fetch('/resumed'));
  await expect.poll(() => ai.call('list_network_requests')).toContain('/resumed');
});

test.describe(() => {
  test.use({ build: 'extension-minimal' });

  test('the minimal extension says that the developer tools need the full one', async ({ site, chrome }) => {
    const control = chrome.entry(site.name).getByRole('switch', { name: DEVTOOLS });
    await expect(control).toBeDisabled();
    await expect(control).toHaveAccessibleDescription(/Needs the full extension/);
  });
});
