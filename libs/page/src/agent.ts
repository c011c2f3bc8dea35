import type { LinkFacts } from '@sitebridge/policy';
import {
  isRefusal,
  type PageSummary,
  type ReadOptions,
  type Receipt,
  type Refusal,
  type StepOf,
} from '@sitebridge/protocol';
import { Activity, type Pulse } from './acting/activity';
import { Actor, type Inspection, type TargetStep } from './acting/actor';
import { linkFacts } from './acting/inspect';
import { Pointer, type Point } from './acting/pointer';
import { scroll } from './acting/scroll';
import { Reader } from './reading/reader';
import { heading, summarize } from './reading/summary';
import { Surveyor } from './survey/surveyor';
import type { WalkOptions } from './survey/walk';
import { findPart } from './targets';

/** Where the tab is, and what the page knows about an address that a step wants to go to. */
export interface Whereabouts {
  readonly page: { readonly title: string; readonly url: string };
  readonly href: string;
  /** The neighbours in the tab's history, when they are of this origin. */
  readonly back?: string;
  readonly forward?: string;
  readonly unsent: boolean;
  /** The page's visible links to the address. */
  readonly links: readonly LinkFacts[];
}

/** All that the worker can ask of a document. */
export class PageAgent {
  /** The connection whose step is being served. */
  connection = '';
  readonly surveyor: Surveyor;
  readonly #reader: Reader;
  readonly #activity: Activity;
  readonly #pointer: Pointer;
  readonly #actor: Actor;

  constructor(shadowRootOf: WalkOptions['shadowRootOf']) {
    this.surveyor = new Surveyor(shadowRootOf);
    this.#reader = new Reader(this.surveyor);
    this.#activity = new Activity(this.surveyor.secrets);
    this.#pointer = new Pointer(shadowRootOf);
    this.#actor = new Actor(this.surveyor, this.#reader, this.#activity, this.#pointer);
  }

  summary(): PageSummary {
    return summarize(this.surveyor.survey(), this.surveyor.secrets);
  }

  read(options: ReadOptions): Receipt {
    return this.#reader.read(this.connection, options);
  }

  selection(): Receipt {
    return this.#reader.selection();
  }

  whereabouts(address?: string): Whereabouts {
    const index = navigation.currentEntry?.index ?? NaN;
    const neighbour = (offset: number): string | undefined => navigation.entries()[index + offset]?.url ?? undefined;
    const { controls } = this.surveyor.survey();
    return {
      page: heading(this.surveyor.secrets),
      href: location.href,
      back: neighbour(-1),
      forward: neighbour(1),
      unsent: this.#activity.unsent,
      links: controls.flatMap((control) => linkFacts(control) ?? []).filter(({ href }) => href === address),
    };
  }

  /** Goes to an address without running any link's handler, or moves in the tab's history. */
  go(where: string): void {
    this.watch();
    if (where === 'back' || where === 'forward') history[where]();
    else if (where === 'reload') location.reload();
    else location.assign(where);
  }

  scroll({ target, value }: StepOf<'scroll'>): string | Refusal {
    const survey = this.surveyor.survey();
    const near = target === undefined ? undefined : findPart(survey, target);
    if (isRefusal(near)) return near;
    this.#reader.baseline(this.connection, survey);
    this.#activity.watch(survey.shadowRoots);
    return scroll(near?.element, value);
  }

  inspect(step: TargetStep): Inspection | Refusal {
    return this.#actor.inspect(step);
  }

  aim(step: StepOf<'click'>, seal: string): (Point & { readonly hidden: boolean }) | Refusal {
    const point = this.#actor.aim(this.connection, step, seal);
    return isRefusal(point) ? point : { ...point, hidden: document.hidden };
  }

  press(): void {
    this.#pointer.press();
  }

  /** What became of the click. A click that has not arrived by now is no longer let through as ours. */
  landing(): Pointer['outcome'] {
    this.#pointer.release();
    return this.#pointer.outcome;
  }

  edit(step: StepOf<'fill' | 'select'>, seal: string): Refusal | null {
    return this.#actor.edit(this.connection, step, seal);
  }

  watch(): void {
    this.#activity.watch();
  }

  pulse(): Pulse {
    return this.#activity.pulse();
  }

  /** Ends a step with what changed. While nothing has, and the call is not `final`, the step stays open. */
  changes(final: boolean): Receipt | null {
    const receipt = this.#reader.changes(this.connection);
    if (!receipt.page && !final) return null;
    const { notes, refusal } = this.#actor.aftermath();
    this.#activity.rest();
    this.surveyor.refs.clicked = undefined;
    return { ...receipt, refusal, notes: [...notes, ...(receipt.notes ?? [])] };
  }
}
