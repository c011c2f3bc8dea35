import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Page } from '@playwright/test';

/** A real web application, seeded and served on loopback for one test. */
export interface Application {
  readonly name: string;
  readonly url: string;
  /** What the person does in the site's tab. */
  signIn(tab: Page): Promise<void>;
  /** By name, what no AI app may learn, as it stands in `tab` and on the server now. */
  secrets(tab: Page): Promise<Record<string, string>>;
  stop(): Promise<void>;
}

/** A program that picks a free port, and prints its address as its first line once it listens. */
export class ServerProcess {
  private constructor(
    private readonly child: ChildProcess,
    readonly origin: string,
  ) {}

  static async start(program: string, args: string[], options: SpawnOptions) {
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    let errors = '';
    child.stderr.on('data', (data) => (errors += data));
    const origin = await new Promise<string>((resolve, reject) => {
      createInterface(child.stdout).once('line', resolve);
      child.once('error', reject).once('close', () => reject(new Error(`${program} did not start:\n${errors}`)));
    });
    return new ServerProcess(child, origin);
  }

  async stop() {
    if (this.child.kill()) await once(this.child, 'exit');
  }
}
