// What the npm scripts need, each installed only when it is missing.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, readJson, ROOT, run, succeeds, TO_STDERR, tool } from './programs.mjs';

/** The installed package comes built, and without the sources. */
const isCheckout = existsSync(join(ROOT, 'nx.json'));
const isRoot = process.getuid?.() === 0;

/** Compares content, since git gives a file a new date whenever it checks it out. */
function matchesLockfile() {
  if (!existsSync(join(ROOT, 'node_modules', '.package-lock.json'))) return false;
  const installed = readJson('node_modules', '.package-lock.json').packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional }]) => !path || (installed[path] ? installed[path].version === version : optional),
  );
}

function installDependencies() {
  console.error('Installing dependencies. This is needed once.');
  // `npm install -g` hands its mode down to `prepare`, and `npm pack --dry-run` would install nothing.
  const inherited = /^npm_config_(global|location|prefix|dry_run)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  // No dependency needs its install script, and this package's own would come back here.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  run('npm', args, { ...TO_STDERR, env, shell: process.platform === 'win32' });
}

export function ensureDependencies() {
  if (isCheckout && !matchesLockfile()) installDependencies();
}

export function ensureBuild() {
  ensureDependencies();
  if (isCheckout) tool('nx', ['run-many', '-t', 'build'], TO_STDERR);
}

function aptInstall(...packages) {
  if (!isRoot || !existsSync('/usr/bin/apt-get')) return false;
  console.error(`Installing ${packages.join(' and ')}.`);
  const options = { ...TO_STDERR, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  // One unreachable source fails the update, though the others may well have the packages.
  succeeds('apt-get', ['update', '-qq'], options);
  return succeeds('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options);
}

function installChromium() {
  // Ubuntu's package only points to a snap.
  const isDebian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (isDebian && aptInstall('chromium', 'fonts-liberation')) return;
  if (!isCheckout) return;
  tool('playwright', ['install', '--no-shell', ...(isRoot ? ['--with-deps'] : []), 'chromium'], TO_STDERR);
}

/** Sets CHROME_PATH. It needs the build, whose search for Chrome it shares. */
export async function ensureChrome() {
  const { findChrome } = await import('../dist/gateway/find-chrome.mjs');
  if (typeof findChrome() !== 'string' && !process.env.CHROME_PATH) installChromium();
  const chrome = findChrome();
  if (typeof chrome !== 'string') fail(chrome.message);
  process.env.CHROME_PATH = chrome;
}

/** Some tests need a real window, and a mouse to press Chrome's own bar with. They are skipped where there is none. */
export function ensureXvfb() {
  const has = (program, flag) => succeeds(program, [flag], { stdio: 'ignore' });
  if (process.platform === 'linux' && !(has('Xvfb', '-help') && has('xdotool', '--version')))
    aptInstall('xvfb', 'xauth', 'xdotool');
}
