import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import type { DataFolder } from '../data-folder/data-folder';
import { startInBackground } from './background-start';
import { exchange, NoAnswer, type Body } from './http-exchange';
import { ProvingAgent, Unproven, type Credential } from './proving-agent';

export interface GatewayRequest {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly headers?: OutgoingHttpHeaders;
  readonly body?: Body;
}

const NOT_RUNNING = refuse('gateway_offline', 'The gateway is not running. Start it with `sitebridge start`.');
export const ANSWER_LOST = refuse(
  'outcome_lost',
  'The gateway stopped before it answered, so the outcome is not known. Check with `sitebridge status`.',
);

function unproven(port: number): Refusal {
  return refuse(
    'gateway_offline',
    `The program on port ${port} did not prove that it is this data folder's gateway, so it was sent no secret. ` +
      'Close it, or run `sitebridge start --port` with another port.',
  );
}

/** Requests to the gateway of one data folder, wherever it listens just now, under one credential. */
export class GatewayLink {
  private proven?: { readonly token: string; readonly agent: ProvingAgent };
  private starting?: Promise<Refusal | undefined>;

  /** `credential` is read anew for each request, since the first start creates one and a removal ends one. */
  constructor(
    private readonly folder: DataFolder,
    private readonly credential: () => Credential | Refusal | undefined,
  ) {}

  /** Starts the gateway if it is not running. A request that may have arrived is never sent again. */
  async send(request: GatewayRequest): Promise<IncomingMessage | Refusal> {
    const answer = await this.sendIfRunning(request);
    if (!isRefusal(answer) || answer.code !== 'gateway_offline') return answer;
    this.starting ??= startInBackground(this.folder, () => this.isUp()).finally(() => (this.starting = undefined));
    const failure = await this.starting;
    if (!failure) return this.sendIfRunning(request);
    return answer === NOT_RUNNING ? failure : answer;
  }

  async sendIfRunning(request: GatewayRequest): Promise<IncomingMessage | Refusal> {
    const credential = this.credential();
    if (isRefusal(credential)) return credential;
    const port = this.folder.gateway.read()?.port;
    if (!credential || !port) return NOT_RUNNING;

    const { body, headers, ...options } = request;
    const authorized = { ...headers, authorization: `Bearer ${credential.token}` };
    const answer = await exchange({ ...options, port, headers: authorized, agent: this.agent(credential) }, body);
    if (!(answer instanceof NoAnswer)) return answer;
    if (answer.mayHaveArrived) return ANSWER_LOST;
    // Each try uses up one stale socket, so this ends with a fresh one.
    if (answer.reusedSocket) return this.sendIfRunning(request);
    return answer.cause instanceof Unproven ? unproven(port) : NOT_RUNNING;
  }

  async isUp(): Promise<boolean> {
    const answer = await this.sendIfRunning({ method: 'GET', path: '/api/health' });
    return !isRefusal(answer) && answer.resume().statusCode === 200;
  }

  private agent(credential: Credential): ProvingAgent {
    if (this.proven?.token !== credential.token) {
      this.proven = { token: credential.token, agent: new ProvingAgent(credential) };
    }
    return this.proven.agent;
  }
}
