import { AnyMap, traceSegment, type SectionedSourceMapInput, type TraceMap } from '@jridgewell/trace-mapping';
import { CodeText, type Position } from './code-text';

/** How far before a place its function's beginning is looked for. */
const FUNCTION_CHARS = 20_000;
/** A decoded mapping takes about this much for each character of its encoded form. */
const BYTES_PER_MAPPING_CHAR = 12;
const LIBRARY =
  /(?:^|\/)(?:node_modules|bower_components|vendors?|\.vite\/deps)\/|(?:^|[/.~_-])(?:vendors?|polyfills?|jquery|lodash|react-dom|zone)(?:[.~_-][^/]*)?\.m?js(?:\?|$)/;

/** Whether an address evidently names somebody else's code. */
export function isLibraryFile(url: string): boolean {
  return LIBRARY.test(url);
}

/** The value of a script's last `//# name=value` comment. */
export function lastDirective({ text }: CodeText, name: 'debugId' | 'sourceMappingURL'): string | undefined {
  return [...text.matchAll(new RegExp(String.raw`//[#@]\s${name}=(\S+)[ \t]*$`, 'gm'))].at(-1)?.[1];
}

export interface OriginalFile {
  /** Unredacted. */
  readonly url: string;
  /** With the namespace that tells apart the files of two webpack builds. */
  readonly fullUrl: string;
  readonly isLibrary: boolean;
  /** A map need not hold its sources. */
  readonly code?: CodeText;
}

export interface OriginalPlace extends Position {
  readonly file: OriginalFile;
}

export class SourceMap {
  readonly files: readonly OriginalFile[];
  readonly bytes: number;
  readonly #debugId: unknown;
  readonly #map: TraceMap;

  /** Throws if the text is no source map. `base` is the address that its sources are relative to. */
  constructor(text: string, base: string) {
    const json = JSON.parse(text.replace(/^\)\]\}'.*/, '')) as {
      mappings?: unknown;
      sections?: unknown;
      debugId?: unknown;
      debug_id?: unknown;
    };
    if (typeof json.mappings !== 'string' && !Array.isArray(json.sections)) throw new TypeError('No mappings');
    const map = (this.#map = new AnyMap(json as SectionedSourceMapInput, base));
    this.#debugId = json.debugId ?? json.debug_id;
    const ignored = new Set(map.ignoreList);
    this.files = map.resolvedSources.map((source, index) => {
      const content: unknown = map.sourcesContent?.[index];
      const url = source.replace(/^webpack:\/\/[^/]*\/(?:\.\/)?/, '');
      const code = typeof content === 'string' ? new CodeText(content) : undefined;
      return { url, fullUrl: source.replace('/./', '/'), code, isLibrary: ignored.has(index) || isLibraryFile(url) };
    });
    const mappingChars = typeof json.mappings === 'string' ? json.mappings.length : text.length / 4;
    this.bytes = 2 * text.length + BYTES_PER_MAPPING_CHAR * mappingChars;
  }

  /** Whether it was made for this code. Undefined unless both have a debug id. */
  describes(built: CodeText): boolean | undefined {
    const id = lastDirective(built, 'debugId');
    const plain = (text: string): string => text.replaceAll('-', '').toLowerCase();
    return id && typeof this.#debugId === 'string' ? plain(id) === plain(this.#debugId) : undefined;
  }

  original(built: CodeText, offset: number): OriginalPlace | undefined {
    const [, index = -1, line = 0, column = 0] = this.#segment(built, offset).segment ?? [];
    const file = this.files[index];
    return file && { file, line: line + 1, column: column + 1 };
  }

  /** A map names tokens, not functions. So this finds where the built code last defined the name, and maps that. */
  functionName(built: CodeText, offset: number, name: string): string {
    const own = /[\w$]+$/.exec(name)?.[0].replaceAll('$', '\\$');
    if (!own) return name;
    const from = Math.max(0, offset - FUNCTION_CHARS);
    const definition = new RegExp(
      String.raw`(?<=\b(?:function\*?|class) ?)${own}(?![\w$])|(?<![\w$])${own}(?=\s?[=:]\s?(?:async\b ?)?(?:function\b|class\b|(?:\([^()]{0,200}\)|[\w$]+)\s?=>)|\([^()]{0,200}\)\s?\{)`,
      'g',
    );
    const found = [...built.text.slice(from, offset + 300).matchAll(definition)].findLast(
      ({ index }) => from + index <= offset,
    );
    if (!found) return name;
    const { segment, column } = this.#segment(built, from + found.index);
    const original: unknown = segment?.[0] === column && this.#map.names[segment[4] ?? -1];
    return typeof original === 'string' ? original : name;
  }

  /** A map counts from its script's own beginning, also where that is inside a document. */
  #segment(built: CodeText, offset: number): { segment: readonly number[] | null; column: number } {
    const { line } = built.positionOf(offset);
    const column = offset - built.lineSpan(line)[0];
    return { segment: traceSegment(this.#map, line - built.start.line, column), column };
  }
}
