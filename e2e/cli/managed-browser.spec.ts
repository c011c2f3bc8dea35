import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { Chrome, CHROME_ARGS, CHROME_PATH } from '../support/chrome';
import { BIN, ROOT } from '../support/gateway';
import { impostor } from './impostor';
import { isAlive, kill, test, type Shell } from './shell';

test.skip(process.platform !== 'linux', 'Other systems always have a desktop, on which these would open windows.');
test.slow();

const browsers = async (shell: Shell) => (await shell.json('status')).browsers;

async function startDisplay(shell: Shell) {
  test.skip(spawnSync('Xvfb', ['-help']).status !== 0, 'Xvfb is not installed.');
  const xvfb = shell.exec('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x900x24']);
  await xvfb.prints('\n');
  await expect.poll(() => xvfb.stdout).toMatch(/^\d+\n/);
  shell.env['DISPLAY'] = `:${xvfb.stdout.trim()}`;
}

function commandLine(pid: number) {
  return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
}

/** The managed Chrome takes no debugger, so the person's press is made on the same profile while it is closed. */
async function allowAsThePerson(shell: Shell, site: { name: string; origins: string[] }) {
  await kill(shell.chromePid()!, 'SIGTERM');
  const profile = join(shell.dataDir, 'chrome-profile');
  const chrome = new Chrome(profile);
  chrome.context = await chromium.launchPersistentContext(profile, {
    executablePath: CHROME_PATH,
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [...CHROME_ARGS, `--load-extension=${join(ROOT, 'dist/extension')}`],
  });
  chrome.extensionId = new URL((await chrome.worker()).url()).host;
  chrome.panel = await chrome.context.newPage();
  await chrome.panel.goto(`chrome-extension://${chrome.extensionId}/panel.html`);
  await chrome.allow(site);
  await chrome.stop();
}

test('the headless demo reads the shop, has its change held, and leaves nothing behind', async ({ shell }) => {
  const { code, stdout, stderr } = await shell.exec(process.execPath, [BIN, 'demo']).result();
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/"mcpServers"[^]*textbox "Banner" e\d+ = "Welcome[^]*approval_required[^]*saw no change/);
  expect(readdirSync(shell.tmp).filter((name) => name.startsWith('sitebridge'))).toEqual([]);
  expect(readdirSync(shell.home)).not.toContain('.sitebridge');
});

test('the demo leaves a given data folder with only what it had', async ({ shell }) => {
  const site = await shell.json('site', 'add', 'shop.test');
  await shell.json('stop');
  expect(await shell.json('demo')).toHaveProperty('mcpServers.practice-shop');
  expect(await shell.json('site', 'list')).toEqual([site]);
  expect(await browsers(shell)).toEqual([]);
  expect(readdirSync(shell.dataDir).join()).not.toContain('throwaway');
});

test('with a display the demo waits for the person, and Ctrl+C clears it away', async ({ shell }) => {
  await startDisplay(shell);
  const demo = shell.exec(process.execPath, [BIN, 'demo']);
  await demo.prints('Sign in to the shop in Chrome');
  demo.child.kill('SIGINT');
  expect(await demo.result()).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(shell.tmp).filter((name) => name.startsWith('sitebridge'))).toEqual([]);
});

test('open pairs a Chrome, allows it nothing, and reuses gateway, site and Chrome', async ({ shell }) => {
  const first = shell.spawn('open', 'shop.test/app', '--json');
  const { site, visible, mcpServers } = await first.firstJson();
  const pid = shell.chromePid()!;
  expect([visible, Object.keys(mcpServers)]).toEqual([false, ['shop-test']]);
  expect(commandLine(pid)).not.toContain('--remote-debugging-port');

  expect((await shell.json('open', 'SHOP.test/app')).site).toEqual(site);
  expect(shell.chromePid()).toBe(pid);
  expect(await shell.json('status')).toMatchObject({
    browsers: [{ managed: true, online: true }],
    sites: [{ id: site.id, ready: true, presence: null }],
  });
  expect((await shell.run('call', '--site', site.id, 'read_page')).stdout).toMatch(/^access_denied: .*Allow & open/);

  first.child.kill('SIGINT');
  expect([await first.exited, isAlive(pid)]).toEqual([0, false]);
});

