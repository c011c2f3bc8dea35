// Says where a place in running code is, through its source map if it has one, and what the code there is.
import { isLibraryFile, linesAround, SourceMap, spotExcerpt, type Place } from '@sitebridge/devtools';
import { clip, type Redactor } from '@sitebridge/policy';
import type { Stage } from '../steps/prepared';
import { readerFor, type CodeReader } from './code/code-reader';

const NAME_CHARS = 100;

interface Located {
  /** `name file:line:column` */
  readonly text: string;
  readonly isOwn: boolean;
  /** Why there is no code, or no map. */
  readonly lack?: string;
  readonly code?: () => string[];
}

async function locate(reader: CodeReader, place: Place): Promise<Located> {
  const named = (name: string, where: string): string =>
    `${clip(reader.redactor.known(name.replace(/^(?:.*\.)?<anonymous>$/, '')), NAME_CHARS)} ${where}`.trim();
  const text = named(place.name, reader.place(place.url, place));
  const script = reader.withKey(place.script);
  if (!script) return { text, isOwn: !isLibraryFile(place.url), lack: 'code is no longer at hand' };
  const [standing, built, map] = await Promise.all([reader.standing(script), reader.code(script), reader.map(script)]);
  const isOwn = standing === 'own' && !isLibraryFile(place.url);
  if (typeof built === 'string') return { text, isOwn, lack: `code ${built}` };
  const offset = built.offsetOf(place);
  const excerpt = (): string[] => [spotExcerpt(reader.masked(built), offset)];
  if (!(map instanceof SourceMap)) return { text, isOwn, lack: map && `source map ${map}`, code: excerpt };
  const original = map.original(built, offset);
  if (!original) return { text, isOwn, code: excerpt };
  const { url, code, isLibrary } = original.file;
  return {
    text: named(map.functionName(built, offset, place.name), reader.place(url, original)),
    isOwn: isOwn && !isLibrary,
    code: code && original.line <= code.lastLine ? () => linesAround(code, reader.masked(code), original) : excerpt,
  };
}

/** A place as `name file:line:column`. */
export async function describePlace(stage: Stage, place: Place, redactor: Redactor): Promise<string> {
  return (await locate(readerFor(stage, redactor), place)).text;
}

/** One frame after another, so that no more maps are fetched than it takes. */
async function firstOwn(reader: CodeReader, stack: readonly Place[]): Promise<Place | undefined> {
  const likely = stack.filter(({ url }) => !isLibraryFile(url));
  for (const place of likely) if ((await locate(reader, place)).isOwn) return place;
  return stack[0];
}

/** Where a stack points in the site's own code, and the code there. `callers` adds the other frames, in their order. */
export async function stackLines(
  stage: Stage,
  stack: readonly Place[],
  redactor: Redactor,
  { callers }: { readonly callers: boolean },
): Promise<string[]> {
  const reader = readerFor(stage, redactor);
  const own = await firstOwn(reader, stack);
  const frames = (callers ? stack : stack.filter((place) => place === own)).map(async (place) => {
    const { text, lack, code } = await locate(reader, place);
    return place === own ? [`at ${text}${lack ? ` (its ${lack})` : ''}`, ...(code?.() ?? [])] : [`at ${text}`];
  });
  return (await Promise.all(frames)).flat().map((line) => ` ${line}`);
}
