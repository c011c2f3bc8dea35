import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { installSidePackage } from '../protocol/side-package';

const PACKAGE = join(import.meta.dirname, 'pdf-package');

export interface Pdf {
  readonly text: string;
  readonly links: string[];
  /** As JSON. */
  readonly metadata: string;
}

/** What PDF.js finds in a file, whether it can be seen or not. */
export async function readPdf(path: string): Promise<Pdf> {
  installSidePackage(PACKAGE);
  const { extractLinks, extractText, getDocumentProxy, getMeta } = createRequire(join(PACKAGE, 'package.json'))(
    'unpdf',
  );
  const pdf = await getDocumentProxy(new Uint8Array(await readFile(path)));
  return {
    text: (await extractText(pdf, { mergePages: true })).text,
    links: (await extractLinks(pdf)).links,
    metadata: JSON.stringify(await getMeta(pdf)),
  };
}
