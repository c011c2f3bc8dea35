import { positionText, SourceMap, sourceView, type CodeText, type Position } from '@sitebridge/devtools';
import { LIMITS, refuse, type StepOf } from '@sitebridge/protocol';
import { looking, type Outcome, type Prepared, type Stage } from '../../steps/prepared';
import { redactorFor } from '../../watch/known-secrets';
import { requireWatch } from '../../watch/watching';
import { counted, reply } from '../replies';
import { readerFor, type CodeReader, type NoCode } from './code-reader';
import { findFile, type Candidate, type Candidates } from './find-file';

const DEFAULT_LINES = 30;
const LISTED = 20;
/** As an error gives a place, with or without the words before it. */
const PASTED = /^(?:at )?(?:\S+ \(?)??(?<fragment>\S+?):(?<line>[1-9]\d*)(?::(?<column>\d+))?\)?$/;

const NO_CODE = {
  'is withheld': refuse(
    'access_denied',
    'That script is withheld, since it is not of an allowed origin, nor a public static file. Only the person can allow its origin.',
  ),
  'is too long': refuse('not_found', `That script has over ${LIMITS.codeCacheBytes / 2} characters, too many to read.`),
  'is no longer at hand': refuse('not_found', 'That script is no longer at hand. Load its page again.'),
} satisfies Record<NoCode, unknown>;
const NO_CONTENT = refuse('not_found', 'The source map names that file without its text. Ask for the built script.');

function listing({ all, matching, unread }: Candidates): Outcome {
  const listed = matching.length ? matching : all.filter(({ file }) => !file?.isLibrary);
  const names = listed.map(({ name, file, script: { startLine, startColumn } }) =>
    !file && startLine + startColumn ? `${name}:${startLine + 1}:${startColumn + 1}` : name,
  );
  const refusal = matching.length
    ? refuse('invalid_input', `${matching.length} files match. Give one of these as url.`)
    : refuse('not_found', `No loaded script, or file in a source map, has that in its address.`);
  const notes = [
    ...(names.length > LISTED ? [`The first ${LISTED} of ${names.length}.`] : []),
    ...(unread ? [`${counted(unread, 'source map')} could not be read.`] : []),
  ];
  return { ...reply(notes, names.slice(0, LISTED).join('\n')), refusal };
}

async function show(
  reader: CodeReader,
  found: Candidate,
  code: CodeText,
  count: number,
  spot?: Position,
): Promise<Outcome> {
  const { name, script, file } = found;
  if (spot && (spot.line < code.start.line || spot.line > code.lastLine))
    return {
      refusal: refuse('invalid_input', `That file has lines ${code.start.line} to ${code.lastLine}. Give one of them.`),
    };
  const { text, beautified, earlier, later } = sourceView(code, reader.masked(code), spot, count);
  const map = !file && spot ? await reader.map(script) : undefined;
  const original = map && spot && (await reader.originalPlace(script, code, code.offsetOf(spot)));
  const more = [earlier && `${positionText(earlier)} before`, later && `${positionText(later)} after`].filter(Boolean);
  const notes = [
    ...(beautified ? ['Beautified.'] : []),
    ...(reader.earlier.includes(script) ? ['It is of a page that has been left.'] : []),
    ...(typeof map === 'string' ? [`Its source map ${map}.`] : []),
    ...(more.length ? [`More at line:column ${more.join(', ')}.`] : []),
  ];
  const heading = `${name}${spot && beautified ? `:${positionText(spot)}` : ''}${original ? ` from ${original}` : ''}`;
  return reply(notes.length ? [notes.join(' ')] : [], `${heading}\n${text}`, Infinity);
}

async function codeIn(reader: CodeReader, { script, file }: Candidate): Promise<CodeText | NoCode | undefined> {
  if (!file) return reader.code(script);
  const map = await reader.map(script);
  if (!(map instanceof SourceMap)) return 'is no longer at hand';
  return map.files.find(({ fullUrl, code }) => code && fullUrl === file.fullUrl)?.code;
}

async function source(step: StepOf<'source'>, stage: Stage): Promise<Outcome> {
  await requireWatch(stage.tabId);
  const reader = readerFor(stage, await redactorFor(stage.scope.siteId, stage.page));
  // An origin by itself ends in a port, not a line.
  const pasted = /^\w+:\/\/[^/]*$/.test(step.url) ? undefined : PASTED.exec(step.url)?.groups;
  const { line = Number(pasted?.['line']) || undefined, lines = DEFAULT_LINES } = step;
  const column = step.column ?? (step.line ? undefined : Number(pasted?.['column']) || undefined);
  const candidates = await findFile(reader, pasted?.['fragment'] ?? step.url, line, column);
  const [found, ...others] = candidates.matching;
  if (!found || others.length) return listing(candidates);
  const code = await codeIn(reader, found);
  if (typeof code !== 'object') return { refusal: code ? NO_CODE[code] : NO_CONTENT };
  const spot = line || column ? { line: line ?? code.start.line, column: column || 1 } : undefined;
  return show(reader, found, code, lines, spot);
}

export function prepareSource(step: StepOf<'source'>, stage: Stage): Prepared {
  return looking('Read a script', () => source(step, stage));
}
