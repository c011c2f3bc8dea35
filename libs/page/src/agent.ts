import type { Keystroke } from '@sitebridge/policy';
import {
  isRefusal,
  type ExtractOptions,
  type FileContent,
  type FilledForm,
  type FormInput,
  type Incoming,
  type Outgoing,
  type Receipt,
  type RecordedStep,
  type Refusal,
  type ServedForms,
  type ServedLists,
  type ServedRows,
  type StepOf,
  type TokenSource,
  type Unanswered,
} from '@sitebridge/protocol';
import { Activity, type Pulse } from './acting/activity';
import { Actor, type Aftermath, type Aim } from './acting/actor';
import { covered } from './acting/cover';
import { frameSpot } from './acting/frame-spot';
import type { Gesture } from './acting/gestures';
import { Highlights } from './acting/highlights';
import { Inspector, type Inspection } from './acting/inspector';
import { Pointer, type Point } from './acting/pointer';
import { scroll } from './acting/scroll';
import type { TargetStep } from './acting/subject';
import { harvest } from './extracting/extract';
import { ReadingAgent } from './reading-agent';
import { heading } from './reading/summary';
import type { Sighting } from './recording/naming';
import { Recorder } from './recording/recorder';
import { exchange } from './requesting/exchange';
import { namedPlaces, placesOf } from './requesting/token-finding';
import { storedToken } from './requesting/tokens';
import { fillForm } from './served/fill-form';
import { formsIn } from './served/forms';
import { listsIn, rowsAt } from './served/lists';
import { parsePage } from './served/markup';
import { recordIn } from './served/record';
import type { WalkOptions } from './survey/walk';
import { findPart } from './targets';

export interface Whereabouts {
  readonly page: { readonly title: string; readonly url: string };
  readonly href: string;
  /** The neighbours in the tab's history, when they are of this origin. */
  readonly back?: string;
  readonly forward?: string;
  /** Someone has put input into the document. */
  readonly unsent: boolean;
}

/** All that the worker can ask of a document. */
export class PageAgent extends ReadingAgent {
  readonly #activity = new Activity(this.surveyor.secrets);
  readonly #highlights = new Highlights();
  readonly #pointer: Pointer;
  readonly #inspector: Inspector;
  readonly #actor: Actor;
  readonly recorder: Recorder;

