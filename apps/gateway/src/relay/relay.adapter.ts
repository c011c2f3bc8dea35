import { STATUS_CODES, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { HttpStatus } from '@nestjs/common';
import { WsAdapter } from '@nestjs/platform-ws';
import { BrowserMessage, LIMITS, refuse, RELAY_PATH, type Refusal } from '@sitebridge/protocol';
import type { ServerOptions } from 'ws';
import { checkRelayUpgrade, checkRequest } from '../http/local-only';
import { NO_ROUTE } from '../http/refusal.filter';

/** The event under which a message that failed its schema reaches the gateway, with the refusal as its data. */
export const MALFORMED = 'malformed';

/** Names the place and kind of the fault. Nothing of the payload is repeated, for it may hold page content. */
function parseMessage(raw: unknown): { event: string; data: unknown } {
  let cause = 'it is not JSON';
  try {
    const { data, error } = BrowserMessage.safeParse(JSON.parse(String(raw)));
    if (data) return data;
    const [issue] = error.issues;
    const place = issue?.path.join('.') || 'the message';
    cause = place === 'event' ? 'its event is unknown' : `${place} is invalid (${issue?.code})`;
  } catch {
    // The parser's own message would quote the payload.
  }
  const advice = 'Check that the extension and the gateway are the same version.';
  return { event: MALFORMED, data: refuse('invalid_input', `A relay message was ignored: ${cause}. ${advice}`) };
}

function refuseUpgrade(socket: Duplex, status: number, refusal: Refusal): void {
  const body = JSON.stringify(refusal);
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Type: application/json`;
  socket.on('error', () => socket.destroy());
  socket.end(`${head}\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`, () => socket.destroy());
}

export const verifyClient: ServerOptions['verifyClient'] = ({ req }: { req: IncomingMessage }, answer) => {
  const refusal = checkRelayUpgrade(req);
  if (refusal) answer(false, HttpStatus.FORBIDDEN, JSON.stringify(refusal), { 'Content-Type': 'application/json' });
  else answer(true);
};

export class RelayAdapter extends WsAdapter {
  constructor(server: Server) {
    super(server, { messageParser: parseMessage, maxPayload: LIMITS.relayMessageBytes });
    // Upgrades bypass Express, and Nest would drop one for another path without a word.
    server.on('upgrade', (request: IncomingMessage, socket: Duplex) => {
      if (URL.parse(request.url ?? '', 'ws://gateway')?.pathname === RELAY_PATH) return;
      const refusal = checkRequest(request);
      refuseUpgrade(socket, refusal ? HttpStatus.FORBIDDEN : HttpStatus.NOT_FOUND, refusal ?? NO_ROUTE);
    });
  }
}
