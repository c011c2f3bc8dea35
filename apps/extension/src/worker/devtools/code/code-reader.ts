import { MaskedCode, positionText, relativeTo, SourceMap, type CodeText, type Position } from '@sitebridge/devtools';
import { clip, type Redactor } from '@sitebridge/policy';
import type { Stage } from '../../steps/prepared';
import { unlessBlocked } from '../../tab/page';
import { scriptsIn, type LoadedScript } from '../../watch/realms';
import { homeOf } from '../replies';
import { codeOf, isTooLong, keptScripts } from './script-texts';
import { mapOf, type NoMap } from './source-maps';
import { standingOf, type Standing } from './standing';

const NAME_CHARS = 200;

/** Why there is no code to show, in words that follow "its code". */
export type NoCode = 'is withheld' | 'is too long' | 'is no longer at hand';

/** The only way to a tab's code. It lasts for one call, so that each call is judged by the origins allowed then. */
export class CodeReader {
  /** Each text once. */
  readonly loaded: readonly LoadedScript[];
  /** Of pages that were left. */
  readonly earlier: readonly LoadedScript[];
  readonly #standings = new Map<LoadedScript, Promise<Standing>>();
  readonly #masks = new WeakMap<CodeText, MaskedCode>();
  readonly #home: string;

  constructor(
    private readonly stage: Stage,
    readonly redactor: Redactor,
  ) {
    const { tabId, scope } = stage;
    const loaded = Map.groupBy(scriptsIn(tabId, scope.origins), ({ key }) => key);
    this.loaded = [...loaded.values()].flatMap((alike) => alike.slice(0, 1));
    this.earlier = keptScripts(tabId, scope.origins).filter(({ key }) => !loaded.has(key));
    this.#home = homeOf(stage);
  }

  withKey(key: string | undefined): LoadedScript | undefined {
    return [this.loaded, this.earlier].flatMap((scripts) => scripts.find((script) => script.key === key) ?? [])[0];
  }

  /** An address as replies give it. */
  name(url: string): string {
    const safe = url.startsWith('data:') ? 'data:' : this.redactor.url(url);
    return clip(relativeTo(this.#home, safe).replace(/\s/g, ' '), NAME_CHARS);
  }

  place(url: string, position: Position): string {
    return `${this.name(url)}:${positionText(position)}`;
  }

  /** Only the redacted address is looked at, so that a fragment is no way to guess a secret. */
  isNamed(url: string, fragment: string): boolean {
    const name = this.name(url);
    return (name.startsWith('/') ? this.#home + name : name).toLowerCase().includes(fragment.toLowerCase());
  }

  standing(script: LoadedScript): Promise<Standing> {
    const standing = this.#standings.get(script) ?? standingOf(this.stage, script, this.redactor);
    this.#standings.set(script, standing);
    return standing;
  }

  async code(script: LoadedScript): Promise<CodeText | NoCode> {
    if ((await this.standing(script)) === 'withheld') return 'is withheld';
    if (isTooLong(script)) return 'is too long';
    return (await unlessBlocked(this.stage.tabId, codeOf(script))) ?? 'is no longer at hand';
  }

  async map(script: LoadedScript): Promise<SourceMap | NoMap | undefined> {
    if (!script.sourceMapUrl) return undefined;
    const readCode = (): Promise<CodeText | undefined> => unlessBlocked(this.stage.tabId, codeOf(script));
    return mapOf(this.stage, script, await this.standing(script), this.#home, readCode);
  }

  /** As `file:line:column`, if a map says. */
  async originalPlace(script: LoadedScript, code: CodeText, offset: number): Promise<string | undefined> {
    const map = await this.map(script);
    const original = map instanceof SourceMap ? map.original(code, offset) : undefined;
    return original && this.place(original.file.url, original);
  }

  masked(code: CodeText): MaskedCode {
    const masked = this.#masks.get(code) ?? new MaskedCode(code.text, this.redactor);
    this.#masks.set(code, masked);
    return masked;
  }
}

const readers = new WeakMap<Redactor, CodeReader>();

/** Each call makes a redactor of its own, so those who share one can share a reader. */
export function readerFor(stage: Stage, redactor: Redactor): CodeReader {
  const reader = readers.get(redactor) ?? new CodeReader(stage, redactor);
  readers.set(redactor, reader);
  return reader;
}
