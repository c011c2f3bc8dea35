// The pages that SiteBridge is tuned on.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromDebian, fromNpm } from './packages';
import type { BenchPage } from './serve';

function fromPythonDocs(name: string, firstWords: string): BenchPage {
  const source = fromDebian('python3.11-doc', '/usr/share/doc/python3.11/html', 'PYTHON_DOCS', `/library/${name}.html`);
  return { name, ...source, firstWords, lastWords: 'Zero Clause BSD' };
}

function fromAdminLte(name: string, path: string, firstWords: string): BenchPage {
  return { name, ...fromNpm('admin-lte', path), firstWords, lastWords: 'All rights reserved' };
}

export const TODOMVC: BenchPage = {
  name: 'todomvc',
  ...fromNpm('todomvc/examples/vanillajs', '/'),
  firstWords: 'What needs to be done?',
  lastWords: 'Refactored by',
};

export const STDTYPES = fromPythonDocs('stdtypes', 'Truth Value Testing');

export const TUNING_PAGES: BenchPage[] = [
  TODOMVC,
  fromPythonDocs('getpass', 'Portable password input'),
  fromAdminLte('dashboard', '/index.html', 'New Orders'),
  fromAdminLte('forms', '/pages/forms/general.html', 'Quick Example'),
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
