import { defineConfig } from '@playwright/test';

export default defineConfig({
  timeout: 60_000,
  expect: { timeout: 15_000 },
  fullyParallel: true,
  workers: 2,
  retries: 0,
  forbidOnly: !!process.env['CI'],
  reporter: 'list',
  projects: [
    { name: 'product', testDir: 'e2e', testIgnore: 'apps/**' },
    { name: 'apps', testDir: 'e2e/apps', timeout: 300_000 },
  ],
});
