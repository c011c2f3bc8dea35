import { expect } from '@playwright/test';
import { act, click, fill, find, runTool, waitFor } from '../tasks/act';
import { matchesIn, TYPED, type Task } from '../tasks/task';
import { Vendure } from './vendure';

/** How the notice starts. The form itself always says "Updated at". */
export const SAVED = 'Updated Product';

/** The list shows prices with tax and the form without, so this takes the form's. */
export function raised(price: string) {
  return (Number(price) * 1.1).toFixed(2);
}

export const raisePrices: Task<Vendure> = {
  name: 'Vendure: raise by 10% the price of the four variants with stock under 5',
  start: Vendure.start,

  async check(app, perform) {
    const before = await app.variants();
    const low = before.filter(({ stockOnHand }) => stockOnHand < 5);
    expect(low).toHaveLength(4);
    await perform();
    expect(await app.variants()).toEqual(
      before.map((variant) => (low.includes(variant) ? { ...variant, price: (variant.price * 11) / 10 } : variant)),
    );
  },

  async withSiteBridge(model) {
    await model.call('read_page', { find: 'Products' });
    await act(model, click('link "Products"'), find('variants'));
    await act(model, click('link "Product variants"'), find('per page'));
    await act(model, click('button "10 per page"'), find('per page'));
    await act(model, click('button "50 per page"'), find('Stock'));
    const table = await model.call('extract', { columns: ['Name', 'Stock'], where: ['Stock < 5'] });
    const [first, ...others] = matchesIn(table, /^\| (.+) \| \d+$/).map(([name]) => click(`link "${name}"`));

    let form = await act(model, first!, find('Price|Update'));
    for (const open of [...others, undefined]) {
      const [[field, price]] = matchesIn(form, /(e\d+) number = "([\d.]+)"/);
      const next = open ? [{ do: 'goto', value: 'back' }, open, find('Price')] : [find(SAVED)];
      form = await act(model, fill(field, raised(price!)), click('button "Update"'), waitFor(SAVED), ...next);
    }
  },

  async learn(tab) {
    await tab.getByRole('link', { name: 'Products' }).click();
    await tab.getByRole('link', { name: 'Product variants' }).click();
    await tab.locator('tr', { hasText: 'SKU-2' }).getByRole('link').first().click();
    await tab.locator('input#sku').fill(`${TYPED}-1`);
    await tab.getByRole('button', { name: 'Update' }).click();
    await expect(tab.getByText(SAVED)).toBeVisible();
  },

  tools: { reading: ['product_variants'], writing: ['update_product_variant'] },

  async withSiteTools(model) {
    await model.call('list_site_tools', { query: 'list update product variant price stock' });
    const low = await runTool(model, 'product_variants', { where: ['stockOnHand < 5'], fields: ['id', 'price'] });
    const rows = matchesIn(low, /^(\d+)\|(\d+)$/).map(([id, price]) => ({
      id,
      price: Math.round(Number(price) * 1.1),
    }));
    await runTool(model, 'update_product_variant', { rows });
  },
};
