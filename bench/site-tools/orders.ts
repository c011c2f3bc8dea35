// 10,000 orders, as a JSON API and as a table in pages.
import type { ServerResponse } from 'node:http';
import type { SiteTool } from '@sitebridge/protocol';
import { answer } from '../../e2e/libraries/shop';
import type { ServedPage } from '../pages/serve';

const STATUSES = ['open', 'paid', 'shipped', 'returned'];
const HTML_PAGE = 100;

export const ORDERS = Array.from({ length: 10_000 }, (_, index) => ({
  id: index + 1,
  customer: `Customer ${(index * 7) % 500}`,
  status: STATUSES[(index * 3) % STATUSES.length]!,
  amount: 10 + ((index * 37) % 890),
}));
export const COLUMNS = Object.keys(ORDERS[0]!);

export interface Listing {
  readonly name: string;
  readonly toolName: string;
  step(origin: string): SiteTool['steps'][0];
  /** Statements that fill `rows` in the page, as a model would write them if it knew the site already. */
  readonly script: string;
}

function pageAsked({ req }: ServerResponse) {
  const query = new URL(req.url!, 'http://localhost').searchParams;
  const [page, size] = [Number(query.get('page') ?? 1), Number(query.get('per_page') ?? HTML_PAGE)];
  return { rows: ORDERS.slice((page - 1) * size, page * size), next: page * size < ORDERS.length && page + 1 };
}

function tablePage({ rows, next }: ReturnType<typeof pageAsked>) {
  const line = (tag: string, cells: unknown[]) =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  const body = rows.map((row) => line('td', Object.values(row))).join('\n');
  const link = next ? `<a rel="next" href="/orders?page=${next}">Next</a>` : '';
  return `<!doctype html><html lang="en"><title>Orders</title><h1>Orders</h1>
<table><thead>${line('th', COLUMNS)}</thead><tbody>${body}</tbody></table><nav>${link}</nav>`;
}

export const ordersSite: ServedPage = {
  name: 'orders',
  path: '/blank',
  routes: () => ({
    '/orders': (response) => answer('html', tablePage(pageAsked(response)))(response),
    '/api/orders': (response) =>
      answer('json', JSON.stringify({ total: ORDERS.length, items: pageAsked(response).rows }))(response),
  }),
};

function jsonListing(size: number): Listing {
  const query = { page: { $param: 'page' }, per_page: { $param: 'per_page' } };
  return {
    name: `JSON in pages of ${size.toLocaleString('en')}`,
    toolName: `list_orders_${size}`,
    step: (origin) => ({
      do: 'fetch',
      request: { method: 'GET', url: `${origin}/api/orders`, query },
      at: 'items',
      paging: { by: 'page', param: 'page', sizeParam: 'per_page', size, total: 'total' },
    }),
    script: `for(let p=1,n=1;rows.length<n;p++){const a=await(await fetch('/api/orders?per_page=${size}&page='+p)).json();n=a.total;rows.push(...a.items)}`,
  };
}

export const LISTINGS: readonly Listing[] = [
  jsonListing(100),
  jsonListing(1000),
  {
    name: `HTML in pages of ${HTML_PAGE}`,
    toolName: 'list_orders',
    step: (origin) => ({
      do: 'fetch',
      request: { method: 'GET', url: `${origin}/orders` },
      html: { selector: 'tbody > tr' },
      paging: { by: 'link' },
    }),
    script:
      "for(let u='/orders';u;){const d=new DOMParser().parseFromString(await(await fetch(u)).text(),'text/html');" +
      "for(const r of d.querySelectorAll('tbody tr')){const[id,customer,status,amount]=[...r.cells].map(c=>c.textContent);rows.push({id,customer,status,amount:+amount})}" +
      "u=d.querySelector('[rel=next]')?.getAttribute('href')}",
  },
];

export const READINGS = ['whole', 'filtered sum'] as const;
