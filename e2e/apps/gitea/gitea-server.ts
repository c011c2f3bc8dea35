import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { chmod, chown, copyFile, mkdtemp, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../support/gateway';
import { ServerProcess } from '../server-process';

const VERSION = '1.25.5';
const CACHE = join(ROOT, '.cache', `gitea-${VERSION}`);

function install() {
  const stamp = join(CACHE, '.installed');
  if (!existsSync(stamp)) {
    rmSync(CACHE, { recursive: true, force: true });
    const args = ['create', '-y', '-q', '-p', CACHE, '--override-channels', '-c', 'conda-forge', `gitea=${VERSION}`];
    const { error, status } = spawnSync('micromamba', args, { stdio: ['ignore', 2, 2] });
    if (error) throw new Error('Gitea is installed from conda-forge with micromamba. Put micromamba on your PATH.');
    if (status !== 0) throw new Error(`This step failed: micromamba ${args.join(' ')}`);
    writeFileSync(stamp, '');
  }
  return join(CACHE, 'bin/gitea');
}

/** Gitea writes its own address into pages, so it has to know its port beforehand. */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Gitea refuses to run as root. */
function account() {
  const { uid, gid, username } = userInfo();
  if (uid !== 0) return { uid, gid, username };
  const id = (option: string) => Number(execFileSync('id', [option, 'nobody']));
  return { uid: id('-u'), gid: id('-g'), username: 'nobody' };
}

function settings(home: string, port: number) {
  return `WORK_PATH = ${home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
; The cheapest hash, because every call that seeds or checks sends the password.
PASSWORD_HASH_ALGO = pbkdf2_v1
[service]
DISABLE_REGISTRATION = true
REQUIRE_SIGNIN_VIEW = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
`;
}

/** An empty Gitea inside `folder`, with these users. */
export async function serveGitea(folder: string, users: string[], password: string) {
  const { uid, gid, username } = account();
  const home = await mkdtemp(join(folder, 'gitea-'));
  const [program, config] = [join(home, 'gitea'), join(home, 'app.ini')];
  // Another account may be unable to reach the cache, and must be able to pass through `folder`.
  await copyFile(install(), program);
  await chmod(folder, 0o711);
  await writeFile(config, settings(home, await freePort()));
  for (const path of [home, config]) await chown(path, uid, gid);

  const options = { cwd: home, uid, gid, env: { PATH: process.env['PATH'], HOME: home, USER: username } };
  const gitea = (...args: string[]) => promisify(execFile)(program, ['-c', config, ...args], options);
  await gitea('migrate');
  for (const user of users) {
    const details = ['--username', user, '--password', password, '--email', `${user}@example.test`];
    await gitea('admin', 'user', 'create', ...details, '--must-change-password=false');
  }
  return ServerProcess.start(program, ['-c', config, 'web'], options, /Starting new Web server: tcp:(\S+)/);
}
