import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import express from 'express';
import { findOrInstall } from '../e2e/apps/debian-package';

export interface BenchPage {
  readonly name: string;
  /** Finds or installs the folder that is served. */
  root(): string;
  readonly path: string;
  /** Text near each end of its own content, for checking reads. */
  readonly firstWords: string;
  readonly lastWords: string;
}

function pythonDocs() {
  const folder = process.env['PYTHON_DOCS'] ?? '/usr/share/doc/python3.11/html';
  const find = () => (existsSync(join(folder, 'library/stdtypes.html')) ? folder : undefined);
  return findOrInstall(find, 'python3.11-doc', "set PYTHON_DOCS to a folder with Python 3.11's HTML documentation");
}

export const PAGES: BenchPage[] = [
  {
    name: 'Small page: TodoMVC',
    root: () => join(import.meta.dirname, 'node_modules/todomvc/examples/vanillajs'),
    path: '/index.html',
    firstWords: 'What needs to be done?',
    lastWords: 'Refactored by',
  },
  {
    name: "Large page: Python's stdtypes.html",
    root: pythonDocs,
    path: '/library/stdtypes.html',
    firstWords: 'Truth Value Testing',
    lastWords: 'Zero Clause BSD',
  },
];

/** Neither page has every kind of control, and the small one does not scroll. */
const CONTROLS = `<div style="position: fixed; top: 0; left: 0; z-index: 999; background: white">
  <div><label><input type="checkbox" id="bench-checkbox"> Bench checkbox</label></div>
  <div><label>Bench field <input id="bench-field"></label></div>
  <div><select id="bench-select" aria-label="Bench select"><option>Red</option><option>Green</option></select></div>
  <div id="bench-text">Words to select</div>
</div><style>html { min-height: 300vh }</style>`;

export async function servePage({ root, path }: BenchPage) {
  const folder = root();
  const html = readFileSync(join(folder, path), 'utf8').replace(/<body[^>]*>/, `$&${CONTROLS}`);
  const server = express()
    .get(path, (_request, response) => void response.send(html))
    .get('/elsewhere', (_request, response) => void response.send('<title>Elsewhere</title>'))
    .use(express.static(folder))
    // A missing icon would put a console error, and its tokens, in a peer's replies.
    .use((_request, response) => void response.sendStatus(204))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    stop: () => server.close().closeAllConnections(),
  };
}
