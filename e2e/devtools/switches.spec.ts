import { expect, test } from './fixtures';

test('the script switch is off by default', async ({ ai, chrome, site, person }) => {
  expect(await ai.call('eval_script', { expression: '1 + 1' })).toContain('"Run scripts"');
  await chrome.flip(site.name, 'Run scripts');
  expect(await person.approve(ai.call('eval_script', { expression: '600 + 66' }))).toContain('666');
});
