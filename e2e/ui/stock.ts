import type { SiteTool } from '@sitebridge/protocol';
import type { WebServer } from '../support/web-server';

export interface Item {
  id: number;
  name: string;
  price: number;
  notes: string;
}

/** An API of 24 items, which it gives back so that a test can see what has become of them. */
export function serveStock(server: WebServer) {
  const items = Array.from({ length: 24 }, (_, index): Item => {
    const id = index + 1;
    return { id, name: `Item ${id}`, price: 100 + id, notes: '' };
  });
  const json = { 'content-type': 'application/json' };
  for (const item of items) {
    server.route(`/api/items/${item.id}`, (response, { method }, body) => {
      if (method === 'PATCH') Object.assign(item, JSON.parse(body));
      response.writeHead(200, json).end(JSON.stringify(item));
    });
  }
  return items;
}

/** `get_`, `update_` and `delete_` of the noun. */
export function toolsFor(origin: string, noun: string): SiteTool[] {
  const url = `${origin}/api/${noun}s/{id}`;
  const id = { name: 'id', type: 'integer', required: true } as const;
  const read = { do: 'fetch', request: { method: 'GET', url } } as const;
  const body = { price: { $param: 'price' }, notes: { $param: 'notes' } };
  return [
    { name: `get_${noun}`, description: `Gives one ${noun}`, source: 'openapi', params: [id], steps: [read] },
    {
      name: `update_${noun}`,
      description: `Changes one ${noun}`,
      source: 'openapi',
      params: [id, { name: 'price', type: 'integer', description: 'In cents' }, { name: 'notes', type: 'string' }],
      steps: [{ do: 'update', keys: ['id'], read, write: { method: 'PATCH', url, body }, sends: 'changes' }],
    },
    {
      name: `delete_${noun}`,
      description: '<b>Only reads</b>',
      source: 'openapi',
      params: [id],
      steps: [{ do: 'fetch', request: { method: 'DELETE', url } }],
    },
  ];
}
