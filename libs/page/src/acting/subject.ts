import { isRefusal, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { isFrame } from '../frames';
import { textOf } from '../survey/context';
import type { Control, Scope, Survey } from '../survey/parts';
import { findControl, normal, parseNumbers, standIn, textsNamed } from '../targets';
import { isWithin, type Point, type Pointer } from './pointer';

/** The second half of choosing in a dropdown that is made of ordinary elements. */
interface OptionStep {
  readonly do: 'option';
  readonly value: string;
}

type Kinds =
  | 'click'
  | 'fill'
  | 'type'
  | 'replace'
  | 'press'
  | 'select'
  | 'check'
  | 'hover'
  | 'drag'
  | 'dismiss'
  | 'upload'
  | 'highlight'
  | 'scroll_into_view';

/** A step that works on one thing in the page. */
export type TargetStep = StepOf<Kinds> | OptionStep;

export interface Subject {
  readonly control: Control;
  /** Set when the step gave coordinates. */
  readonly point?: Point;
}

const CONSENT_TOPIC = /cookie|consent/i;
/** Best first. Nothing here agrees to anything. */
const REFUSING = [
  /^(?:reject|decline|refuse|deny)(?: all| optional| non-essential| additional)?(?: cookies)?$|\b(?:only|just) (?:\w+ )?(?:necessary|essential|required)|(?:necessary|essential|required)(?: cookies)? only|without accepting|ablehnen|refuser|rechazar/,
];
const CLOSING = [
  /^(?:no,? thanks|not now|maybe later|dismiss|close|schließen|fermer|cerrar)(?: (?:banner|dialog|message|notice|popup))?$/,
  /^[×✕✖x]$/,
];
const BANNER_CONTROLS = 8;
const OPTION_ROLES = new Set(['option', 'menuitem', 'treeitem', 'clickable', 'text']);

function bannerAround(control: Control, controls: readonly Control[]): Scope | undefined {
  let scope: Scope | undefined = control.scope;
  while (scope && scope.role !== 'dialog' && getComputedStyle(scope.element).position !== 'fixed') scope = scope.parent;
  const inside = controls.filter(({ index }) => scope && index >= scope.start && index < scope.end);
  // A toolbar or a whole application may be fixed in place too, and its "Close" may close a ticket.
  return scope?.role === 'dialog' || inside.length <= BANNER_CONTROLS ? scope : undefined;
}

/** "Reject" is safe only on a consent banner. Anywhere else it may be the page's business. */
function dismissButton({ controls, parts }: Survey): Control | Refusal {
  for (const rule of [...REFUSING, ...CLOSING]) {
    const button = controls.findLast((control) => {
      const banner =
        rule.test(normal(control.name)) && control.role !== 'checkbox' ? bannerAround(control, controls) : undefined;
      return banner && (CLOSING.includes(rule) || CONSENT_TOPIC.test(textOf(parts, banner.start, banner.end)));
    });
    if (button) return button;
  }
  return refuse(
    'target_not_found',
    'No banner or dialog has a way to close it without agreeing. Read the page, and ask the person.',
  );
}

function controlAround(survey: Survey, element: Element, role: string): Control {
  const holds = (control: Control): boolean =>
    isWithin(element, control.surface) || element.closest('label')?.control === control.element;
  return survey.controls.findLast(holds) ?? standIn(survey, element, role, '');
}

export function focusedElement(shadowRootOf: (element: Element) => ShadowRoot | null): Element {
  let element = document.activeElement ?? document.documentElement;
  for (let inner = shadowRootOf(element)?.activeElement; inner; inner = shadowRootOf(element)?.activeElement)
    element = inner;
  return element;
}

export function subjectAt(survey: Survey, target: string, pointer: Pointer): Subject | Refusal {
  const [x, y, extra] = parseNumbers(target) ?? [];
  if (x === undefined || y === undefined || extra !== undefined) {
    const control = findControl(survey, target);
    return isRefusal(control) ? control : { control };
  }
  const hit = pointer.hit({ x, y });
  if (!hit)
    return refuse('invalid_input', `${target} is outside the viewport, which is ${innerWidth} by ${innerHeight}.`);
  if (isFrame(hit) || hit.matches('object,embed'))
    return refuse('origin_not_allowed', `${target} is in a frame. Give a ref, if the frame is one that can be read.`);
  return { control: controlAround(survey, hit, hit.localName), point: { x, y } };
}

/** `shownBefore` holds what showed an option's text before its dropdown opened, and so is not the option. */
export function subjectOf(
  step: TargetStep,
  survey: Survey,
  pointer: Pointer,
  shownBefore: ReadonlySet<Element>,
): Subject | Refusal {
  if (step.do === 'dismiss') {
    const control = dismissButton(survey);
    return isRefusal(control) ? control : { control };
  }
  if (step.do === 'option') {
    const [control, rival] = textsNamed(survey, step.value).filter(
      ({ role, element }) => role === 'option' || (OPTION_ROLES.has(role) && !shownBefore.has(element)),
    );
    if (rival)
      return refuse(
        'ambiguous_target',
        `The dropdown is open, and several options read ${JSON.stringify(step.value)}. Click one by its ref.`,
      );
    return control
      ? { control }
      : refuse(
          'target_not_found',
          `The dropdown was opened, but shows no option ${JSON.stringify(step.value)}. Click one that it shows.`,
        );
  }
  if (step.target !== undefined) return subjectAt(survey, step.target, pointer);
  const focused = focusedElement(pointer.shadowRootOf);
  if (isFrame(focused)) return refuse('origin_not_allowed', 'The focus is in a frame that is withheld. Give a target.');
  return { control: controlAround(survey, focused, 'page') };
}