test('a kept profile stays paired and allowed through a crash, a close and a killed gateway', async ({ shell }) => {
  const version = spawnSync(CHROME_PATH!, ['--version'], { encoding: 'utf8' }).stdout;
  test.skip(/^Google Chrome \d/.test(version), "Google's own build forgets the extension's site access at each start.");
  await startDisplay(shell);
  const page = await impostor();
  await shell.start();
  const { site, visible } = await shell.json('open', `127.0.0.1:${page.port}`);
  const paired = await browsers(shell);
  expect(visible).toBe(true);
  await allowAsThePerson(shell, site);
  const isAllowed = async () => {
    expect((await shell.run('call', '--site', site.id, 'site_status')).stdout).toContain('mode: Ask');
    expect(await browsers(shell)).toEqual(paired);
  };
  await isAllowed();

  const crashed = shell.chromePid()!;
  await kill(crashed, 'SIGKILL');
  await expect.poll(() => shell.chromePid() ?? crashed).not.toBe(crashed);
  await expect.poll(() => browsers(shell)).toEqual(paired);
  await isAllowed();

  const orphan = shell.chromePid()!;
  await shell.killGateway();
  await expect.poll(() => isAlive(orphan)).toBe(false);
  // As when an AI app starts the gateway.
  delete shell.env['DISPLAY'];
  await isAllowed();
  expect(commandLine(shell.chromePid()!)).not.toContain('--headless');
  page.close();
});

test('a gateway on another port pairs the profile again, and keeps its sites', async ({ shell }) => {
  await shell.start();
  const { site } = await shell.json('open', 'shop.test');
  const { port } = shell.read('gateway.json');
  await shell.json('stop');
  const other = await impostor(port);
  await shell.start();
  await shell.json('open', 'other.test');
  const status = await shell.json('status');
  expect(status.browsers).toMatchObject([{ managed: true, online: true }]);
  expect(status.sites[0]).toMatchObject({ id: site.id, browserId: status.browsers[0].id });
  other.close();
});

test('a kept profile runs the worker of a new build', async ({ shell }) => {
  const install = join(shell.home, 'install');
  for (const part of ['bin', 'dist']) cpSync(join(ROOT, part), join(install, part), { recursive: true });
  const open = async () => {
    const args = [join(install, 'bin/sitebridge.mjs'), 'open', 'shop.test', '--data-dir', shell.dataDir];
    await shell.exec(process.execPath, args).prints('Ctrl+C');
  };
  await open();
  const paired = await browsers(shell);
  await shell.json('stop');

  const listener = await impostor();
  const call = `;fetch('http://127.0.0.1:${listener.port}/new-build', { mode: 'no-cors' });`;
  appendFileSync(join(install, 'dist/extension/worker.js'), call);
  await open();
  await expect.poll(() => listener.heard.join()).toContain('/new-build');
  expect(await browsers(shell)).toEqual(paired);
  listener.close();
});

test('a Chrome that is missing, or does not start, is explained', async ({ shell }) => {
  shell.env['CHROME_PATH'] = join(shell.home, 'chrome');
  expect(await shell.run('open', 'shop.test')).toMatchObject({ code: 1, stderr: expect.stringContaining('not exist') });
  writeFileSync(shell.env['CHROME_PATH'], '#!/bin/sh\necho "a library is missing" >&2\nexit 127', { mode: 0o755 });
  const { code, stderr } = await shell.exec(process.execPath, [BIN, 'demo']).result();
  expect([code, stderr]).toEqual([1, expect.stringMatching(/a library is missing.*CHROME_PATH/)]);
});
