import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Inject, Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';

export const LOOPBACK = '127.0.0.1';
export const GATEWAY_SETTINGS = Symbol('GATEWAY_SETTINGS');

export interface GatewaySettings {
  readonly approvalWaitSeconds: number;
  readonly dashboardToken: string;
  readonly stop: () => void;
}

/** This run of the gateway: what it was started with, where it listens, and how to end it. */
@Injectable()
export class GatewayRuntime {
  constructor(
    @Inject(GATEWAY_SETTINGS) readonly settings: GatewaySettings,
    private readonly http: HttpAdapterHost,
  ) {}

  /** Known only once the gateway listens. */
  get port(): number {
    const server = this.http.httpAdapter.getHttpServer() as Server;
    return (server.address() as AddressInfo).port;
  }

  get url(): string {
    return `http://${LOOPBACK}:${this.port}`;
  }
}
