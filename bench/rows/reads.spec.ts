import { LIST_TOOLS } from '../contenders/mcp-client';
import { record, test } from '../fixtures';
import { measure, type Turn } from '../measure';
import { READ_PAGES, titleFor } from '../pages/read-pages';
import { STDTYPES, TODOMVC } from '../pages/tuning';
import { expectWords, loadIn, withoutBatches } from './jobs';

test('tool definitions', async ({ stage, peers }) => {
  const { ours } = await stage(TODOMVC);
  const contenders = [...ours, ...withoutBatches(peers).filter(({ kind }) => kind === 'mcp peer')];
  const results = await measure(contenders, async ({ send }) => expectWords((await send(LIST_TOOLS)).text, 'click'));
  await record({ job: 'tool definitions', page: '', results });
});

for (const page of READ_PAGES) {
  test(titleFor('read', page), async ({ stage, peers }) => {
    const { url, ours, fromShell } = await stage(page);
    const contenders = [...ours, ...withoutBatches(peers)];
    const { tab } = ours[0];
    await loadIn(contenders, url);
    const about = { page: page.name, elements: await tab.evaluate(() => document.querySelectorAll('*').length) };

    const read = async ({ timed }: Turn) => expectWords(await timed.read(), page.firstWords, page.lastWords);
    const inToolTable = page === TODOMVC || page === STDTYPES ? [fromShell] : [];
    await record({ job: 'read again', ...about, results: await measure([...contenders, ...inToolTable], read) });
    const results = await measure(contenders, (turn) => turn.tab.reload().then(() => read(turn)));
    await record({ job: 'read just loaded', ...about, results });
  });
}
