import { mkdirSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { basename, resolve, sep } from 'node:path';
import { Injectable } from '@nestjs/common';
import { isRefusal, LIMITS, refuse, type FileContent, type Plan, type Refusal } from '@sitebridge/protocol';
import { lookup } from 'mime-types';
import { DataFolder } from '../data-folder/data-folder';

/** The only files that an AI app can name: those that the person put in the uploads folder. */
@Injectable()
export class UploadsService {
  private readonly folder: string;

  constructor(data: DataFolder) {
    this.folder = data.file('uploads');
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
  }

  /** One file for each upload step that names one, in order. */
  async filesFor(steps: Plan): Promise<FileContent[] | Refusal> {
    const files: FileContent[] = [];
    let room: number = LIMITS.fileBytes;
    for (const step of steps) {
      if (step.do !== 'upload' || step.value === undefined) continue;
      const found = await this.find(step.value);
      if (isRefusal(found)) return found;
      room -= found.size;
      if (room < 0)
        return refuse(
          'too_large',
          `Uploads are limited to ${LIMITS.fileBytes / 2 ** 20} MiB a call. Ask the person to upload it.`,
        );
      const name = basename(step.value);
      files.push({
        name,
        type: lookup(name) || 'application/octet-stream',
        base64: await readFile(found.path, 'base64'),
      });
    }
    return files;
  }

  private async find(name: string): Promise<{ path: string; size: number } | Refusal> {
    try {
      const [folder, path] = await Promise.all([realpath(this.folder), realpath(resolve(this.folder, name))]);
      const info = await stat(path);
      // A hard link is another file's bytes under a second name, and no path gives that away.
      if (path.startsWith(folder + sep) && info.isFile() && info.nlink === 1) return { path, size: info.size };
    } catch {
      // A missing file gets the same answer as one outside the folder, so that this cannot be used to probe the disk.
    }
    return refuse(
      'access_denied',
      `${JSON.stringify(name)} is not a file in ${this.folder}, or is a link. Ask the person to copy it there, or leave the value out and they pick a file.`,
    );
  }
}
