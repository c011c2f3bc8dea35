import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findOrInstall } from '../../e2e/apps/debian-package';
import { PACKAGES } from '../contenders/peer-browser';

export function fromNpm(folder: string, path: string) {
  return { path, root: () => join(PACKAGES, folder) };
}

/** Elsewhere than on Debian, the environment's `variable` names a folder with the same files. */
export function fromDebian(debianPackage: string, usualFolder: string, variable: string, path: string) {
  const folder = process.env[variable] ?? usualFolder;
  const find = () => (existsSync(join(folder, path)) ? folder : undefined);
  return { path, root: () => findOrInstall(find, debianPackage, `set ${variable} to a folder that holds ${path}`) };
}
