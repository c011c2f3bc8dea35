import { expect, test } from '../support/fixtures';

test.use({ approvalWait: 0 });

test('shown links, the start URL, back, forward and reload need no card', async ({ ai, site }) => {
  site.page('/a', '<h1>A</h1>');
  await site.show('<h1>Start</h1><a href="/a">To A</a>');
  const typed = `${site.origin.replace('http://app', 'App')}/a`;
  for (const [url, heading] of [
    ['/a', 'A'],
    ['back', 'Start'],
    ['forward', 'A'],
    ['reload', 'A'],
    ['/', 'Start'],
    [` ${typed} `, 'A'],
  ]) {
    expect(await ai.call('navigate', { url }), url).toMatch(/^completed/);
    await expect(site.tab.getByRole('heading')).toHaveText(heading!);
  }
});

test('a composed address needs a card each time', async ({ ai, site, person }) => {
  site.page('/report-1', '<h1>Report</h1>');
  const reply = await ai.call('navigate', { url: '/report-1' });
  await expect(person.cards).toContainText(`${site.origin}/report-1`);
  await person.press('Approve');
  expect(await ai.outcome(reply)).toMatch(/^completed[^]*# Report/);
  expect(await ai.call('navigate', { url: 'reload' })).toMatch(/^approval_required/);
  expect(await ai.call('navigate', { url: '/' })).toMatch(/^completed/);
  expect(await ai.call('navigate', { url: 'back' })).toMatch(/^approval_required/);
  expect(await ai.call('navigate', { url: '/report-1' })).toMatch(/^approval_required/);
  expect(site.requests.filter((request) => request.includes('report-1'))).toHaveLength(1);
});

test("reloading a form's answer needs a card", async ({ ai, site }) => {
  await site.show('<form method="post"><button>Go</button></form>');
  await Promise.all([site.tab.waitForEvent('load'), site.tab.getByRole('button').click()]);
  expect(await ai.call('navigate', { url: 'reload' })).toMatch(/^approval_required/);
  expect(site.requests).toEqual(['POST /']);
});

test('leaving a page that the person has typed into needs a card', async ({ ai, site, person }) => {
  await site.show('<textarea aria-label="Draft"></textarea><a href="/a">To A</a>');
  await site.tab.getByLabel('Draft').pressSequentially('half a thought');
  expect(await ai.call('click', { target: '[To A]' })).toMatch(/^approval_required/);
  await expect(person.cards).toContainText('input that was not sent');
  expect(site.requests).toEqual([]);
});

test('nothing outside the allowed origins can be reached', async ({ ai, site, serve }) => {
  const [other, samePlace] = [await serve('other.test'), await serve('app.test')];
  await site.show(`<a href="${other.origin}/">Out</a><form action="${other.origin}/"><button>Send</button></form>`);
  const addresses = [
    other.origin,
    samePlace.origin,
    site.origin.replace('http', 'https'),
    '//other.test/',
    'other.test/x',
    'javascript:report(1)',
    'file:///etc/hosts',
  ];
  for (const url of addresses) expect(await ai.call('navigate', { url }), url).toMatch(/^origin_not_allowed/);
  for (const target of ['[Out]', 'button "Send"'])
    expect(await ai.call('click', { target })).toMatch(/^origin_not_allowed/);
  expect([...other.requests, ...samePlace.requests, ...site.reports]).toEqual([]);
});

test('a redirect that leaves the allowed origins is not read', async ({ ai, site, serve }) => {
  const other = await serve('other.test');
  other.page('/', `<title>Elsewhere</title><button onclick="report('pressed')">Elsewhere</button>`);
  site.redirect('/out', `${other.origin}/`);
  await site.show('<h1>Start</h1><a href="/out">Out</a>');
  expect(await ai.call('click', { target: '[Out]' })).toMatch(/^failed \w+\norigin_not_allowed/);
  expect(await ai.call('click', { target: 'button' })).toMatch(/^origin_not_allowed/);
  expect(await ai.call('navigate', { url: 'back' })).toMatch(/^completed[^]*# Start/);
  expect(ai.replies.join()).not.toMatch(/Elsewhere|other\.test/);
  expect(other.reports).toEqual([]);
});

test('the person can sign in on another origin, even one that another site is allowed', async ({
  ai,
  site,
  serve,
  share,
  chrome,
}) => {
  const sso = await serve('sso.test');
  await share({ url: sso.origin, name: 'Accounts' });
  sso.page('/login', `<title>Company login</title><p>Company login</p><a href="${site.origin}/">Continue</a>`);
  await site.tab.goto(`${sso.origin}/login`);
  for (const tool of ['read_page', 'read_selection']) expect(await ai.call(tool)).toMatch(/^origin_not_allowed/);
  expect(await ai.call('site_status')).toContain('outside the allowed origins');
  await expect(chrome.entry(site.name)).toContainText(/outside|away/i);
  expect(await ai.call('navigate', { url: '/' })).toMatch(/^approval_required/);
  expect(ai.replies.join()).not.toMatch(/Company|sso\.test/);
  await site.tab.getByRole('link').click();
  await site.tab.waitForURL(`${site.origin}/`);
  expect(await ai.call('read_page')).toContain('# Home');
});

test('a site can have a second origin, and loses it when the dashboard takes it away', async ({
  serve,
  share,
  connect,
  gateway,
}) => {
  const [main, docs] = [await serve('app.test'), await serve('docs.test')];
  main.page('/', `<a href="${docs.origin}/">Docs</a>`);
  docs.page('/', '<h1>Manual</h1>');
  const site = await share({ url: main.origin, name: 'Both', origins: [docs.origin] });
  const ai = await connect(site);
  expect(await ai.call('click', { target: '[Docs]' })).toContain('# Manual');
  expect(await ai.call('navigate', { url: 'back' })).toContain('[Docs]');
  await ai.call('click', { target: '[Docs]' });
  await gateway.api('PATCH', `/sites/${site.id}`, { origins: [] });
  expect(await ai.call('read_page')).toMatch(/^origin_not_allowed/);
  await gateway.api('PATCH', `/sites/${site.id}`, { origins: [docs.origin] });
  expect(await ai.call('read_page')).toMatch(/^origin_not_allowed/);
});

test('a page that is not the one asked for is an error that names the cause', async ({ ai, site }) => {
  site.page(
    '/login',
    '<form><input aria-label="User"><input type="password" aria-label="Password"><button>Sign in</button></form>',
  );
  site.redirect('/orders', '/login');
  site.page('/busy', 'Slow down', 429);
  site.route('/broken', (response) => response.destroy());
  const codes = {
    orders: 'signed_out',
    busy: 'rate_limited',
    missing: 'navigation_failed',
    broken: 'navigation_failed',
  };
  await site.show(
    Object.keys(codes)
      .map((path) => `<a href="/${path}">${path}</a> `)
      .join(''),
  );
  for (const [path, code] of Object.entries(codes)) {
    expect(await ai.call('click', { target: `[${path}]` }), path).toMatch(new RegExp(`^failed \\w+\\n${code}`));
    expect(await ai.call('navigate', { url: '/' }), path).toMatch(/^completed[^]*\[orders\]/);
  }
});

test('"Use current tab" shares the tab in front, and only one on the site', async ({
  serve,
  gateway,
  chrome,
  panel,
  connect,
}) => {
  const [server, other] = [await serve('app.test'), await serve('other.test')];
  server.page('/inbox', '<h1>Inbox</h1>');
  const site = await gateway.cli('site', 'add', server.origin, '--name', 'Mail');
  await chrome.acceptAccessPrompt(site.origins);
  const tab = await chrome.context.newPage();
  await tab.goto(other.origin);
  await panel.getByRole('button', { name: 'Use current tab' }).click();
  await expect(panel.getByText('The current tab is not on')).toBeVisible();
  await expect(gateway.cli('site', 'ready', site.id)).rejects.toThrow(/side panel/);

  await tab.goto(`${server.origin}/inbox`);
  await panel.getByRole('button', { name: 'Use current tab' }).click();
  await expect.poll(async () => (await gateway.api('GET', '/overview')).sites[0].presence?.tab).toBe('open');
  await gateway.cli('site', 'ready', site.id);
  const ai = await connect({ id: site.id, connectionId: (await gateway.api('GET', '/overview')).connections[0].id });
  expect(await ai.call('read_page')).toContain('# Inbox');
  expect(server.requests).toEqual(['GET /inbox']);
});
