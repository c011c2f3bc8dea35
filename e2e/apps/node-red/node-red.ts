import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { Application } from '../application';
import { fetchJson } from '../fetch-json';
import { ServerProcess } from '../server-process';

export interface FlowNode {
  readonly id: string;
  readonly name?: string;
  readonly func?: string;
  readonly wires?: string[][];
}

/** Node-RED's editor: an SVG canvas, Monaco, and a bearer token in localStorage. */
export class NodeRed implements Application {
  readonly name = 'Node-RED';

  private constructor(
    private readonly password: string,
    private readonly server: ServerProcess,
  ) {}

  static async start(folder: string) {
    const password = randomUUID();
    const server = await ServerProcess.startPackage(join(import.meta.dirname, 'server'), [password], folder);
    return new NodeRed(password, server);
  }

  get url() {
    return `${this.server.origin}/`;
  }

  async signIn(tab: Page) {
    await tab.getByLabel('Username').fill('admin');
    await tab.getByLabel('Password').fill(this.password);
    await tab.getByRole('button', { name: 'Login' }).click();
    await expect(tab.locator('#red-ui-workspace-chart').getByText('Boiler limit 1')).toBeVisible();
    await expect(tab.locator('#red-ui-loading-progress')).toBeHidden();
  }

  async secrets(tab: Page) {
    const tokens = await tab.evaluate(() => JSON.parse(localStorage.getItem('auth-tokens')!));
    return { password: this.password, 'access token': tokens.access_token };
  }

  /** The nodes that are deployed, whatever the editor shows. */
  nodes(): Promise<FlowNode[]> {
    return this.#flows('GET');
  }

  /** As someone else would, behind the browser's back. */
  async deploy(nodes: FlowNode[]) {
    await this.#flows('POST', nodes);
  }

  stop() {
    return this.server.stop();
  }

  async #flows(method: string, body?: unknown) {
    const credentials = { username: 'admin', password: this.password };
    const grant = { client_id: 'node-red-admin', grant_type: 'password', scope: '*', ...credentials };
    const token = (await fetchJson('POST', `${this.url}auth/token`, {}, grant)).body.access_token;
    return (await fetchJson(method, `${this.url}flows`, { authorization: `Bearer ${token}` }, body)).body;
  }
}
