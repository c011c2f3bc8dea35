// What the tests of many tools and their tables both name.

/** With what each reply must hold. */
export const SEARCHES = {
  '`list_site_tools`, a task': {
    query: 'list update fleet invoice',
    words: ['list_fleet_invoices(', 'update_fleet_invoice('],
  },
  '`list_site_tools`, no query': { query: undefined, words: ['201 on, 299 off'] },
};

export const DASHBOARD_STEPS = ['Load, until the tools are counted', 'Unfold, until the first rows are painted'];
