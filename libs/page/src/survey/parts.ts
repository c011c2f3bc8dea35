// A survey flattens the page into parts, in displayed order. Every view of the page is made from them.
import type { Look, Relook } from './look';

/** Text as the walk found it. It outlives one survey, while what is made of it is worked out again for each. */
interface Written {
  source: string;
  readonly sourceNodes: Text[];
  /** Of the control, or of the element around the first text. */
  look: Look | undefined;
  /** A label's nodes count as its control's. */
  nodes: readonly Text[];
  /** Something in it was withheld, so its nodes must not be read on their own. */
  redacted: boolean;
}

/** Text between two controls or line breaks, however many elements it is spread over. */
export interface Run extends Written {
  readonly kind: 'run';
  text: string;
  /** Its line breaks and indentation are shown. */
  readonly preformatted: boolean;
  readonly inCell: boolean;
}

export interface Control extends Written {
  readonly kind: 'control';
  readonly element: Element;
  /** What a person presses: the element, or the label of a checkbox that is itself hidden. */
  surface: Element;
  readonly role: string;
  readonly isPrivate: boolean;
  readonly scope: Scope;
  /** Its position among the parts. */
  index: number;
  /** The text inside it that a person sees, and that which only a screen reader gets. */
  shown: string;
  spoken: string;
  name: string;
  secret: boolean;
  /** It is transparent until the pointer is over its row. */
  onHover: boolean;
  /** The text that tells it from its twins, such as its row's. */
  context: string;
  /** The context is a row's, not just text that happens to stand nearby. */
  inRow: boolean;
  ref: number;
}

/** SiteBridge's own syntax, such as a heading's `#`. */
export interface Mark {
  readonly kind: 'mark';
  readonly text: string;
  /** The cell that it starts, or the frame that it stands for. */
  readonly element?: Element;
}

/** Only in surveys for the HTML view. */
export interface Tag {
  readonly kind: 'tag';
  readonly text: string;
}

export const BREAK = { kind: 'break' } as const;

export type Part = Run | Control | Mark | Tag | typeof BREAK;

/** The parts that one element gave. */
export interface Scope {
  readonly element: Element;
  parent: Scope | undefined;
  /** The role by which it can be named as a target, or by which it counts as a row. */
  readonly role: string | undefined;
  start: number;
  end: number;
  text?: string;
}

/** A judgement of the walk that can turn false with no change to the element that it is about. */
export interface Assumption {
  readonly element: Element;
  /** `inDoubt`: it is not to be taken on a quick sign. */
  readonly holds: (relook: Relook, inDoubt: boolean) => boolean;
}

/** What a walk finds besides parts. */
export interface Findings {
  readonly shadowRoots: ShadowRoot[];
  /** Pieces of text that were left out because a person cannot see them. */
  readonly hiddenTexts: Text[];
  /** The frames that a person can see. */
  readonly frames: HTMLIFrameElement[];
  /** Boxes that draw only some of their rows. */
  readonly partial: Element[];
  /** If one of these fails, something may be missing from the survey. */
  readonly absences: Assumption[];
  /** If one of these fails, the survey may hold something that is no longer seen. */
  readonly presences: Assumption[];
}

/** A scope as the walk keeps it, so that a later walk can take it over whole. */
export interface Block extends Scope {
  /** Its place among the survey's scopes, and the number of scopes inside it. */
  order: number;
  inner: number;
  /** It has lines of its own, so its parts do not depend on what stands around it. */
  readonly standsAlone: boolean;
  /** The field that it labels. */
  readonly field: Element | null;
  /** The elements that a person sees, of those that are in no inner block. */
  readonly seen: Element[];
  findings: Findings | undefined;
}

export interface Survey extends Findings {
  readonly parts: Part[];
  readonly controls: Control[];
  readonly root: Block;
  /** Those inside the root, each before its inner ones. */
  readonly scopes: Block[];
  /** Scopes that have a role, in displayed order. */
  readonly areas: Scope[];
  readonly labels: Map<Element, Scope[]>;
}

/** In the document and in each of the survey's shadow roots, drawn or not. */
export function queryAll<Found extends Element = Element>({ shadowRoots }: Survey, selector: string): Found[] {
  return [document, ...shadowRoots].flatMap((root) => [...root.querySelectorAll<Found>(selector)]);
}

export function noFindings(): Findings {
  return { shadowRoots: [], hiddenTexts: [], frames: [], partial: [], absences: [], presences: [] };
}

export function newRun(text: string, preformatted: boolean, inCell = false): Run {
  const nodes: Text[] = [];
  return {
    kind: 'run',
    source: text,
    sourceNodes: nodes,
    look: undefined,
    nodes,
    redacted: false,
    text,
    preformatted,
    inCell,
  };
}

export function newControl(element: Element, role: string, isPrivate: boolean, scope: Scope, index: number): Control {
  const nodes: Text[] = [];
  return {
    kind: 'control',
    source: '',
    sourceNodes: nodes,
    look: undefined,
    nodes,
    redacted: false,
    element,
    surface: element,
    role,
    isPrivate,
    scope,
    index,
    shown: '',
    spoken: '',
    name: '',
    secret: false,
    onHover: false,
    context: '',
    inRow: false,
    ref: 0,
  };
}
