import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { answer, Api, BEARER, CSRF } from './api';
import { expect, test as base } from './fixtures';

const test = base.extend<{ api: Api; run: (name: string, args?: object) => Promise<string> }>({
  api: async ({ site, importTools, enable }, use) => {
    const api = new Api(site);
    await api.show();
    await importTools(api.tools);
    await enable(...api.tools.map(({ name }) => name));
    await use(api);
  },
  run: ({ ai, api: _enabled }, use) => use((name, args = {}) => ai.call('run_site_tool', { name, args })),
});

test('a read pages by itself, filters, sorts, counts and sums, and says how complete it is', async ({
  run,
  api,
  site,
}) => {
  expect(await run('list_people')).toMatch(/^All 45 rows\.\npage\nid\|name\n1\|Person 1\n[^]*\n45\|Person 45$/);
  expect(
    await run('list_people', { where: ['hours < 3', 'team.name = sales'], fields: ['id', 'hours'], sort: '-hours' }),
  ).toBe('3 matching, among 45 rows.\npage\nid|hours\n7|2\n1|0\n41|0');
  const hours = api.people.reduce((sum, person) => sum + person['hours'], 0);
  expect(await run('list_people', { sum: 'hours' })).toBe(`45 rows.\nSum of "hours": ${hours}`);
  site.requests.length = 0;
  expect(await run('list_people', { count: true })).toBe('45 rows.');
  expect(await run('list_people', { limit: 2 })).toMatch(/^First 2 of 45 rows\./);
  expect(site.requests).toHaveLength(2);
  expect(await run('get_person', { id: 2, fields: 'name,team.name' })).toBe(
    'page\n{"name":"Person 2","team.name":"Support"}',
  );
  expect(await run('list_people', { fields: ['wage'] })).toMatch(/^invalid_input.*"hours"/);

  // A secret is neither shown nor guessed.
  expect(await run('get_person', { id: 2 })).toContain('"api_key":"[withheld]"');
  expect(await run('list_people', { where: ['api_key ~ key-of'] })).toMatch(/^0 matching/);
  site.requests.length = 0;
  for (const id of ['..', '1/../../teams', '1?x=1', '%2e%2e', 'delete', ''])
    expect(await run('get_person', { id })).toMatch(/^invalid_input/);
  expect(site.requests).toEqual([]);
});

test('a read waits out a 429, and names a sign-in page and a redirect for what they are', async ({
  run,
  site,
  serve,
  gateway,
  ai,
}) => {
  const outside = await serve('outside.test');
  const times: number[] = [];
  site.route('/api/people/1', (response) =>
    times.push(Date.now()) === 1
      ? answer(response, 429, {}, { 'retry-after': '1' })
      : answer(response, 200, { said: `${BEARER} ${CSRF}` }),
  );
  expect(await run('get_person', { id: 1 })).toBe('page\n{"said":"[withheld] [withheld]"}');
  expect(times[1]! - times[0]!).toBeGreaterThanOrEqual(1_000);
  site.route('/api/people/2', (response) => answer(response, 429, {}, { 'retry-after': '600' }));
  expect(await run('get_person', { id: 2 })).toMatch(/^rate_limited.*600 s/);
  site.page('/api/people/3', '<form><input name="user"><input type="password"><button>Sign in</button></form>');
  expect(await run('get_person', { id: 3 })).toMatch(/^signed_out/);
  site.redirect('/api/people/4', `${outside.origin}/collect`);
  expect(await run('get_person', { id: 4 })).toMatch(/^origin_not_allowed/);
  expect(outside.requests).toEqual([]);
  await site.tab.evaluate(() => localStorage.clear());
  expect(await run('get_person', { id: 5 })).toMatch(/^signed_out.*localStorage/);

  const files = (await readdir(gateway.dataDir, { recursive: true, withFileTypes: true })).filter((entry) =>
    entry.isFile(),
  );
  const kept = await Promise.all(files.map(({ parentPath, name }) => readFile(join(parentPath, name), 'latin1')));
  expect(kept.join('')).toContain('get_person');
  for (const token of [BEARER, CSRF]) expect([...kept, gateway.output, ...ai.replies].join('')).not.toContain(token);
});

