import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test as base } from '@playwright/test';
import { CHROME_PATH } from '../support/chrome';
import { BIN } from '../support/gateway';

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // In a container with no init, an orphan that has ended is never reaped. Its sockets close with its last thread.
    const ended = /^State:\tZ[^]*^Threads:\t1$/m;
    return process.platform !== 'linux' || !ended.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}

export async function kill(pid: number, signal: NodeJS.Signals) {
  process.kill(pid, signal);
  await expect.poll(() => isAlive(pid)).toBe(false);
}

/** A program that is running, and all that it has printed. */
export class Run {
  stdout = '';
  stderr = '';
  readonly exited: Promise<number | null>;

  constructor(readonly child: ChildProcessWithoutNullStreams) {
    child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.exited = once(child, 'close').then(([code]) => code);
  }

  async prints(text: string) {
    await expect.poll(() => this.stdout + this.stderr, { timeout: 45_000 }).toContain(text);
  }

  async firstJson() {
    await this.prints('}\n');
    return JSON.parse(this.stdout.split('\n')[0]!);
  }

  async result() {
    const code = await this.exited;
    return { code, stdout: this.stdout, stderr: this.stderr };
  }
}

/** A person's shell, with a home, a temporary folder and a data folder of its own, and no display. */
export class Shell {
  readonly home = mkdtempSync(join(tmpdir(), 'sb-'));
  readonly dataDir = join(this.home, 'data');
  readonly tmp = join(this.home, 'tmp');
  readonly env: Record<string, string> = {
    PATH: process.env['PATH']!,
    HOME: this.home,
    TMPDIR: this.tmp,
    CHROME_PATH: CHROME_PATH!,
  };
  readonly #runs: Run[] = [];

  constructor() {
    for (const folder of [this.dataDir, this.tmp]) mkdirSync(folder, { mode: 0o700 });
    // So that a gateway which starts on demand keeps off the default port.
    writeFileSync(join(this.dataDir, 'last-start.json'), JSON.stringify({ port: 0, approvalWaitSeconds: 0 }));
  }

  exec(program: string, args: string[], cwd = this.home, env: NodeJS.ProcessEnv = this.env) {
    const run = new Run(spawn(program, args, { cwd, env }));
    this.#runs.push(run);
    return run;
  }

  spawn(...args: string[]) {
    return this.exec(process.execPath, [BIN, ...args, '--data-dir', this.dataDir]);
  }

  run(...args: string[]) {
    return this.spawn(...args).result();
  }

  async json(...args: string[]) {
    const { code, stdout, stderr } = await this.run(...args, '--json');
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  async start(port = '0') {
    const run = this.spawn('start', '--port', port, '--approval-wait', '0', '--no-open', '--json');
    return { run, ...((await run.firstJson()) as { url: string; setupLink: string }) };
  }

  read(name: string) {
    return JSON.parse(readFileSync(join(this.dataDir, name), 'utf8'));
  }

  killGateway() {
    return kill(this.read('gateway.json').pid, 'SIGKILL');
  }

  /** Chrome names its process in its profile's lock. */
  chromePid() {
    try {
      return Number(readlinkSync(join(this.dataDir, 'chrome-profile/SingletonLock')).split('-').pop());
    } catch {
      return undefined;
    }
  }

  async close() {
    for (const { child, exited } of [...this.#runs].reverse()) {
      child.kill();
      await exited;
    }
    await this.run('stop');
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}

export const test = base.extend<{ shell: Shell }>({
  shell: async ({}, use) => {
    const shell = new Shell();
    await use(shell);
    await shell.close();
  },
});
