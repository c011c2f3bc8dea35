import type { Readable, Writable } from 'node:stream';

const COMMAND_MS = 30_000;

interface Reply {
  readonly id?: number;
  readonly result?: unknown;
  readonly error?: { readonly message: string };
}

/** Chrome's DevTools protocol over `--remote-debugging-pipe`: JSON messages, each ended by a zero byte. */
export class DevToolsPipe {
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;
  private isClosed = false;

  constructor(
    private readonly toChrome: Writable,
    fromChrome: Readable,
  ) {
    let rest = '';
    fromChrome.setEncoding('utf8').on('data', (chunk: string) => {
      const messages = (rest + chunk).split('\0');
      rest = messages.pop() ?? '';
      for (const message of messages) {
        const reply = JSON.parse(message) as Reply;
        if (reply.id !== undefined) this.waiting.get(reply.id)?.(reply);
      }
    });
    for (const stream of [toChrome, fromChrome]) stream.on('error', () => this.close()).on('close', () => this.close());
  }

  send<Result>(method: string, params: object = {}, sessionId?: string): Promise<Result> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      const settle = ({ result, error }: Reply): void => {
        clearTimeout(deadline);
        this.waiting.delete(id);
        if (error) reject(new Error(`${method}: ${error.message}`));
        else resolve(result as Result);
      };
      const deadline = setTimeout(() => settle({ error: { message: 'Chrome did not answer' } }), COMMAND_MS);
      this.waiting.set(id, settle);
      if (this.isClosed) this.close();
      else this.toChrome.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  }

  private close(): void {
    this.isClosed = true;
    for (const settle of this.waiting.values()) settle({ error: { message: 'Chrome has ended' } });
  }
}
