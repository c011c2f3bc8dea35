// The applications that the developer tools are measured on.
import type { Page } from '@playwright/test';
import { bundle, installLibraries } from '../../e2e/libraries/bundle';
import { FAULTS, MESSAGES } from '../../e2e/libraries/faults';
import {
  answer,
  assetRoutes,
  BUILDS,
  goShopping,
  openShop,
  SHOP_SCRIPT,
  shopFiles,
  shopRoutes,
  type Build,
} from '../../e2e/libraries/shop';
import type { ServedPage } from './serve';

/** As many as a watch keeps. */
const FULL_BUFFER = 500;

export interface Debugged extends ServedPage {
  /** Loads it, and waits until it has drawn. */
  open(tab: Page, url: string): Promise<unknown>;
  /** Runs into its faults. */
  use(tab: Page): Promise<unknown>;
  /** What an error says, and code that is near it in the source. */
  readonly message: string;
  readonly code: string;
  /** The path of its last request, and text of the answer. */
  readonly request: readonly [path: string, text: string];
}

export const ASKINGS = ['first asking', 'asking again'] as const;
export const WATCH_STATES = ['Page load, developer tools off', 'Page load, developer tools on'] as const;
export const WHAT_FAILED = BUILDS.flatMap((build) =>
  ASKINGS.map((asking): [label: string, job: string, page: string] => [`${build}, ${asking}`, asking, build]),
);

export function shop(build: Build): Debugged {
  return {
    name: 'Shop',
    path: '/shop',
    routes: () => (installLibraries(), shopRoutes(build)),
    open: (tab, url) => openShop(tab, new URL(url).origin),
    use: goShopping,
    message: MESSAGES.thrown,
    code: FAULTS.thrown.code,
    request: ['/api/orders', 'No warehouse'],
  };
}

/** Each load gets a script with another text, and a map at another address, so that nothing known of the last one helps. */
export function redeployedShop(build: Build): Debugged {
  let release = 0;
  const text = () => shopFiles(build).find(({ path }) => path.endsWith('.js'))!.text;
  const script = () => `${text().replace('.js.map', `.js.map?${++release}`)}// ${release}\n`;
  const usual = shop(build);
  return {
    ...usual,
    routes: () => ({ ...usual.routes!(), [SHOP_SCRIPT]: (response) => answer('js', script())(response) }),
  };
}

const MONACO: Debugged = {
  name: 'Monaco',
  path: '/editor',
  routes() {
    installLibraries();
    const html = `<!doctype html><title>Editor</title><link rel="stylesheet" href="/assets/monaco-fault.css">
      <div id="app" style="height: 400px"></div><script type="module" src="/assets/monaco-fault.js"></script>`;
    const files = Array.from({ length: 200 }, (_, id) => ({ id, name: `notes-${id}.txt`, bytes: 37 * id }));
    return {
      '/editor': answer('html', html),
      '/api/files': answer('json', JSON.stringify(files)),
      ...assetRoutes(bundle('pages/monaco-fault.js', { minify: true, sourcemap: 'linked' })),
    };
  },
  open: (tab, url) => tab.goto(url).then(() => tab.locator('.view-line').waitFor()),
  async use(tab) {
    await tab.evaluate(async (count) => {
      for (let page = 0; page < count; page++) await (await fetch(`/api/files?page=${page}`)).text();
    }, FULL_BUFFER);
    await Promise.all([tab.waitForEvent('pageerror'), tab.evaluate('openAgain()')]);
  },
  message: 'Cannot add model because it already exists',
  code: 'Cannot add model',
  request: [`/api/files?page=${FULL_BUFFER - 1}`, 'notes-1.txt'],
};

export const DEBUGGED = [shop('mapped'), MONACO];
