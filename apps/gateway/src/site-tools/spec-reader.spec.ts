import { mkdirSync, writeFileSync } from 'node:fs';
import { INSTALL_PATHS } from '../install-paths';
import { temporaryFolder, TestGateway } from '../testing/test-gateway';
import { READING_MS } from './spec-reader';

/** A gateway whose thread runs this in place of the parsers. */
async function withThread(script: string) {
  const folder = temporaryFolder();
  mkdirSync(folder.path);
  writeFileSync(folder.file('worker.mjs'), script);
  jest.replaceProperty(INSTALL_PATHS as { specWorker: string }, 'specWorker', folder.file('worker.mjs'));
  const gateway = await TestGateway.start();
  const { siteId } = await gateway.addSite();
  return { gateway, reply: gateway.api('POST', `/sites/${siteId}/import`, 'openapi: 3.0.0') };
}

test('a description that takes too long is given up, and the gateway answers meanwhile', async () => {
  const { gateway, reply } = await withThread('for (;;);');
  await gateway.clock.waiting(READING_MS);
  expect((await gateway.api('GET', '/health')).status).toBe(200);
  gateway.clock.advance(READING_MS);
  expect((await reply).body).toMatchObject({ code: 'too_large', message: expect.stringContaining('30 s') });
});

test('a description that takes too much memory ends only its thread', async () => {
  const { reply } = await withThread('for (const kept = []; ; ) kept.push(new Array(100_000).fill(0.5));');
  expect((await reply).body).toMatchObject({ code: 'too_large', message: expect.stringContaining('512 MiB') });
});
