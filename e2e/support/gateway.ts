import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

export const ROOT = join(import.meta.dirname, '../..');
export const BIN = join(ROOT, 'bin/sitebridge.mjs');

/** The built gateway, run as a user runs it. */
export class Gateway {
  url = '';
  setupLink = '';
  /** All that it has printed. */
  output = '';
  #process?: ChildProcess;

  constructor(
    readonly dataDir: string,
    private readonly approvalWait: number,
  ) {}

  get token() {
    return new URL(this.setupLink).hash.replace('#token=', '');
  }

  get pid() {
    return this.#process?.pid;
  }

  /** On a free port at first, and on the same one after a restart. */
  async start() {
    const port = this.url ? new URL(this.url).port : '0';
    const options = [
      '--port',
      port,
      '--approval-wait',
      String(this.approvalWait),
      '--no-open',
      '--json',
      '--data-dir',
      this.dataDir,
    ];
    const child = (this.#process = spawn(process.execPath, [BIN, 'start', ...options]));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (this.output += data));
    const line = await new Promise<string>((resolve, reject) => {
      createInterface(child.stdout).once('line', resolve);
      child.once('exit', () => reject(new Error(`The gateway did not start: ${this.output}`)));
    });
    Object.assign(this, JSON.parse(line));
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const child = this.#process;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, 'exit');
  }

  /** Runs a subcommand and gives its JSON. */
  async cli(...args: string[]) {
    const { stdout } = await promisify(execFile)(process.execPath, [
      BIN,
      ...args,
      '--json',
      '--data-dir',
      this.dataDir,
    ]);
    return JSON.parse(stdout);
  }

  /** Calls a route as the dashboard does. */
  async api(method: string, path: string, body?: unknown) {
    const headers = { authorization: `Bearer ${this.token}`, 'content-type': 'application/json', connection: 'close' };
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers,
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  }
}
