import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT } from '../support/gateway';
import { test } from './shell';

test('the packed tarball, installed elsewhere, runs the gateway and the demo', async ({ shell }) => {
  test.skip(process.platform !== 'linux', 'On a desktop the demo waits for a person.');
  test.slow();
  const project = join(shell.home, 'a project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  shell.env['npm_config_offline'] = 'true';
  const npm = async (cwd: string, ...args: string[]) => {
    const { code, stdout, stderr } = await shell.exec('npm', args, cwd).result();
    expect(code, stderr).toBe(0);
    return stdout.trim();
  };
  // Without its scripts, or the build would be replaced under the other tests.
  const tarball = await npm(ROOT, 'pack', '--ignore-scripts', '--silent', '--pack-destination', shell.home);
  await npm(project, 'install', '--no-audit', join(shell.home, tarball));
  const modules = join(project, 'node_modules');
  expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['sitebridge']);

  const bin = join(modules, '.bin/sitebridge');
  const options = ['--port', '0', '--no-open', '--json', '--data-dir', shell.dataDir];
  for (const start of [
    () => shell.exec(bin, ['start', ...options]),
    () => shell.exec('npm', ['start', '--silent', '--', ...options], join(modules, 'sitebridge')),
  ]) {
    const gateway = start();
    const { url } = await gateway.firstJson();
    expect(await (await fetch(url)).text()).toContain('<title>SiteBridge');
    await shell.json('stop');
    expect(await gateway.exited).toBe(0);
  }

  const demo = await shell.exec(bin, ['demo']).result();
  expect(demo).toMatchObject({ code: 0, stdout: expect.stringContaining('approval_required') });
});
