import { test as base, expect } from '../support/fixtures';

export { expect };

/** `ai` is connected to `site`, whose developer tools are on and whose tab is being recorded. */
export const test = base.extend({
  ai: async ({ ai, chrome, site }, use) => {
    await chrome.flip(site.name, 'Developer tools');
    await expect.poll(() => ai.toolNames()).toContain('list_network_requests');
    const reply = await ai.call('list_network_requests');
    expect(ai.isError, reply).toBe(false);
    await use(ai);
  },
});