  constructor(shadowRootOf: WalkOptions['shadowRootOf']) {
    super(shadowRootOf);
    this.#pointer = new Pointer(shadowRootOf);
    this.#inspector = new Inspector(this.surveyor, this.#pointer, this.reader.cutFields);
    this.#actor = new Actor(this.surveyor, this.#inspector, this.reader, this.#activity, this.#pointer);
    this.recorder = new Recorder(this.surveyor, this.#pointer);
  }

  whereabouts(): Whereabouts {
    const index = navigation.currentEntry?.index ?? NaN;
    const neighbour = (offset: number): string | undefined => navigation.entries()[index + offset]?.url ?? undefined;
    const { unsent } = this.#activity;
    return {
      page: heading(this.surveyor.secrets),
      href: location.href,
      back: neighbour(-1),
      forward: neighbour(1),
      unsent,
    };
  }

  /** Goes to an address without running any link's handler, or moves in the tab's history. */
  go(where: string): void {
    this.watch();
    this.#activity.expectDeparture();
    if (where === 'back' || where === 'forward') history[where]();
    else if (where === 'reload') location.reload();
    else location.assign(where);
  }

  /** A site tool's request, sent as the page itself would send it. */
  request(outgoing: Outgoing): Promise<Incoming | Unanswered> {
    return exchange(outgoing);
  }

  // These read a page that was fetched from `url`, and never this document.

  servedLists(html: string, url: string): ServedLists {
    return listsIn(parsePage(html, url));
  }

  /** Null if the list is no longer there. */
  servedRows(html: string, url: string, selector: string): ServedRows | null {
    return rowsAt(parsePage(html, url), selector);
  }

  servedRecord(html: string, url: string): ServedRows {
    return recordIn(parsePage(html, url));
  }

  servedForms(html: string, url: string): ServedForms {
    return formsIn(parsePage(html, url));
  }

  filledForm(html: string, url: string, input: FormInput): FilledForm {
    return fillForm(parsePage(html, url), input);
  }

  /** Null where the document does not hold one. */
  tokens(sources: readonly TokenSource[]): (string | null)[] {
    return sources.map((source) => storedToken(source) ?? null);
  }

  /** Where the document keeps each of some values, and the places that it has for a token of any value. */
  tokenPlaces(values: readonly string[]): { holding: TokenSource[][]; named: TokenSource[] } {
    return { holding: placesOf(values), named: namedPlaces() };
  }

  /** So that none of them is taken for a constant of the site's program. */
  typedValues(): string[] {
    return this.confidant.typed();
  }

  /** Starts reporting what the person does, and gives the document's address, redacted. */
  record(): string {
    this.recorder.start();
    return this.redactUrl(location.href, true);
  }

  nameStep(step: RecordedStep): Sighting {
    return this.recorder.name(step);
  }

  download(href: string): void {
    this.watch();
    Object.assign(document.createElement('a'), { href, download: '' }).click();
  }

  scroll({ target, value }: StepOf<'scroll'>): string | Refusal {
    const survey = this.surveyor.glance();
    const near = target === undefined ? undefined : findPart(survey, target);
    if (isRefusal(near)) return near;
    this.reader.baseline(survey);
    this.#activity.watch(survey.shadowRoots);
    return scroll(near?.element, value);
  }

  /** Scrolls the box that holds the rows being extracted. */
  scrollRows(options: ExtractOptions, direction: 'top' | 'down' | 'bottom'): string | Refusal {
    const found = harvest(this.surveyor.survey(), options, this.surveyor.secrets);
    this.watch();
    return isRefusal(found) ? found : scroll(found.element, direction);
  }

  inspect(step: TargetStep, later: boolean): Inspection | Refusal {
    const resolved = this.#inspector.resolve(step, later);
    if (isRefusal(resolved)) return resolved;
    // So that the person is not asked about a click that cannot land. A link that is only followed needs no clear way.
    const { control, survey, point, inspection } = resolved;
    const presses =
      (step.do === 'click' || step.do === 'check') &&
      !later &&
      !point &&
      inspection.facts.link?.scripted !== false &&
      !inspection.satisfied;
    const cover = presses ? this.#pointer.coverOf(control, survey.controls) : undefined;
    return cover ? covered(control, cover, survey) : inspection;
  }

  aim(step: TargetStep, seal: string): Aim | Refusal {
    return this.#actor.aim(step, seal);
  }

  frameSpot(index: number, point: Point, reachable: boolean): Point | Refusal {
    return frameSpot(this.surveyor.glance(), index, point, reachable ? this.#pointer : undefined);
  }

  follow(): Point {
    return this.#pointer.follow();
  }

  mimic(gesture: Gesture): void {
    this.#pointer.mimic(gesture);
  }

  /** What became of the press. One that has not arrived by now is no longer looked for. */
  landing(): Pointer['outcome'] {
    this.#pointer.release();
    return this.#pointer.outcome;
  }

  focus(step: TargetStep, seal: string): Refusal | null {
    return this.#actor.focus(step, seal);
  }

  mayType(): boolean {
    return this.#actor.mayType();
  }

  mimicKey(stroke: Keystroke): void {
    this.#actor.mimicKey(stroke);
  }

  apply(step: TargetStep, seal: string, file?: FileContent): Refusal | null {
    return this.#actor.apply(step, seal, file);
  }

  /** Rings the targets that the seals were given for. With no seals, it takes the rings of that key away. */
  highlight(key: string, seals: readonly string[], durationMs: number, reveal = false): void {
    const elements = this.#inspector.elementsOf(seals);
    this.#highlights.show(key, elements, durationMs);
    if (reveal) elements[0]?.scrollIntoView({ block: 'center', inline: 'nearest' });
  }

  baseline(): void {
    this.reader.baseline();
  }

  watch(): void {
    this.#activity.watch();
  }

  pulse(): Pulse {
    const pulse = this.#activity.pulse();
    return { ...pulse, working: pulse.working || this.#actor.awaitsValue };
  }

  /** What changed since the connection last saw the page. */
  changes(): Receipt {
    return this.reader.changes();
  }

  /** Ends a step. */
  conclude(): Aftermath {
    const aftermath = this.#actor.aftermath();
    this.#activity.rest();
    return aftermath;
  }
}
