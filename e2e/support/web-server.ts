import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

type Handler = (response: ServerResponse, request: IncomingMessage, body: string) => void;

const REPORT = `<script>function report(value) { return fetch('/report', { method: 'POST', body: JSON.stringify(value), keepalive: true }); }</script>`;

/** A website on loopback that records what it receives. Its pages can call `report(value)`. */
export class WebServer {
  readonly reports: unknown[] = [];
  /** `METHOD /path body`, without reports and icons. */
  readonly requests: string[] = [];
  readonly #routes = new Map<string, Handler>();
  readonly #server = createServer(async (request, response) => {
    const body = await text(request).catch(() => '');
    const path = request.url!.split('?')[0]!;
    if (path === '/report') this.reports.push(JSON.parse(body));
    if (path === '/report' || path === '/favicon.ico') return void response.writeHead(204).end();
    this.requests.push(`${request.method} ${request.url} ${body}`.trim());
    const handler = this.#routes.get(path);
    if (handler) handler(response, request, body);
    else response.writeHead(404, { 'content-type': 'text/html' }).end('<h1>Not found</h1>');
  });

  constructor(private readonly host: string) {
    this.page('/', '<h1>Home</h1>');
  }

  get origin() {
    return `http://${this.host}:${(this.#server.address() as AddressInfo).port}`;
  }

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  route(path: string, handler: Handler) {
    this.#routes.set(path, handler);
  }

  page(path: string, html: string, status = 200) {
    const headers = { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' };
    const title = html.includes('<title>') ? '' : '<title>Test page</title>';
    this.route(path, (response) => response.writeHead(status, headers).end(`<!doctype html>${title}${REPORT}${html}`));
  }

  redirect(path: string, location: string) {
    this.route(path, (response) => response.writeHead(302, { location }).end());
  }
}
