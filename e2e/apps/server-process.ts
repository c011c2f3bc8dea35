import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { installSidePackage } from '../protocol/side-package';

/** A program that prints its address once it listens. */
export class ServerProcess {
  private constructor(
    private readonly child: ChildProcess,
    readonly origin: string,
  ) {}

  /** `announcement` matches the line to wait for, and captures the address in it. */
  static async start(program: string, args: string[], options: SpawnOptions, announcement = /^(http:\S+)$/) {
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
    const origin = await new Promise<string>((resolve, reject) => {
      createInterface(child.stdout).on('line', (line) => {
        const address = announcement.exec(line)?.[1];
        if (address) resolve(address);
      });
      child.once('error', reject).once('close', () => reject(new Error(`${program} did not start:\n${output}`)));
    });
    return new ServerProcess(child, origin);
  }

  /** Installs the package in `folder`, and runs its `serve.js` on the Node that is one of its dependencies. */
  static startPackage(folder: string, args: string[], cwd: string) {
    installSidePackage(folder);
    const node = join(folder, 'node_modules/node/bin', process.platform === 'win32' ? 'node.exe' : 'node');
    return ServerProcess.start(node, [join(folder, 'serve.js'), ...args], { cwd });
  }

  /** Its state is thrown away, so there is no orderly shutdown to wait for. */
  async stop() {
    if (this.child.kill('SIGKILL')) await once(this.child, 'exit');
  }
}
