import { spawn, type ChildProcess } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { INSTALL_PATHS } from '../install-paths';
import { DevToolsPipe } from './devtools-pipe';
import type { Display } from './display';

const CLOSE_MS = 5_000;
const LOG_CHARS = 2_000;

export interface ChromeOptions {
  readonly program: string;
  readonly profile: string;
  /** Headless without one. */
  readonly display?: Display;
  readonly throwaway?: boolean;
}

function flags({ profile, display, throwaway }: ChromeOptions): string[] {
  return [
    `--user-data-dir=${profile}`,
    // A debugging port would let any program on this machine drive the person's signed-in tabs.
    '--remote-debugging-pipe',
    '--enable-unsafe-extension-debugging',
    // Chrome remembers which sites the person gave an extension that is loaded this way, but not over the pipe.
    ...(throwaway ? [] : [`--load-extension=${INSTALL_PATHS.extension}`]),
    '--no-first-run',
    '--no-default-browser-check',
    '--hide-crash-restore-bubble',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-domain-reliability',
    '--disable-sync',
    '--window-size=1360,880',
    ...(display ? ['--ozone-platform-hint=auto'] : ['--headless']),
    // A profile with no login in it need not ask for the system's keychain.
    ...(throwaway ? ['--password-store=basic', '--use-mock-keychain'] : []),
    // Chrome refuses to run its sandbox as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    'about:blank',
  ];
}

/** One run of Chrome. It ends by itself when the pipe closes, so it cannot outlive even a killed gateway. */
export class ChromeProcess {
  readonly pipe: DevToolsPipe;
  readonly ended: Promise<'closed' | 'crashed'>;
  private readonly child: ChildProcess;
  private log = '';

  constructor(options: ChromeOptions) {
    this.child = spawn(options.program, flags(options), {
      env: { ...process.env, ...options.display },
      // Out of reach of the terminal's Ctrl+C, so that it is closed in order and saves its cookies.
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    });
    this.pipe = new DevToolsPipe(this.child.stdio[3] as Writable, this.child.stdio[4] as Readable);
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.log = (this.log + text).slice(-LOG_CHARS);
    });
    this.ended = new Promise((resolve) => {
      this.child.on('error', (error) => {
        this.log = error.message;
        resolve('crashed');
      });
      this.child.on('exit', (code) => {
        // Its helpers inherit these, and may hold them open.
        for (const stream of this.child.stdio) stream?.destroy();
        resolve(code === 0 ? 'closed' : 'crashed');
      });
    });
  }

  /** The last thing that Chrome complained of. */
  get lastWords(): string {
    return this.log.trim().split('\n').slice(-2).join(' ');
  }

  async close(): Promise<void> {
    const deadline = setTimeout(() => this.child.kill('SIGKILL'), CLOSE_MS);
    // It may end before it answers.
    this.pipe.send('Browser.close').catch(() => undefined);
    await this.ended;
    clearTimeout(deadline);
  }
}
