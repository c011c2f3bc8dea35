import { isLibraryFile, matchExcerpt, type CodeText } from '@sitebridge/devtools';
import { LIMITS, type StepOf } from '@sitebridge/protocol';
import { looking, type Outcome, type Prepared, type Stage } from '../../steps/prepared';
import { redactorFor } from '../../watch/known-secrets';
import type { LoadedScript } from '../../watch/realms';
import { requireWatch } from '../../watch/watching';
import { counted, reply } from '../replies';
import { readerFor, type CodeReader } from './code-reader';

const DEFAULT_LIMIT = 10;
const MAX_COUNTED = 1_000;

interface Match {
  readonly script: LoadedScript;
  readonly code: CodeText;
  readonly offset: number;
}

async function matchLine(
  reader: CodeReader,
  { script, code, offset }: Match,
  length: number,
  maps: boolean,
): Promise<string> {
  const original = maps && (await reader.originalPlace(script, code, offset));
  const place = `${reader.place(script.url, code.positionOf(offset))}${original ? ` from ${original}` : ''}`;
  return `${place}\n ${matchExcerpt(code, reader.masked(code), offset, offset + length)}`;
}

async function search(
  { query, url = '', limit = DEFAULT_LIMIT }: StepOf<'search_code'>,
  stage: Stage,
): Promise<Outcome> {
  await requireWatch(stage.tabId);
  const reader = readerFor(stage, await redactorFor(stage.scope.siteId, stage.page));
  const scripts = reader.loaded
    .filter((script) => reader.isNamed(script.url, url))
    .sort((a, b) => Number(isLibraryFile(a.url)) - Number(isLibraryFile(b.url)));
  if (url && !scripts.length) return reply(['No loaded script has that in its address.']);
  const deadline = Date.now() + LIMITS.codeSearchMs;
  const shown: Match[] = [];
  const tally = { matches: 0, searched: 0, withheld: 0, unread: 0 };
  const mustStop = (): boolean => tally.matches > MAX_COUNTED || Date.now() > deadline;
  scripts: for (const script of scripts) {
    if (mustStop()) break;
    const code = await reader.code(script);
    if (typeof code === 'string') {
      tally[code === 'is withheld' ? 'withheld' : 'unread']++;
      continue;
    }
    for (const offset of reader.masked(code).find(query)) {
      if (offset !== undefined && ++tally.matches <= limit) shown.push({ script, code, offset });
      if (mustStop()) break scripts;
    }
    tally.searched++;
  }
  const { matches, searched, withheld, unread } = tally;
  const left = scripts.length - searched - withheld - unread;
  const count =
    matches > MAX_COUNTED
      ? `over ${MAX_COUNTED} matches`
      : `${matches} match${matches === 1 ? '' : 'es'} in ${counted(searched, 'script')}`;
  const notes = [
    `${shown.length < matches ? `The first ${shown.length} of ` : ''}${count}.`,
    ...(withheld ? [`${counted(withheld, 'script')} of other origins withheld.`] : []),
    ...(unread ? [`${counted(unread, 'script')} could not be read.`] : []),
    ...(left && matches <= MAX_COUNTED
      ? [`Time ran out with ${counted(left, 'script')} to go. Narrow it with url.`]
      : []),
  ];
  const lines: string[] = [];
  // In turn, so that one map is held at a time. Maps that never answer must not add up.
  const mapsUntil = Date.now() + LIMITS.codeSearchMs;
  for (const match of shown) lines.push(await matchLine(reader, match, query.length, Date.now() < mapsUntil));
  return reply([notes.join(' ')], lines.join('\n'), Infinity);
}

export function prepareCodeSearch(step: StepOf<'search_code'>, stage: Stage): Prepared {
  return looking('Search the scripts', () => search(step, stage));
}
