// A survey flattens the page into parts, in displayed order. Every view of the page is made from them.

/** Text between two controls or line breaks, however many elements it is spread over. */
export interface Run {
  readonly kind: 'run';
  text: string;
  /** Its line breaks and indentation are shown. */
  readonly preformatted: boolean;
  readonly inCell: boolean;
  /** The piece of it that the person has selected, when the survey was asked for that. */
  selected: string;
  readonly nodes: Text[];
  /** Something in it was withheld, so its nodes must not be read on their own. */
  redacted: boolean;
}

export interface Control {
  readonly kind: 'control';
  readonly element: Element;
  /** What a person presses: the element, or the label of a checkbox that is itself hidden. */
  surface: Element;
  readonly role: string;
  readonly isPrivate: boolean;
  readonly scope: Scope;
  /** Its position among the parts. */
  readonly index: number;
  /** The text inside it that a person sees, and that which only a screen reader gets. */
  shown: string;
  spoken: string;
  selected: string;
  readonly nodes: Text[];
  redacted: boolean;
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
  readonly parent: Scope | undefined;
  /** The role by which it can be named as a target, or by which it counts as a row. */
  readonly role: string | undefined;
  readonly start: number;
  end: number;
  text?: string;
}

export interface Survey {
  readonly parts: Part[];
  readonly controls: Control[];
  readonly scopes: Scope[];
  /** Scopes that have a role, in displayed order. */
  readonly areas: Scope[];
  readonly labels: Map<Element, Scope[]>;
  readonly shadowRoots: ShadowRoot[];
  /** Pieces of text that were left out because a person cannot see them. */
  readonly hiddenTexts: Text[];
  /** The frames that a person can see. */
  readonly frames: HTMLIFrameElement[];
  /** Boxes that draw only some of their rows. */
  readonly partial: Element[];
  /** The first part inside the viewport. */
  firstInView: number | undefined;
}

export function newRun(text: string, preformatted: boolean, inCell = false): Run {
  return { kind: 'run', text, preformatted, inCell, selected: '', nodes: [], redacted: false };
}

export function newControl(element: Element, role: string, isPrivate: boolean, scope: Scope, index: number): Control {
  return {
    kind: 'control',
    element,
    surface: element,
    role,
    isPrivate,
    scope,
    index,
    shown: '',
    spoken: '',
    selected: '',
    nodes: [],
    redacted: false,
    name: '',
    secret: false,
    onHover: false,
    context: '',
    inRow: false,
    ref: 0,
  };
}
