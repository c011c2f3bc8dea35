// A React shop with planted faults, as a production build. Its source is in packages/shop.
import type { ServerResponse } from 'node:http';
import { basename, join } from 'node:path';
import type { Page } from '@playwright/test';
import type { OutputFile } from 'esbuild';
import { lookup } from 'mime-types';
import { bundle, PACKAGES } from './bundle';

export type Routes = Record<string, (response: ServerResponse) => void>;
export type Build = 'mapped' | 'unmapped';

export const BUILDS: readonly Build[] = ['mapped', 'unmapped'];
export const SHOP_SCRIPT = '/assets/shop.js';
export const ORDER_FAILURE = 'No warehouse serves this address';

const PRODUCTS = ['Tea', 'Coffee', 'Cocoa', 'Honey', 'Oats', 'Rye bread', 'Butter', 'Jam'];
const API = {
  account: { name: 'Ada' },
  products: PRODUCTS.map((name, index) => ({ id: index + 1, name, price: 250 + 70 * index })),
  promotion: { text: 'Free delivery this week' },
  cart: { saved: true },
  wishlist: { items: [2, 3, 5], capacity: 3 },
  shipping: { days: 9 },
};

export function shopFiles(build: Build) {
  const options = { minify: true, jsx: 'automatic', entryNames: 'shop', outdir: join(PACKAGES, 'assets') } as const;
  return bundle('shop/main.jsx', { ...options, sourcemap: build === 'mapped' && 'linked' });
}

export function answer(type: string, body: string | Uint8Array, status = 200): Routes[string] {
  return (response) => response.writeHead(status, { 'content-type': `${lookup(type)}; charset=utf-8` }).end(body);
}

/** Serves a bundle's files under /assets. */
export function assetRoutes(files: OutputFile[]): Routes {
  return Object.fromEntries(files.map(({ path, contents }) => [`/assets/${basename(path)}`, answer(path, contents)]));
}

export function shopRoutes(build: Build): Routes {
  const page = `<!doctype html><title>Corner shop</title><div id="app"></div><script type="module" src="${SHOP_SCRIPT}"></script>`;
  return Object.fromEntries([
    ['/shop', answer('html', page)],
    ...Object.entries(assetRoutes(shopFiles(build))),
    ...Object.entries(API).map(([name, body]) => [`/api/${name}`, answer('json', JSON.stringify(body))]),
    ['/api/orders', answer('json', JSON.stringify({ message: ORDER_FAILURE }), 500)],
  ]);
}

export async function openShop(tab: Page, origin: string) {
  await tab.goto(`${origin}/shop`);
  await tab.getByText(API.promotion.text).waitFor();
}

export function press(tab: Page, name: string) {
  return tab.getByRole('button', { name, exact: true }).click();
}

/** What a customer does, which runs into the thrown error, the rejection and the 500. */
export async function goShopping(tab: Page) {
  for (const name of ['Add Tea', 'Add Honey']) await press(tab, name);
  await tab.getByText('2 in the cart').waitFor();
  for (const name of ['Apply coupon', 'Save for later'])
    await Promise.all([tab.waitForEvent('pageerror'), press(tab, name)]);
  await press(tab, 'Check out');
  await tab.getByText('Something went wrong').waitFor();
}
