import type { Readable } from 'node:stream';
import { LIMITS } from '@sitebridge/protocol';
import { parseJson } from '../gateway-link/http-exchange';
import { isMessage, messageOf, RPC_ERRORS, rpcError, type Reply, type RpcMessage } from './json-rpc';
import { readLines, type LongLine } from './lines';
import type { McpEndpoint } from './mcp-endpoint';
import { Pipe } from './pipe';
import { notAMessage, tooLong } from './wire';

type Answer = Reply | RpcMessage[] | undefined;

async function answerValue(pipe: Pipe, value: unknown): Promise<Reply | undefined> {
  return isMessage(value) ? pipe.handle(value) : notAMessage(value);
}

async function answerLine(pipe: Pipe, line: Buffer | LongLine): Promise<Answer> {
  if (!Buffer.isBuffer(line)) return tooLong(line);
  // Trimming also drops the byte order mark that Windows shells put first.
  const text = line.toString().trim();
  if (!text) return undefined;
  const value = parseJson(text);
  if (value === undefined) return rpcError(null, RPC_ERRORS.parse, 'This line is not JSON. Send one message a line.');
  if (!Array.isArray(value) || !value.length) return answerValue(pipe, value);
  const answers = await Promise.all(value.map((item) => answerValue(pipe, item)));
  const owed = answers.filter((answer) => answer !== undefined).map(messageOf);
  return owed.length ? owed : undefined;
}

/** Serves MCP, a message a line, until `input` has ended and everything in flight is answered. */
export async function serveStdio(
  endpoint: McpEndpoint,
  input: Readable,
  output: { write(line: string | Buffer): unknown },
): Promise<void> {
  const write = (answer: Answer): void => {
    if (answer) output.write(Buffer.isBuffer(answer) ? answer : `${JSON.stringify(answer)}\n`);
  };
  const pipe = new Pipe(endpoint, write);
  const inFlight = new Set<Promise<void>>();
  await readLines(input, LIMITS.bodyBytes, (line) => {
    const work: Promise<void> = answerLine(pipe, line)
      .then(write)
      .finally(() => inFlight.delete(work));
    inFlight.add(work);
  });
  pipe.endSubscriptions();
  await Promise.all(inFlight);
  pipe.close();
}
