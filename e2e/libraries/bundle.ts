import { join } from 'node:path';
import { buildSync, type BuildOptions, type OutputFile } from 'esbuild';
import { installSidePackage } from '../protocol/side-package';

export const PACKAGES = join(import.meta.dirname, 'packages');
const bundles = new Map<string, OutputFile[]>();

export function installLibraries(): void {
  installSidePackage(PACKAGES);
}

/** `entry` is a path inside packages. */
export function bundle(entry: string, options: BuildOptions = {}): OutputFile[] {
  const key = JSON.stringify([entry, options]);
  const files =
    bundles.get(key) ??
    buildSync({
      entryPoints: [join(PACKAGES, entry)],
      bundle: true,
      format: 'esm',
      loader: { '.ttf': 'dataurl' },
      // The root package declares files like these free of side effects.
      ignoreAnnotations: true,
      outdir: PACKAGES,
      ...options,
      write: false,
    }).outputFiles;
  bundles.set(key, files);
  return files;
}
