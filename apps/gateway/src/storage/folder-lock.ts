// A lock is a numbered claim that names a socket on which its holder listens. The system closes that socket however
// the holder dies, so neither a kill nor a reused pid can leave the folder locked. The highest claim counts. Taking
// over means creating the next number, which only one contender can do; the highest is never deleted.
import { once } from 'node:events';
import { linkSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { randomHex, refuse, type Refusal } from '@sitebridge/protocol';
import { PrivateFile, type DataFolder } from '../data-folder/data-folder';

export interface FolderLock {
  release(): void;
}

interface Claim {
  readonly pid: number;
  readonly socket: string;
  /** Tells a copy of the folder from the one that the holder uses. */
  readonly inode: string;
}

/** macOS allows 104 bytes for a socket's path, which is also why the socket is not in the data folder. */
const MAX_SOCKET_PATH = 100;

function newSocketPath(): string {
  const name = `sitebridge-${randomHex(8)}.sock`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  const path = join(tmpdir(), name);
  return Buffer.byteLength(path) <= MAX_SOCKET_PATH ? path : join('/tmp', name);
}

async function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ECONNREFUSED' && /sitebridge-[\da-f]+\.sock$/.test(path)) rmSync(path, { force: true });
    return code !== 'ECONNREFUSED' && code !== 'ENOENT';
  } finally {
    socket.destroy();
  }
}

function readClaim(path: string): Claim | undefined {
  try {
    return new PrivateFile<Claim>(path).read();
  } catch {
    // Claims appear whole, so only a power cut leaves one unreadable, and its holder is gone.
    return undefined;
  }
}

function claimNumbers(claims: string): number[] {
  return readdirSync(claims).map(Number).filter(Number.isInteger);
}

function linked(draft: string, path: string): boolean {
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** Answers with the claim that holds the folder in the end: `mine`, or a living rival's. */
async function contend(claims: string, mine: Claim): Promise<Claim> {
  const pathOf = (number: number): string => join(claims, String(number));
  const draft = new PrivateFile<Claim>(join(claims, `draft-${randomHex(8)}`));
  draft.write(mine);
  try {
    for (;;) {
      const highest = Math.max(0, ...claimNumbers(claims));
      const holder = readClaim(pathOf(highest));
      if (holder?.inode === mine.inode && (await isListening(holder.socket))) return holder;
      if (!linked(draft.path, pathOf(highest + 1))) continue;
      // A slow contender can create a number that a later holder has already cleared away.
      const others = claimNumbers(claims).filter((number) => number !== highest + 1);
      if (others.some((number) => number > highest)) continue;
      for (const number of others) rmSync(pathOf(number), { force: true });
      return mine;
    }
  } finally {
    draft.remove();
  }
}

export async function lockFolder(folder: DataFolder): Promise<FolderLock | Refusal> {
  const claims = folder.file('lock');
  mkdirSync(claims, { recursive: true, mode: 0o700 });
  const mine = { pid: process.pid, socket: newSocketPath(), inode: String(statSync(claims, { bigint: true }).ino) };
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(mine.socket), 'listening');
  let holder: Claim | undefined;
  try {
    holder = await contend(claims, mine);
  } finally {
    if (holder !== mine) server.close();
  }
  if (holder === mine) return { release: () => void server.close() };
  return refuse(
    'access_blocked',
    `Another gateway (process ${holder.pid}) is already running on ${folder.path}. ` +
      'Use that one, end it with "sitebridge stop", or give another --data-dir.',
  );
}
