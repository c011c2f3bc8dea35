import { isLegacyRequest } from '@modelcontextprotocol/server';
import { All, Controller, Post, Req, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Audience } from '../http/audience';
import type { GuardedRequest } from '../http/guarded-request';
import { ChannelEndpoint } from './channel-endpoint';
import { SessionEndpoint } from './session-endpoint';
import { StatelessEndpoint } from './stateless-endpoint';

/** Only what tells the revisions apart: copying the body and the other headers would slow every call. */
function probe({ method, headers }: GuardedRequest): Request {
  const own = Object.entries(headers).filter(([name]) => name.startsWith('mcp-'));
  return new Request('http://gateway/', {
    method,
    headers: own.map(([name, value]): [string, string] => [name, String(value)]),
  });
}

@Controller('mcp')
export class McpController {
  constructor(
    private readonly sessions: SessionEndpoint,
    private readonly stateless: StatelessEndpoint,
    private readonly channels: ChannelEndpoint,
  ) {}

  @All(':siteId')
  @Audience('connection')
  async serve(@Req() request: GuardedRequest, @Res() response: Response): Promise<void> {
    const legacy = request.method !== 'POST' || (await isLegacyRequest(probe(request), request.body));
    await (legacy ? this.sessions : this.stateless).handle(request, response);
  }

  @Post(':siteId/pipe')
  @Audience('connection')
  channel(@Req() request: GuardedRequest, @Res() response: Response): void {
    this.channels.handle(request, response);
  }
}
