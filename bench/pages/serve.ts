import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import express from 'express';
import type { Routes } from '../../e2e/libraries/shop';

const QUIET_MS = 400;

export interface BenchPage {
  readonly name: string;
  readonly path: string;
  /** Finds or installs the folder that is served. */
  root?(): string;
  /** Served at `path`, in place of any file. */
  html?(): string;
  /** Answers that are not files, by path. */
  routes?(): Routes;
  /** Text near each end of its own content, for checking every contender's reads. */
  readonly firstWords: string;
  readonly lastWords: string;
}

export type ServedPage = Omit<BenchPage, 'firstWords' | 'lastWords'>;

export async function servePage(page: ServedPage) {
  const app = express().get('/blank', (_request, response) => void response.send('<title>Blank</title>'));
  const html = page.html?.();
  if (html) app.get(page.path, (_request, response) => void response.send(html));
  for (const [path, answer] of Object.entries(page.routes?.() ?? {}))
    app.all(path, (_request, response) => answer(response));
  // A checkout may itself lie in a folder whose name starts with a dot.
  if (page.root) app.use(express.static(page.root(), { dotfiles: 'allow' }));
  // A missing icon would put a console error, and its tokens, in a peer's replies.
  const server = app.use((_request, response) => void response.sendStatus(204)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: origin + page.path, blank: `${origin}/blank`, stop: () => server.close().closeAllConnections() };
}

export function leave(tab: Page, url: string) {
  return tab.goto(new URL('/blank', url).href);
}

/** Loads a page, and waits until its scripts have stopped changing it. */
export async function load(tab: Page, url: string) {
  await tab.goto(url, { timeout: 0 });
  await tab.evaluate(
    (quietMs) =>
      new Promise<void>((done) => {
        const finish = () => done(observer.disconnect());
        let timer = setTimeout(finish, quietMs);
        const observer = new MutationObserver(() => {
          clearTimeout(timer);
          timer = setTimeout(finish, quietMs);
        });
        observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      }),
    QUIET_MS,
  );
}
