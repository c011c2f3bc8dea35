import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** Where the running gateway listens. A killed gateway leaves it behind, so it is only a hint until the proof passes. */
export interface GatewayRecord {
  readonly pid: number;
  readonly port: number;
}

/** The options of the last start, which a gateway started on demand takes over. */
export interface LastStart {
  readonly port: number;
  readonly approvalWaitSeconds: number;
}

export interface ConnectionRecord {
  readonly id: string;
  readonly token: string;
  readonly siteIds: readonly string[];
  /** The sites that it was created with. `--site` means this connection and, once it is removed, none. */
  readonly firstFor: readonly string[];
  readonly createdAt: number;
}

/** A JSON file that only its owner can read, replaced in one step. */
export class PrivateFile<Content> {
  constructor(readonly path: string) {}

  read(): Content | undefined {
    try {
      return JSON.parse(readFileSync(this.path, 'utf8')) as Content;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      // A parser's message would quote the file, and the file may hold a token.
      const reason = error instanceof SyntaxError ? 'it is not valid JSON' : (error as Error).message;
      throw new Error(`Cannot read ${this.path}: ${reason}.`, { cause: error });
    }
  }

  write(content: Content): void {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    const draft = `${this.path}.${process.pid}.tmp`;
    writeFileSync(draft, JSON.stringify(content), { mode: 0o600 });
    renameSync(draft, this.path);
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }
}

/** The files through which the CLI and the stdio pipe find the gateway. Only the gateway writes them. */
export class DataFolder {
  readonly path: string;
  readonly gateway: PrivateFile<GatewayRecord>;
  readonly lastStart: PrivateFile<LastStart>;
  readonly dashboard: PrivateFile<{ readonly token: string }>;

  /** A `~` arrives unexpanded from an AI app's configuration, which no shell reads. */
  constructor(path = '~/.sitebridge') {
    this.path = resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));
    this.gateway = new PrivateFile(this.file('gateway.json'));
    this.lastStart = new PrivateFile(this.file('last-start.json'));
    this.dashboard = new PrivateFile(this.file('dashboard.json'));
  }

  file(...names: string[]): string {
    return join(this.path, ...names);
  }

  connection(id: string): PrivateFile<ConnectionRecord> {
    return new PrivateFile(this.file('connections', `${encodeURIComponent(id)}.json`));
  }

  /** Oldest first. */
  connections(): ConnectionRecord[] {
    mkdirSync(this.file('connections'), { recursive: true, mode: 0o700 });
    return readdirSync(this.file('connections'))
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => new PrivateFile<ConnectionRecord>(this.file('connections', name)).read() ?? [])
      .sort((a, b) => a.createdAt - b.createdAt);
  }
}
