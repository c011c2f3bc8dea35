import { LIMITS, refuse } from '@sitebridge/protocol';

export const FILE_TOO_LARGE = refuse(
  'too_large',
  `The file is over ${LIMITS.answerBytes / 2 ** 20} MiB. Import a part of it.`,
);

/** Without a byte order mark, and with line feeds. Windows PowerShell redirects output to UTF-16. */
export function textOfFile(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes).replaceAll('\r\n', '\n');
}
