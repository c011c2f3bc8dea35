import type { ClientRequest, IncomingMessage } from 'node:http';
import { parseJson } from '../gateway-link/http-exchange';
import { isMessage, type Reply, type RpcId, type RpcMessage, type RpcRequest } from './json-rpc';
import { readLines } from './lines';
import { LINES_READ, resultId, toLine } from './wire';

/** `unread`: it is certain that the gateway never looked at the request. `lost`: it may have. */
export type Outcome = Reply | 'unread' | 'lost';

/** The pipe's end of a channel: a call costs one write and one read, where an HTTP request of its own costs a millisecond. */
export class Channel {
  isOpen = true;
  private linesWritten = 0;
  private outbox: string[] = [];
  private readonly waiting = new Map<RpcId, { readonly line: number; settle(outcome: Outcome): void }>();
  private readonly outgoing: ClientRequest;

  constructor(
    private readonly incoming: IncomingMessage,
    /** Takes what the gateway sends besides responses. */
    private readonly emit: (message: RpcMessage) => void,
  ) {
    this.outgoing = (incoming as IncomingMessage & { req: ClientRequest }).req;
    void readLines(incoming, Infinity, (line) => this.receive(line as Buffer))
      .catch(() => undefined)
      .then(() => this.close());
  }

  ask(request: RpcRequest): Promise<Outcome> {
    if (!this.isOpen) return Promise.resolve('unread');
    this.tell(request);
    const line = this.linesWritten + this.outbox.length;
    return new Promise((settle) => this.waiting.set(request.id, { line, settle }));
  }

  tell(message: RpcMessage): void {
    if (!this.isOpen) return;
    // Between two immediates Node polls its sockets. A gateway that died before the message came is then known to be
    // gone, so the message counts as unread and not as lost.
    if (this.outbox.push(toLine(message)) === 1) setImmediate(() => setImmediate(() => this.flush()));
  }

  /** For a cancelled request, which the gateway does not answer. */
  giveUp(id: RpcId): void {
    this.settle(id, 'lost');
  }

  close(): void {
    this.isOpen = false;
    const linesRead = Number(this.incoming.trailers[LINES_READ] ?? this.linesWritten);
    for (const [id, { line }] of this.waiting) this.settle(id, line > linesRead ? 'unread' : 'lost');
    this.outgoing.destroy();
  }

  private flush(): void {
    if (!this.isOpen || this.outgoing.socket?.destroyed) return;
    this.outgoing.write(this.outbox.join(''));
    this.linesWritten += this.outbox.length;
    this.outbox = [];
  }

  private receive(line: Buffer): void {
    const id = resultId(line);
    if (id !== undefined) return this.settle(id, line);
    const message = parseJson(line.toString());
    if (!isMessage(message)) return;
    if (message.method !== undefined) this.emit(message);
    else if (message.id !== undefined && message.id !== null) this.settle(message.id, message);
  }

  private settle(id: RpcId, outcome: Outcome): void {
    this.waiting.get(id)?.settle(outcome);
    this.waiting.delete(id);
  }
}
