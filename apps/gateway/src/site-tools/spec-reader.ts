import { Worker } from 'node:worker_threads';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { INSTALL_PATHS } from '../install-paths';
import { Clock } from '../runtime/clock';
import type { Description, Reading } from './description';

export const READING_MS = 30_000;
const HEAP_MIB = 512;
const MAX_WAITING = 8;

const SMALLER = 'Import a smaller part of it.';
const TOO_SLOW = refuse('too_large', `The description took over ${READING_MS / 1000} s to read. ${SMALLER}`);
const TOO_BIG = refuse('too_large', `The description needs over ${HEAP_MIB} MiB to read. ${SMALLER}`);
const UNREADABLE = refuse('invalid_input', "The description could not be read. The gateway's log has the cause.");
const BUSY = refuse('rate_limited', 'Too many descriptions wait to be read. Try again in a minute.');

/** Reads descriptions one at a time, each in a thread of its own, so that none can stall the gateway or stay in its memory. */
@Injectable()
export class SpecReader implements OnModuleDestroy {
  private readonly logger = new Logger('SiteTools');
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private worker?: Worker;
  private stopped = false;

  constructor(private readonly clock: Clock) {}

  async read(description: Description): Promise<Reading | Refusal> {
    if (this.waiting >= MAX_WAITING) return BUSY;
    this.waiting++;
    const done = this.queue.then(() => this.inThread(description)).finally(() => this.waiting--);
    this.queue = done.catch(() => undefined);
    return done;
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    await this.worker?.terminate();
  }

  private inThread(workerData: Description): Promise<Reading | Refusal> {
    // After the gateway has closed there is nobody to answer, and no database to write to.
    return new Promise((resolve) => {
      if (this.stopped) return;
      const resourceLimits = { maxOldGenerationSizeMb: HEAP_MIB };
      const worker = (this.worker = new Worker(INSTALL_PATHS.specWorker, { workerData, resourceLimits, execArgv: [] }));
      let outcome: Reading | Refusal | undefined;
      const end = (first: Reading | Refusal): void => {
        outcome ??= first;
        void worker.terminate();
      };
      const deadline = this.clock.after(READING_MS).subscribe(() => end(TOO_SLOW));
      worker.once('message', end);
      worker.once('error', (error: NodeJS.ErrnoException) => {
        if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') return end(TOO_BIG);
        this.logger.error(error);
        end(UNREADABLE);
      });
      worker.once('exit', () => {
        deadline.unsubscribe();
        this.worker = undefined;
        if (!this.stopped) resolve(outcome ?? UNREADABLE);
      });
    });
  }
}
