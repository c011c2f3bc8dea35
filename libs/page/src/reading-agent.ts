import type { LinkFacts, SecretValues } from '@sitebridge/policy';
import {
  isRefusal,
  refuse,
  type ExtractOptions,
  type PageSummary,
  type ReadOptions,
  type Receipt,
  type Refusal,
} from '@sitebridge/protocol';
import { extractArticle } from './extracting/article';
import { harvest, regionOf, type Harvest } from './extracting/extract';
import { frameIndex, type FrameLines } from './frames';
import { findLines } from './reading/find';
import { Masks, type MaskOptions } from './reading/masks';
import { Reader } from './reading/reader';
import { summarize, wallOf } from './reading/summary';
import { linkFacts } from './acting/inspect';
import { Confidant } from './survey/confidant';
import type { Box } from './survey/look';
import { Surveyor } from './survey/surveyor';
import type { WalkOptions } from './survey/walk';
import { findPart } from './targets';

/** What a document says of itself when a target may be in any of several. */
export interface Probe {
  /** Its place among its parent's frames. */
  readonly index: number;
  /** The places of its own frames that a person can see. */
  readonly shownFrames: readonly number[];
  readonly matches: boolean;
}

export interface Geometry {
  readonly viewport: Box;
  readonly page: Box;
  readonly pixelRatio: number;
}

/** All that the worker can learn from a document without changing it. */
export class ReadingAgent {
  protected readonly surveyor: Surveyor;
  protected readonly reader: Reader;
  readonly confidant: Confidant;
  readonly #masks = new Masks();

  constructor(shadowRootOf: WalkOptions['shadowRootOf']) {
    this.surveyor = new Surveyor(shadowRootOf);
    this.reader = new Reader(this.surveyor);
    this.confidant = new Confidant(this.surveyor.secrets);
  }

  /** Before each call. */
  attend(connection: string, frames: FrameLines, nextRef: number): void {
    Object.assign(this.reader, { connection, frames });
    this.surveyor.refs.next = Math.max(this.surveyor.refs.next, nextRef);
  }

  get nextRef(): number {
    return this.surveyor.refs.next;
  }

  redact(text: string): string {
    return this.surveyor.secrets.text(text);
  }

  /** `own`: the address comes from the page, and so may repeat a secret that no survey has met yet. */
  redactUrl(address: string, own: boolean): string {
    if (own) this.surveyor.glance();
    return this.surveyor.secrets.url(address);
  }

  /** For the watch, which must withhold them from traffic and the console. `thorough` looks at every field first. */
  secretValues(thorough: boolean): SecretValues {
    if (thorough) this.surveyor.anonymous();
    return this.confidant.values();
  }

  summary(): PageSummary {
    return summarize(this.surveyor.glance(), this.surveyor.secrets);
  }

  wall(): Refusal | null {
    return wallOf(this.surveyor.survey()) ?? null;
  }

  read(options: ReadOptions): Receipt {
    return this.reader.read(options);
  }

  /** This document as a frame, for its parent to show. */
  asFrame({ view, find }: ReadOptions): { readonly index: number; readonly lines: readonly string[] } {
    const { parts } = this.surveyor.survey({ markup: view === 'html' });
    return { index: frameIndex(parent, window), lines: this.reader.lines(parts, view, find !== undefined) };
  }

  /** With no target, the question is whether the keyboard's focus is here. */
  probe(target?: string): Probe {
    const survey = this.surveyor.survey();
    const found = target === undefined ? undefined : findPart(survey, target);
    return {
      index: frameIndex(parent, window),
      shownFrames: survey.frames
        .map(({ contentWindow }) => frameIndex(window, contentWindow))
        .filter((index) => index >= 0),
      matches: found
        ? !isRefusal(found) || found.code === 'ambiguous_target'
        : document.hasFocus() && !document.activeElement?.matches('iframe,frame'),
    };
  }

  selection(): Receipt {
    return this.reader.selection();
  }

  shows(phrase: string): boolean {
    return findLines(this.reader.lines(this.surveyor.survey().parts, 'text', true), phrase).count > 0;
  }

  linksTo(address: string): LinkFacts[] {
    return this.surveyor
      .glance()
      .controls.flatMap((control) => linkFacts(control) ?? [])
      .filter(({ href }) => href === address);
  }

  article({ target, max_chars }: ExtractOptions): Receipt {
    const survey = this.surveyor.survey({ markup: true });
    const within = wallOf(survey) ?? (target === undefined ? undefined : regionOf(survey, target));
    if (isRefusal(within)) return { refusal: within };
    const text = extractArticle(survey, within, this.surveyor.secrets);
    if (!text) return { refusal: refuse('target_not_found', 'The page has no article. Use read_page.') };
    const receipt = this.reader.show(text, [], max_chars);
    return receipt.notes?.length ? receipt : { ...receipt, notes: ['The whole article.'] };
  }

  rows(options: ExtractOptions): Harvest | Refusal {
    const found = harvest(this.surveyor.survey(), options, this.surveyor.secrets);
    if (isRefusal(found)) return found;
    const { element: _element, ...rest } = found;
    return rest;
  }

  /** Text that the worker put together from this page, as a reply with a cursor. */
  show(text: string, notes: readonly string[], max?: number): Receipt {
    return this.reader.show(text, notes, max);
  }

  geometry(): Geometry {
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
    return {
      viewport: { left: scrollX, top: scrollY, right: scrollX + innerWidth, bottom: scrollY + innerHeight },
      page: { left: 0, top: 0, right: Math.max(scrollWidth, innerWidth), bottom: Math.max(scrollHeight, innerHeight) },
      pixelRatio: devicePixelRatio,
    };
  }

  /** In the viewport's coordinates. */
  boxOf(target: string): Box | Refusal {
    const found = findPart(this.surveyor.survey(), target);
    if (isRefusal(found)) return found;
    const { left, top, right, bottom } = found.element.getBoundingClientRect();
    return { left, top, right, bottom };
  }

  /** Gives the number of things that were not masked yet. */
  mask(options: MaskOptions): number {
    return this.#masks.apply(this.surveyor.anonymous(), this.surveyor.secrets, options);
  }

  unmask(): void {
    this.#masks.lift();
  }
}
