import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { randomHex } from '@sitebridge/protocol';
import { LOOPBACK } from '../gateway-link/http-exchange';
import { ACCOUNT, settingsPage, signInPage, type ShopSettings } from './practice-pages';

function show(response: ServerResponse, html: string): void {
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' }).end(html);
}

function redirect(response: ServerResponse, location: string): void {
  response.writeHead(303, { location }).end();
}

/** A small shop with a cookie sign-in and one form. What it holds is the demo's evidence of what happened. */
export class PracticeSite {
  settings: ShopSettings = { name: 'Fern & Moss', banner: 'Welcome to our shop', hours: 'Weekdays' };
  saves = 0;

  private readonly events = new EventEmitter();
  /** Resolves when the signed-in page has first been served. */
  readonly signedIn: Promise<unknown> = once(this.events, 'signed-in');
  private readonly cookie = `practice=${randomHex()}`;
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch(() => response.destroy());
  });

  get url(): string {
    return `http://${LOOPBACK}:${(this.server.address() as AddressInfo).port}/`;
  }

  async listen(): Promise<void> {
    await once(this.server.listen(0, LOOPBACK), 'listening');
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url ?? '/', this.url);
    const form = request.method === 'POST' ? new URLSearchParams(await text(request)) : undefined;
    if (form && pathname === '/sign-in') return this.signIn(form, response);
    if (!request.headers.cookie?.split('; ').includes(this.cookie)) return show(response, signInPage(false));
    if (form && pathname === '/settings') return this.save(form, response);
    show(response, settingsPage(this.settings, searchParams.has('saved')));
    this.events.emit('signed-in');
  }

  private signIn(form: URLSearchParams, response: ServerResponse): void {
    if (form.get('user')?.trim() !== ACCOUNT.user || form.get('password') !== ACCOUNT.password) {
      return show(response, signInPage(true));
    }
    redirect(response.setHeader('set-cookie', `${this.cookie}; HttpOnly; SameSite=Strict; Path=/`), '/settings');
  }

  private save(form: URLSearchParams, response: ServerResponse): void {
    const field = (name: keyof ShopSettings): string => form.get(name) ?? this.settings[name];
    this.settings = { name: field('name'), banner: field('banner'), hours: field('hours') };
    this.saves++;
    redirect(response, '/settings?saved');
  }
}
