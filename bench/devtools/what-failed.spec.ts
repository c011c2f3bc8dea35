import { expect } from '@playwright/test';
import { FAULTS, MESSAGES, PLACE, pointsAt } from '../../e2e/libraries/faults';
import { BUILDS, type Build } from '../../e2e/libraries/shop';
import { textOf, type Contender, type Send } from '../contender';
import { record } from '../fixtures';
import { measure } from '../measure';
import { ASKINGS, redeployedShop } from '../pages/debugged';
import { leave } from '../pages/serve';
import { setWatch, test } from './fixtures';

async function ask({ kind }: Contender, send: Send) {
  const call = textOf(send);
  if (kind === 'sitebridge') return call('get_last_error');
  const messages = await call('list_console_messages', { types: ['error'], includeStackTraces: true });
  // Its console has the 500 without an address, in the list and in the message's details alike.
  return `${messages}\n${await call('list_network_requests', { resourceTypes: ['fetch'] })}`;
}

/** Each error's message with its place straight after, and the failed request's address with its status. */
function expectAnswered(reply: string, build: Build) {
  for (const name of ['thrown', 'rejected'] as const) {
    const place = reply.split(MESSAGES[name])[1]?.match(PLACE)?.[0] ?? '';
    expect(pointsAt(place, FAULTS[name], build), `the ${name} error's place in:\n${reply}`).toBe(true);
  }
  expect(reply).toMatch(/POST \S*\/api\/orders \[?500/);
}

for (const build of BUILDS) {
  test(`what failed, and where: ${build}`, async ({ stage, debuggingPeers }) => {
    const page = redeployedShop(build);
    const staged = await stage(page);
    const contenders = [...staged.ours, ...(await debuggingPeers(build === 'mapped'))];

    const first = await measure(
      contenders,
      async ({ contender, tab, send }) => {
        await leave(tab, staged.url);
        // The peer's record ends with the page. SiteBridge's would go on.
        if (contender.kind === 'sitebridge') for (const on of [false, true]) await setWatch(staged, on);
        await page.open(tab, staged.url);
        await page.use(tab);
        expectAnswered(await ask(contender, send), build);
      },
      'staged',
    );
    await record({ job: ASKINGS[0], page: build, results: first });

    const again = await measure(contenders, async ({ contender, send }) =>
      expectAnswered(await ask(contender, send), build),
    );
    await record({ job: ASKINGS[1], page: build, results: again });
  });
}
