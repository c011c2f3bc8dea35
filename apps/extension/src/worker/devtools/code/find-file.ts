// The script or original file that a part of an address means.
import { SourceMap, type OriginalFile, type Position } from '@sitebridge/devtools';
import { LIMITS } from '@sitebridge/protocol';
import { spans, type LoadedScript } from '../../watch/realms';
import type { CodeReader } from './code-reader';

const MAPS_AT_ONCE = 6;

/** Without its text, so that a list of files keeps no map in memory. */
interface ListedFile extends Omit<OriginalFile, 'code'> {
  readonly hasCode: boolean;
}

/** A script, or a file in its map. */
export interface Candidate {
  readonly name: string;
  readonly script: LoadedScript;
  readonly file?: ListedFile;
}

export interface Candidates {
  readonly all: readonly Candidate[];
  readonly matching: readonly Candidate[];
  /** The maps that there was no time for, or that could not be had. */
  readonly unread: number;
}

async function originalFiles(
  reader: CodeReader,
  scripts: readonly LoadedScript[],
): Promise<Omit<Candidates, 'matching'>> {
  const deadline = Date.now() + LIMITS.codeSearchMs;
  const waiting = scripts.filter(({ sourceMapUrl }) => sourceMapUrl);
  const found = new Map<LoadedScript, readonly ListedFile[]>();
  let failed = 0;
  const readers = Array.from({ length: MAPS_AT_ONCE }, async () => {
    for (let script; Date.now() < deadline && (script = waiting.shift());) {
      const map = await reader.map(script);
      if (map instanceof SourceMap)
        found.set(
          script,
          map.files.map(({ code, ...file }) => ({ ...file, hasCode: !!code })),
        );
      else if (map) failed++;
    }
  });
  await Promise.all(readers);
  const all = scripts.flatMap((script) =>
    (found.get(script) ?? []).map((file) => ({ name: reader.name(file.url), script, file })),
  );
  const once = [...Map.groupBy(all, ({ name }) => name).values()].flatMap((namesakes) => {
    // Several bundles may hold the same file.
    const distinct = [...Map.groupBy(namesakes, ({ file }) => file.fullUrl).values()].flatMap(
      (alike) => alike.find(({ file }) => file.hasCode) ?? alike.slice(0, 1),
    );
    if (distinct.length === 1) return distinct;
    return distinct.map(({ script, file }) => ({
      name: reader.name(file.fullUrl),
      script,
      file: { ...file, url: file.fullUrl },
    }));
  });
  return { all: once, unread: failed + waiting.length };
}

/** A whole address is preferred to a file's whole name, and that to any other part. */
function closest(
  reader: CodeReader,
  candidates: readonly Candidate[],
  fragment: string,
): [Candidate[], isWhole: boolean] {
  const wanted = reader.name(fragment);
  const matching = candidates.filter(({ script, file }) => reader.isNamed((file ?? script).url, fragment));
  const whole = [
    matching.filter(({ name }) => name === wanted),
    matching.filter(({ name }) => `/${name.split('?')[0]}`.endsWith(`/${wanted.replace(/^\//, '')}`)),
  ].find(({ length }) => length);
  return [whole ?? matching, whole !== undefined];
}

/** A document's inline scripts share its address, and so do two builds of one script. */
function narrowed(candidates: Candidate[], reader: CodeReader, line?: number, column?: number): Candidate[] {
  const holds = ({ script, file }: Candidate, at: Position): boolean => !!file || spans(script, at);
  const tests: ((candidate: Candidate) => boolean)[] = [
    ({ script }) => reader.loaded.includes(script),
    ({ script, file }) => !line || !!file || (script.startLine < line && line <= script.endLine + 1),
    (candidate) => !line || !column || holds(candidate, { line, column }),
    // A development server gives the built file the name of its original, which is the one that errors name.
    ({ file }) => !!file,
  ];
  if (new Set(candidates.map(({ name }) => name)).size > 1) return candidates;
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), candidates);
}

export async function findFile(
  reader: CodeReader,
  fragment: string,
  line?: number,
  column?: number,
): Promise<Candidates> {
  const scripts = [...reader.loaded, ...reader.earlier];
  const built = scripts.map((script) => ({ name: reader.name(script.url), script }));
  const [direct, isWhole] = closest(reader, built, fragment);
  // A script that is named outright needs no other script's map.
  const { all: files, unread } = await originalFiles(reader, isWhole ? direct.map(({ script }) => script) : scripts);
  const all = [...built, ...files];
  return { all, unread, matching: narrowed(closest(reader, all, fragment)[0], reader, line, column) };
}
