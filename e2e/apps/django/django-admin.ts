import { execFile, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, type Page } from '@playwright/test';
import type { Application } from '../application';
import { findOrInstall } from '../debian-package';
import { ServerProcess } from '../server-process';

const SCRIPT = join(import.meta.dirname, 'admin_site.py');

export type Database = Record<string, Record<string, any>[]>;

/** Debian's package is for the system's Python, which a version manager may hide. */
function pythonWithDjango() {
  return ['python3', '/usr/bin/python3'].find((python) => spawnSync(python, ['-c', 'import django']).status === 0);
}

/** Django's own admin: server-rendered forms, a session cookie and a hidden CSRF field. */
export class DjangoAdmin implements Application {
  readonly name = 'Django admin';

  private constructor(
    private readonly python: string,
    private readonly folder: string,
    private readonly password: string,
    private readonly server: ServerProcess,
  ) {}

  static async start(folder: string) {
    const python = findOrInstall(pythonWithDjango, 'python3-django', 'run "python3 -m pip install django"');
    const password = randomUUID();
    const server = await ServerProcess.start(python, [SCRIPT, 'serve', password], { cwd: folder });
    return new DjangoAdmin(python, folder, password, server);
  }

  get url() {
    return `${this.server.origin}/admin/`;
  }

  async signIn(tab: Page) {
    await tab.getByLabel('Username').fill('admin');
    await tab.getByLabel('Password').fill(this.password);
    await tab.getByRole('button', { name: 'Log in' }).click();
    await expect(tab.getByRole('heading', { name: 'Site administration' })).toBeVisible();
  }

  async secrets(tab: Page) {
    const cookies = await tab.context().cookies(this.url);
    const [, , salt, hash] = (await this.database())['auth_user']![0]!['password'].split('$');
    const fields = await tab.locator('[name=csrfmiddlewaretoken]').all();
    return {
      password: this.password,
      'password salt': salt,
      'password hash': hash,
      'session cookie': cookies.find(({ name }) => name === 'sessionid')!.value,
      'CSRF cookie': cookies.find(({ name }) => name === 'csrftoken')!.value,
      ...(fields[0] && { 'CSRF field': await fields[0].inputValue() }),
    };
  }

  /** Every row of every table, read from the file and not through the site. */
  async database(): Promise<Database> {
    return JSON.parse(await this.#run('dump'));
  }

  /** As someone else would, behind the browser's back. */
  async changeEmail(userId: number, email: string) {
    await this.#run('email', String(userId), email);
  }

  stop() {
    return this.server.stop();
  }

  async #run(...args: string[]) {
    return (await promisify(execFile)(this.python, [SCRIPT, ...args], { cwd: this.folder })).stdout;
  }
}
