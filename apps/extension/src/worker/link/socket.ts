import { GatewayMessage, RELAY_PATH, type BrowserMessage } from '@sitebridge/protocol';
import { catchError, EMPTY, filter, firstValueFrom, Subject, timeout, type Observable } from 'rxjs';

const ANSWER_MS = 5_000;

function parse(data: unknown): GatewayMessage | undefined {
  try {
    return GatewayMessage.parse(JSON.parse(String(data)));
  } catch {
    console.warn('The gateway sent a message that this version of the extension does not understand.');
    return undefined;
  }
}

/** One WebSocket to a gateway. Its stream of messages completes when it closes. */
export class GatewaySocket {
  readonly #socket: WebSocket;
  readonly #data = new Subject<GatewayMessage | undefined>();
  readonly messages$: Observable<GatewayMessage> = this.#data.pipe(filter((message) => message !== undefined));

  private constructor(socket: WebSocket) {
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#data.next(parse(data));
    socket.onclose = () => this.#data.complete();
  }

  /** Undefined when nothing there takes the connection. */
  static async open(address: string): Promise<GatewaySocket | undefined> {
    // Chrome delays WebSockets by seconds after a run of failures, but not plain requests.
    const options = { mode: 'no-cors', credentials: 'omit', signal: AbortSignal.timeout(ANSWER_MS) } as const;
    if (!(await fetch(`${address}/api/health`, options).catch(() => undefined))) return undefined;
    const socket = new WebSocket(address.replace(/^http/, 'ws') + RELAY_PATH);
    const giveUp = setTimeout(() => socket.close(), ANSWER_MS);
    return new Promise<GatewaySocket | undefined>((resolve) => {
      socket.onopen = () => resolve(new GatewaySocket(socket));
      socket.onclose = () => resolve(undefined);
    }).finally(() => clearTimeout(giveUp));
  }

  send(message: BrowserMessage): void {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Sends a message and gives the next one to arrive, if any does. */
  ask(message: BrowserMessage): Promise<GatewayMessage | undefined> {
    const answer$ = this.messages$.pipe(
      timeout(ANSWER_MS),
      catchError(() => EMPTY),
    );
    const answer = firstValueFrom(answer$, { defaultValue: undefined });
    this.send(message);
    return answer;
  }

  close(): void {
    this.#socket.close();
    this.#data.complete();
  }
}
