import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { Application } from '../application';
import { fetchJson } from '../fetch-json';
import { ServerProcess } from '../server-process';

const LOGIN = 'mutation ($password: String!) { login(username: "admin", password: $password) { __typename } }';
const VARIANTS = `{
  productVariants(options: { take: 100, sort: { id: ASC } }) {
    items { sku name enabled price stockOnHand taxCategory { name } }
  }
}`;

export interface Variant {
  /** In cents, before tax. */
  readonly price: number;
  readonly stockOnHand: number;
}

/** Vendure's admin: Angular over GraphQL, with a session cookie. */
export class Vendure implements Application {
  readonly name = 'Vendure';

  private constructor(
    private readonly password: string,
    private readonly server: ServerProcess,
  ) {}

  static async start(folder: string) {
    const password = randomUUID();
    const server = await ServerProcess.startPackage(join(import.meta.dirname, 'server'), [password], folder);
    return new Vendure(password, server);
  }

  get url() {
    return `${this.server.origin}/admin/`;
  }

  async signIn(tab: Page) {
    await tab.getByPlaceholder('Username').fill('admin');
    await tab.getByPlaceholder('Password').fill(this.password);
    await tab.getByRole('button', { name: 'Log in' }).click();
    await expect(tab.getByRole('link', { name: 'Products' })).toBeVisible();
  }

  async secrets(tab: Page) {
    const cookies = await tab.context().cookies(this.url);
    return { password: this.password, 'session cookie': cookies.find(({ name }) => name === 'session')!.value };
  }

  /** Read through a sign-in of its own. */
  async variants(): Promise<Variant[]> {
    const api = `${this.server.origin}/admin-api`;
    const { headers } = await fetchJson('POST', api, {}, { query: LOGIN, variables: { password: this.password } });
    const authorization = `Bearer ${headers.get('vendure-auth-token')}`;
    return (await fetchJson('POST', api, { authorization }, { query: VARIANTS })).body.data.productVariants.items;
  }

  stop() {
    return this.server.stop();
  }
}
