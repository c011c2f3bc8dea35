import { expect, test } from '@playwright/test';
import { Model, type ToolCall } from './model';

const START = 'http://shop.test/admin/';
const REPLY = 'Waited for Delete\nbutton "Save" e12\n| Name | Stock\n/url: products/6\nupdate_product(id*, price)';

async function modelAfterOneReply() {
  const model = new Model(START, async () => REPLY);
  await model.call('read_page');
  return model;
}

test('a script may use the refs, names, columns and addresses that a reply showed', async () => {
  const model = await modelAfterOneReply();
  const first = model.tokens;
  await model.call('act', { steps: [{ target: 'e12' }, { target: 'button "Save"' }, { do: 'goto', value: 'back' }] });
  await model.call('extract', { columns: ['Name'], where: ['Stock < 5'] });
  await model.call('browser_navigate', { url: `${START}products/6` });
  await model.call('run_site_tool', { name: 'update_product', args: { rows: [{ id: 6, price: 9 }] } });
  expect(model.calls).toBe(5);
  expect(model.tokens).toBeGreaterThan(5 * first);
});

const UNSEEN: Record<string, ToolCall> = {
  'a ref that only starts like a shown one': ['click', { target: 'e1' }],
  'a name in a later step': ['act', { steps: [{ target: 'e12' }, { target: 'link "Orders"' }] }],
  "a name in a form's field": ['browser_fill_form', { fields: [{ target: 'role=checkbox[name="Active"]' }] }],
  'a name that the reply only echoed': ['browser_click', { target: 'text="Delete"' }],
  'a CSS selector': ['browser_click', { target: '#save' }],
  'a column': ['extract', { where: ['Price > 5'] }],
  'a site tool': ['run_site_tool', { name: 'delete_product', args: {} }],
  "a site tool's parameter": ['run_site_tool', { name: 'update_product', args: { id: 6, cost: 9 } }],
  "a row's id": ['run_site_tool', { name: 'update_product', args: { rows: [{ id: 7, price: 9 }] } }],
  'an address': ['act', { steps: [{ do: 'goto', value: `${START}products/7` }] }],
};

for (const [what, call] of Object.entries(UNSEEN)) {
  test(`a script is stopped at ${what}`, async () => {
    const model = await modelAfterOneReply();
    await expect(model.call(...call)).rejects.toThrow(/no (earlier )?reply/i);
    expect(model.calls).toBe(1);
  });
}
