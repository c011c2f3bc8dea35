import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { lookup } from 'mime-types';
import type { Site } from '../support/fixtures';
import { bundle, PACKAGES } from './bundle';

function serveFile(site: Site, path: string, content: () => Uint8Array): void {
  site.route(path, (response) =>
    response.writeHead(200, { 'content-type': `${lookup(path)}; charset=utf-8` }).end(content()),
  );
}

/** Monaco's AMD build loads its own parts from `/vs`. */
export function serveMonaco(site: Site): void {
  const folder = join(PACKAGES, 'node_modules/monaco-editor/min');
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }))
    serveFile(site, `/${file.replaceAll(sep, '/')}`, () => readFileSync(join(folder, file)));
}

/** Shows one of packages/pages in the site's tab, and waits until it has drawn. */
export async function showLibrary(site: Site, name: string, initialText = ''): Promise<void> {
  const tags = bundle(`pages/${name}.js`).map(({ path, contents }) => {
    const isStyle = path.endsWith('.css');
    serveFile(site, isStyle ? '/page.css' : '/page.js', () => contents);
    return isStyle ? '<link rel="stylesheet" href="/page.css">' : '<script type="module" src="/page.js"></script>';
  });
  await site.show(`<div id="app" style="height: 300px; white-space: pre-wrap"></div>
    <script>initialText = ${JSON.stringify(initialText)}</script>${tags.join('')}`);
  await site.tab.locator('#app > *').first().waitFor();
}

/** What an editor's own model holds. */
export function modelText(site: Site): Promise<string> {
  return site.tab.evaluate('modelText()');
}
