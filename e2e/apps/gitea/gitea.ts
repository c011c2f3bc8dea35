import { randomUUID } from 'node:crypto';
import { expect, type Page } from '@playwright/test';
import type { Application } from '../application';
import { fetchJson } from '../fetch-json';
import type { ServerProcess } from '../server-process';
import { serveGitea } from './gitea-server';

const [OWNER, TRIAGER] = ['maintainer', 'triager'] as const;
const REPOSITORY = `/repos/${OWNER}/shop`;
const ISSUES = 60;
const LABELS = ['bug', 'feature', 'docs'];
const AREAS = ['Checkout', 'Search', 'Login', 'Invoices', 'Cart', 'Export', 'Profile'];
const FAULTS = ['times out', 'shows stale data', 'needs keyboard support', 'drops the currency', 'is undocumented'];

export interface Issue {
  readonly number: number;
  readonly title: string;
  readonly body: string;
  readonly state: 'open' | 'closed';
  readonly labels: string[];
  readonly assignees: string[];
}

/** Gitea: server-rendered lists and forms with scripted dropdowns, a session cookie and a CSRF token. */
export class Gitea implements Application {
  readonly name = 'Gitea';

  private constructor(
    private readonly password: string,
    private readonly server: ServerProcess,
  ) {}

  static async start(folder: string) {
    const password = randomUUID();
    const gitea = new Gitea(password, await serveGitea(folder, [OWNER, TRIAGER], password));
    await gitea.#seed().catch(async (error) => {
      await gitea.stop();
      throw error;
    });
    return gitea;
  }

  get #origin() {
    return `http://${this.server.origin}`;
  }

  get url() {
    return `${this.#origin}/${OWNER}/shop/issues`;
  }

  async signIn(tab: Page) {
    await tab.getByLabel('Username or Email Address').fill(OWNER);
    await tab.getByLabel('Password').fill(this.password);
    await tab.getByRole('button', { name: 'Sign In' }).click();
    await tab.waitForURL(this.url);
    await expect(tab.locator('#issue-list')).toBeVisible();
  }

  async secrets(tab: Page) {
    const cookies = await tab.context().cookies(this.url);
    return {
      password: this.password,
      'session cookie': cookies.find(({ name }) => name === 'i_like_gitea')!.value,
      'CSRF token': await tab.evaluate(() => (globalThis as any).config.csrfToken),
    };
  }

  /** Every issue, newest first. */
  async issues(): Promise<Issue[]> {
    const issues = [];
    for (let page = 1; ; page++) {
      const found = await this.#api('GET', `${REPOSITORY}/issues?state=all&page=${page}`);
      if (!found.length) break;
      issues.push(...found);
    }
    return issues
      .map(({ number, title, body, state, labels, assignees }) => ({
        number,
        title,
        body,
        state,
        labels: labels.map(({ name }: any) => name),
        assignees: (assignees ?? []).map(({ login }: any) => login),
      }))
      .sort((a, b) => b.number - a.number);
  }

  stop() {
    return this.server.stop();
  }

  async #api(method: string, path: string, body?: unknown) {
    const authorization = `Basic ${btoa(`${OWNER}:${this.password}`)}`;
    return (await fetchJson(method, `${this.#origin}/api/v1${path}`, { authorization }, body)).body;
  }

  /** Every sixth issue is closed, which leaves 50 open ones on three pages. */
  async #seed() {
    // Gitea announces its address just before it listens there.
    await expect(() => this.#api('GET', '/version')).toPass({ timeout: 15_000 });
    await this.#api('POST', '/user/repos', { name: 'shop', private: true, auto_init: true });
    await this.#api('PUT', `${REPOSITORY}/collaborators/${TRIAGER}`, { permission: 'write' });
    const labels = [];
    for (const name of LABELS) labels.push(await this.#api('POST', `${REPOSITORY}/labels`, { name, color: '#cc4444' }));
    for (let number = 1; number <= ISSUES; number++) {
      await this.#api('POST', `${REPOSITORY}/issues`, {
        title: `${AREAS[number % AREAS.length]} ${FAULTS[number % FAULTS.length]} (case ${number})`,
        body: `Steps to reproduce case ${number}.`,
        labels: [labels[number % labels.length].id],
        assignees: [[OWNER], [TRIAGER], [], []][number % 4],
        closed: number % 6 === 0,
      });
    }
  }
}