test('many rows go under one card, keep their other fields, and a stale one is left alone', async ({
  run,
  api,
  person,
}) => {
  const before = structuredClone(api.people);
  const rows = [
    { id: 'Person 3', hours: 11 },
    { id: 4, hours: 12, team_id: 'sales' },
    { id: 5, hours: 13 },
    { id: 6, hours: 99 },
    { id: 77, hours: 1 },
  ];
  expect(await run('update_person', { rows, dry_run: true })).toMatch(
    /^Dry run[^]*Person 3 \(3\): hours "14" → "11"\nPerson 4 \(4\): .*"Support \(2\)" → "Sales \(1\)"/,
  );
  expect(api.writes).toEqual([]);

  const call = run('update_person', { rows });
  await expect(person.cards).toContainText(/Person 3 \(3\)[^]*14[^]*11[^]*Person 5/);
  api.people[4] = before[4] = { ...before[4], name: 'Renamed meanwhile', version: 2 };
  const reply = await person.approve(call);
  expect(reply).toMatch(
    /^failed[^]*2 of 5 rows were written[^]*Person 3, 4: saved and read back\n5: conflict[^]*6: value_rejected[^]*77: not_found[^]*is too many/,
  );
  expect(api.writes).toEqual(['PUT /api/people/3', 'PUT /api/people/4', 'PUT /api/people/6']);
  expect(api.people).toEqual(
    before
      .with(2, { ...before[2], hours: 11, version: 2 })
      .with(3, { ...before[3], hours: 12, team: api.teams[0], version: 2 }),
  );

  expect(await run('update_person', { id: [3], hours: 11 })).toMatch(/^Already so/);
  expect(await run('update_person', { id: 3, hours: 1, expect: { hours: 14 } })).toMatch(/^conflict/);
  expect(await run('update_person', { id: 3, team_id: 'Legal' })).toMatch(/^not_found[^]*Sales \(1\), Support \(2\)/);
  expect(await run('update_person', { where: ['hours < 5'], hours: 1 })).toMatch(/^invalid_input: where/);
  expect(api.writes).toHaveLength(3);
});

test.describe('on Autopilot', () => {
  test.use({ mode: 'Autopilot' });

  test('a receipt says what reading back shows, whatever the status', async ({ run, api, person, site }) => {
    const setHours = (hours: number) => run('update_person', { id: 1, hours });
    expect(await setHours(5)).toMatch(/^completed \w+\nSaved and read back/);
    api.meddle = (response) => (answer(response, 200, { ok: true }), true);
    expect(await setHours(6)).toMatch(/^failed[^]*old values[^]*"hours":5/);
    api.meddle = (response) => (
      response.writeHead(200, { 'content-type': 'text/html' }).end('<input type="password">'),
      true
    );
    expect(await setHours(7)).toMatch(/^failed[^]*signed_out/);
    api.meddle = (response) => (answer(response, 409, { message: 'Edited by another' }), true);
    expect(await setHours(8)).toMatch(/^failed[^]*conflict[^]*Edited by another/);
    api.meddle = (response) => (answer(response, 504, {}), true);
    expect(await setHours(9)).toMatch(/^unknown[^]*outcome_lost/);
    api.meddle = (response) => ((api.people[0]!['hours'] = 10), answer(response, 500, {}), true);
    expect(await setHours(10)).toMatch(/^completed \w+\nSaved and read back/);
    expect(api.writes).toHaveLength(6);

    expect(await run('create_person', { name: 'New' })).toMatch(/^completed[^]*\{"id":46\}$/);
    const removal = run('remove_person', { id: 2 });
    await expect(person.cards).toContainText('Person 2 (2)');
    expect(await person.approve(removal)).toMatch(/^completed \w+\nSaved and read back/);
    expect(site.requests).toContain('DELETE /api/people/2');

    // A browser would send the DELETE on to the address that a 302 names.
    site.route('/api/people/3', (response, { method }) =>
      method === 'DELETE'
        ? response.writeHead(302, { location: '/api/people/4' }).end()
        : answer(response, 200, { id: 3 }),
    );
    expect(await person.approve(run('remove_person', { id: 3 }))).not.toMatch(/^completed/);
    expect(api.writes.slice(-2)).toEqual(['DELETE /api/people/2', 'DELETE /api/people/3']);
  });
});
