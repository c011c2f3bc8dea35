import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { Launcher } from 'chrome-launcher';

const TESTING_APP = 'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing';
const PLAYWRIGHT_PROGRAMS = [
  'chrome-linux64/chrome',
  'chrome-linux-arm64/chrome',
  'chrome-linux/chrome',
  `chrome-mac-arm64/${TESTING_APP}`,
  `chrome-mac-x64/${TESTING_APP}`,
  'chrome-win64/chrome.exe',
];

function installedChrome(): string | undefined {
  try {
    return Launcher.getFirstInstallation();
  } catch {
    // On Linux it throws when it finds none.
    return undefined;
  }
}

function playwrightFolder(): string {
  const { PLAYWRIGHT_BROWSERS_PATH, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (PLAYWRIGHT_BROWSERS_PATH) return PLAYWRIGHT_BROWSERS_PATH;
  const cache = process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : LOCALAPPDATA || XDG_CACHE_HOME;
  return join(cache || join(homedir(), '.cache'), 'ms-playwright');
}

function downloadedChrome(): string | undefined {
  const folder = playwrightFolder();
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /^chromium-\d+$/.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .flatMap((name) => PLAYWRIGHT_PROGRAMS.map((program) => join(folder, name, program)))
    .find((path) => existsSync(path));
}

/** The program that `CHROME_PATH` names, else an installed Chrome, else Playwright's newest download. */
export function findChrome(): string | Refusal {
  const named = process.env['CHROME_PATH'];
  if (named) {
    return existsSync(named)
      ? named
      : refuse('browser_offline', `CHROME_PATH names ${named}, which does not exist. Correct it, or unset it.`);
  }
  return (
    installedChrome() ??
    downloadedChrome() ??
    refuse(
      'browser_offline',
      'Chrome was not found. Install Chrome or Chromium, run `npx playwright install chromium`, or set CHROME_PATH.',
    )
  );
}
