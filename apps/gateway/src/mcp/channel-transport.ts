import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { JSONRPCMessageSchema, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { HttpStatus } from '@nestjs/common';
import { LIMITS } from '@sitebridge/protocol';
import type { Response } from 'express';
import { parseJson } from '../gateway-link/http-exchange';
import type { RpcMessage } from '../pipe/json-rpc';
import { readLines, type LongLine } from '../pipe/lines';
import { CHANNEL_TYPE, LINES_READ, notAMessage, toLine, tooLong } from '../pipe/wire';
import { clientNameIn } from './client-name';

const LINGER_MS = 5_000;

/** The gateway's end of a stdio pipe's channel. */
export class ChannelTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  /** What the AI app first called itself. */
  client?: string;

  private linesRead = 0;
  private closed = false;

  constructor(private readonly response: Response) {}

  async start(): Promise<void> {
    this.response.writeHead(HttpStatus.OK, { 'content-type': CHANNEL_TYPE }).flushHeaders();
    this.response.on('drain', () => this.response.req.resume());
    void readLines(this.response.req, LIMITS.bodyBytes, (line) => this.receive(line))
      .catch(() => undefined)
      .then(() => this.close());
  }

  async send(message: JSONRPCMessage | RpcMessage): Promise<void> {
    if (this.closed) return;
    // As bytes, since a string would be measured once more on its way out.
    this.response.write(Buffer.from(toLine(message)));
    // A caller that does not read its answers must not be able to pile them up here.
    if (this.response.writableLength > LIMITS.bodyBytes) this.response.req.pause();
  }

  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.response.addTrailers({ [LINES_READ]: this.linesRead });
    this.response.end();
    // Not at once, or the trailers could be lost to a caller that is still writing.
    const { socket } = this.response.req;
    setTimeout(() => socket.destroy(), LINGER_MS).unref();
    this.onclose?.();
  }

  private receive(line: Buffer | LongLine): void {
    if (this.closed) return;
    this.linesRead++;
    if (!Buffer.isBuffer(line)) return void this.send(tooLong(line));
    const value = parseJson(line.toString());
    const { data } = JSONRPCMessageSchema.safeParse(value);
    this.client ??= clientNameIn(data);
    if (data) this.onmessage?.(data);
    else void this.send(notAMessage(value));
  }
}
