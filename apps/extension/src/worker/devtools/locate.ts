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
  readonly code?: (neighbours: boolean) => string[];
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
    code:
      code && original.line <= code.lastLine
        ? (neighbours) => linesAround(code, reader.masked(code), original, Number(neighbours))
        : excerpt,
  };
}

/** A place as `name file:line:column`. */
export async function describePlace(stage: Stage, place: Place, redactor: Redactor): Promise<string> {
  return (await locate(readerFor(stage, redactor), place)).text;
}

export interface StackView {
  /** All of the site's own frames. */
  readonly callers: boolean;
  /** The next of them too: a request is usually made by a helper that all requests share. */
  readonly caller: boolean;
  /** The lines before and after the spot. */
  readonly neighbours: boolean;
}

/** One frame after another, so that no more maps are fetched than it takes. */
async function ownFrames(reader: CodeReader, stack: readonly Place[], count: number): Promise<Located[]> {
  const own: Located[] = [];
  for (const place of stack.filter(({ url }) => !isLibraryFile(url))) {
    const located = await locate(reader, place);
    if (located.isOwn && own.push(located) === count) break;
  }
  return own;
}

/** Where a stack points in the site's own code, and the code there. A stack with none of that is shown as it is. */
export async function stackLines(
  stage: Stage,
  stack: readonly Place[],
  redactor: Redactor,
  view: StackView,
): Promise<string[]> {
  const reader = readerFor(stage, redactor);
  const count = view.callers ? Infinity : view.caller ? 2 : 1;
  const own = await ownFrames(reader, stack, count);
  const [first, ...rest] = own.length
    ? own
    : await Promise.all(stack.slice(0, count).map((place) => locate(reader, place)));
  if (!first) return [];
  const { text, lack, code } = first;
  const lines = [
    `at ${text}${lack ? ` (its ${lack})` : ''}`,
    ...(code?.(view.neighbours) ?? []),
    ...rest.map((frame) => `at ${frame.text}`),
  ];
  return lines.map((line) => ` ${line}`);
}
