import { Logger } from '@nestjs/common';
import {
  LIMITS,
  refuse,
  type GatewayData,
  type GatewayMessage,
  type Refusal,
  type SitePresence,
} from '@sitebridge/protocol';
import type { Subscription } from 'rxjs';
import type { WebSocket } from 'ws';
import type { Clock } from '../runtime/clock';

export const SIGN_ON_MS = 10_000;
export const SILENCE_MS = 3.5 * LIMITS.heartbeatMs;

/** One socket from an extension, and how far it has come in signing on. */
export class Link {
  private static readonly logger = new Logger('Relay');

  /** Between `hello` and `prove`. */
  challenge?: { readonly browserId: string; readonly nonces: readonly string[] };
  /** Set once the socket has proved that it holds this browser's key. */
  browserId?: string;
  /** It has said which actions it holds, so it may be given work. */
  synced = false;
  presence: readonly SitePresence[] = [];
  /** The last `sites` message, to send the next only if it differs. */
  offered = '';

  private closed = false;
  private queue = Promise.resolve();
  private heardAt: number;
  private deadline: Subscription;

  constructor(
    private readonly socket: WebSocket,
    readonly port: number,
    private readonly clock: Clock,
  ) {
    this.heardAt = clock.now();
    this.deadline = clock.after(SIGN_ON_MS).subscribe(() => this.checkDeadline());
  }

  get isOpen(): boolean {
    return !this.closed && this.socket.readyState === this.socket.OPEN;
  }

  /** Nest starts handlers concurrently, but a socket's messages mean something only in their order. */
  inTurn(work: () => void | Promise<void>): Promise<void> {
    this.heardAt = this.clock.now();
    this.queue = this.queue
      .then(() => (this.closed ? undefined : work()))
      .catch((error: unknown) => {
        Link.logger.error(error);
        this.send('refused', refuse('internal_error', 'The gateway failed on that message. Its log has the cause.'));
      });
    return this.queue;
  }

  send<Event extends GatewayMessage['event']>(event: Event, data: GatewayData<Event>): void {
    if (this.isOpen) this.socket.send(JSON.stringify({ event, data }));
  }

  /** Whatever the socket still sends is ignored. */
  close(refusal?: Refusal): void {
    if (refusal) this.send('refused', refusal);
    this.closed = true;
    this.deadline.unsubscribe();
    this.socket.close();
  }

  private checkDeadline(): void {
    if (!this.browserId)
      return this.close(refuse('access_denied', 'The socket did not sign on in time. Connect again.'));
    const left = this.heardAt + SILENCE_MS - this.clock.now();
    if (left > 0) this.deadline = this.clock.after(left).subscribe(() => this.checkDeadline());
    else this.socket.terminate();
  }
}
