import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { isRefusal } from '@sitebridge/protocol';
import { sql } from 'kysely';
import type { DataFolder } from './data-folder/data-folder';
import { startGateway } from './main';
import { Database, DATABASE_FILE } from './storage/database';
import { afterThisTest, temporaryFolder, TestGateway } from './testing/test-gateway';

/** `started`, or the refusal's message. */
async function tryStart(folder: DataFolder, port = 0): Promise<string> {
  const gateway = await startGateway({ dataDir: folder.path, port, approvalWaitSeconds: 0 });
  if (isRefusal(gateway)) return gateway.message;
  afterThisTest(gateway.close);
  return 'started';
}

test('a restart keeps everything, and repairs the credential files', async () => {
  const gateway = await TestGateway.start();
  const { connectionId } = await gateway.readySite();
  const { folder, token } = gateway;
  const [before, records] = [await gateway.overview(), folder.connections()];
  await gateway.running.close();
  writeFileSync(folder.connection(connectionId).path, 'garbled');
  folder.connection('c00000000').write({ ...records[0]!, id: 'c00000000' });
  await gateway.open();
  expect(gateway.running.setupLink).toBe(`${gateway.running.url}/#token=${token}`);
  expect(folder.connections()).toEqual(records);
  expect((await gateway.overview()).sites).toEqual([{ ...before.sites[0], presence: null }]);
});

test('stop answers, closes, and leaves only the hint for the next start', async () => {
  const gateway = await TestGateway.start(7);
  const { browser } = await gateway.readySite();
  expect(gateway.folder.gateway.read()).toEqual({ pid: process.pid, port: gateway.port });
  expect((await gateway.api('POST', '/stop')).status).toBe(204);
  await Promise.all([gateway.running.closed, browser.closed]);
  expect(gateway.folder.gateway.read()).toBeUndefined();
  expect(gateway.folder.lastStart.read()).toEqual({ port: gateway.port, approvalWaitSeconds: 7 });
});

test("the folder is its owner's alone", async () => {
  const gateway = await TestGateway.start();
  await gateway.readySite();
  const names = ['.', ...readdirSync(gateway.folder.path, { recursive: true, encoding: 'utf8' })];
  expect(names).toContain(`${DATABASE_FILE}-wal`);
  expect(names.filter((name) => statSync(gateway.folder.file(name)).mode & 0o077)).toEqual([]);
});

test('a taken port and a taken folder are refused, and the first gateway goes on', async () => {
  const gateway = await TestGateway.start();
  const other = temporaryFolder();
  expect(await tryStart(other, gateway.port)).toMatch(`Port ${gateway.port} is already in use`);
  expect(await tryStart(gateway.folder)).toMatch(/^Another gateway/);
  expect(gateway.folder.gateway.read()?.port).toBe(gateway.port);
  expect((await gateway.api('POST', '/sites', { url: 'mail.example' })).status).toBe(201);
  expect(await tryStart(other)).toBe('started');
});

test('of three gateways that find a stale lock with a living pid, one starts', async () => {
  const gateway = await TestGateway.start();
  await gateway.running.close();
  const { folder } = gateway;
  expect(JSON.parse(readFileSync(folder.file('lock', '1'), 'utf8')).pid).toBe(process.pid);
  mkdirSync(folder.file(`${DATABASE_FILE}.lock`));
  const outcomes = await Promise.all([1, 2, 3].map(() => tryStart(folder)));
  expect(outcomes.map((outcome) => outcome.split(' ')[0]).sort()).toEqual(['Another', 'Another', 'started']);
});

test('a file in place of the folder is refused', async () => {
  const folder = temporaryFolder();
  writeFileSync(folder.path, 'mine');
  expect(await tryStart(folder)).toMatch(/data folder .* cannot be used/);
  expect(readFileSync(folder.path, 'utf8')).toBe('mine');
});

test.each(['newer', 'damaged'])('a %s database is refused and left as it is', async (fault) => {
  const gateway = await TestGateway.start();
  await gateway.addSite();
  if (fault === 'newer') await sql`pragma user_version = 1000`.execute(gateway.running.app.get(Database));
  await gateway.running.close();
  const path = gateway.folder.file(DATABASE_FILE);
  if (fault === 'damaged') writeFileSync(path, readFileSync(path).fill(0xff, 4096, 8192));
  const before = readFileSync(path);
  expect(await tryStart(gateway.folder)).toContain(fault);
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(gateway.folder.connections()).toHaveLength(1);
});
