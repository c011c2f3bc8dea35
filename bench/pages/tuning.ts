// The pages that SiteBridge is tuned on.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findOrInstall } from '../../e2e/apps/debian-package';
import { PACKAGES } from '../contenders/peer-browser';
import type { BenchPage } from './serve';

function pythonDocs() {
  const folder = process.env['PYTHON_DOCS'] ?? '/usr/share/doc/python3.11/html';
  const find = () => (existsSync(join(folder, 'library/stdtypes.html')) ? folder : undefined);
  return findOrInstall(find, 'python3.11-doc', "set PYTHON_DOCS to a folder with Python 3.11's HTML documentation");
}

const adminLte = () => join(PACKAGES, 'admin-lte');

export const TODOMVC: BenchPage = {
  name: 'todomvc',
  root: () => join(PACKAGES, 'todomvc/examples/vanillajs'),
  path: '/',
  firstWords: 'What needs to be done?',
  lastWords: 'Refactored by',
};

export const DASHBOARD: BenchPage = {
  name: 'dashboard',
  root: adminLte,
  path: '/index.html',
  firstWords: 'New Orders',
  lastWords: 'All rights reserved',
};

export const GETPASS: BenchPage = {
  name: 'getpass',
  root: pythonDocs,
  path: '/library/getpass.html',
  firstWords: 'Portable password input',
  lastWords: 'Zero Clause BSD',
};

export const STDTYPES: BenchPage = {
  ...GETPASS,
  name: 'stdtypes',
  path: '/library/stdtypes.html',
  firstWords: 'Truth Value Testing',
};

export const TUNING_PAGES: BenchPage[] = [
  TODOMVC,
  GETPASS,
  DASHBOARD,
  { ...DASHBOARD, name: 'forms', path: '/pages/forms/general.html', firstWords: 'Quick Example' },
  STDTYPES,
];

const CONTROLS = `<div>
  <div><label><input type="checkbox" id="bench-checkbox"> Mark as read</label></div>
  <div><select id="bench-select" aria-label="Colour"><option>Red</option><option>Green</option></select></div>
  <div id="bench-text">Words to select</div>
</div><style>html { min-height: 300vh }</style>`;

/** For the jobs that need a control which the page lacks, or room to scroll. The additions follow its heading. */
export function withControls(page: BenchPage): BenchPage {
  const file = () => join(page.root!(), page.path.replace(/\/$/, '/index.html'));
  return { ...page, html: () => readFileSync(file(), 'utf8').replace('</h1>', `$&${CONTROLS}`) };
}
