import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { record, test } from '../fixtures';
import { READ_PAGES, titleFor } from '../pages/read-pages';
import { load } from '../pages/serve';
import { omissions } from './omissions';
import { visibleIn } from './visible';

for (const page of READ_PAGES) {
  test(titleFor('complete', page), async ({ stage }) => {
    const { url, ours } = await stage(page);
    const { tab, ways, send } = ours[0];
    await load(tab, url);
    const reply = await ways(send).read();
    writeFileSync(test.info().outputPath('read.txt'), reply);
    const visible = await visibleIn(tab);
    const missing = omissions(visible, reply);
    await record({
      series: `complete ${page.name}`,
      values: [visible.texts.length, visible.controls.length, missing.length],
    });

    const doctored = {
      'a text': reply.replaceAll(page.lastWords, ''),
      'the refs of links': reply.replace(/\] e\d+/g, ']'),
    };
    for (const [loss, text] of Object.entries(doctored))
      expect(omissions(visible, text).length, `the check notices the loss of ${loss}`).toBeGreaterThan(missing.length);
    const tally = [...new Set(missing)].map((what) => `${missing.filter((each) => each === what).length} × ${what}`);
    expect(tally, 'what the read lacks').toEqual([]);
  });
}
