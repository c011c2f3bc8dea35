import { defineConfig } from '@playwright/test';

export default defineConfig({
  globalSetup: './install.ts',
  outputDir: '../test-results/bench',
  timeout: 30 * 60_000,
  expect: { timeout: 15_000 },
  workers: 1,
  reporter: [['list'], ['./report/reporter.ts']],
});
