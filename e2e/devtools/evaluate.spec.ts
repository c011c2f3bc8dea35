import { expect, test } from './fixtures';

test.use({ mode: 'Autopilot' });

test('a script runs once for each approval, even on Autopilot, and its value comes back redacted', async ({
  ai,
  site,
  chrome,
  person,
}) => {
  site.route('/strict', (response) =>
    response
      .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "script-src 'none'" })
      .end('<title>Strict</title><input type="password" value="hunter2hunter">'),
  );
  await site.tab.goto(`${site.origin}/strict`);
  await chrome.flip(site.name, 'Run scripts');
  const run = (expression: string) => person.approve(ai.call('eval_script', { expression }));

  expect(await run(`(await fetch('/report', { method: 'POST', body: '"ran"' })).status`)).toMatch(
    /^completed \w+\nPOST \/report 204\npage\n204$/,
  );
  expect(site.reports).toEqual(['ran']);
  expect(
    await run(
      `const a = { list: new Set([1]), body: document.body, typed: document.querySelector('input').value }; a.self = a; Promise.resolve(a)`,
    ),
  ).toContain('{"list":[1],"body":"<body>","typed":"[withheld]","self":"(circular)"}');
  expect(await run('nothing.here')).toMatch(/^failed[^]*script_failed[^]*ReferenceError: nothing is not defined/);

  const declined = ai.call('eval_script', { expression: `fetch('/report', { method: 'POST', body: '"declined"' })` });
  await person.press('Decline');
  expect(await declined).toMatch(/^declined/);

  const overtaken = ai.call('eval_script', {
    expression: `fetch('/report', { method: 'POST', body: '"switched off"' })`,
  });
  await person.cards.first().waitFor();
  await chrome.flip(site.name, 'Run scripts', false);
  expect(await person.approve(overtaken)).toMatch(/^failed[^]*access_denied/);
  expect(site.reports).toEqual(['ran']);
});
