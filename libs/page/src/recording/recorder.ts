// Reports what the person does in a document as steps. Each is named before the page hears of it.
import { isRefusal, type RecordedStep } from '@sitebridge/protocol';
import { isWithin, type Point, type Pointer } from '../acting/pointer';
import { subjectOf, type TargetStep } from '../acting/subject';
import { EVENTS, hear, type DialogNotice } from '../page-world/channel';
import { isChecked, isDisabled, valueOf } from '../survey/fields';
import type { Control, Survey } from '../survey/parts';
import type { Surveyor } from '../survey/surveyor';
import { findControl } from '../targets';
import { nameControl, sighting, type Naming, type Sighting } from './naming';

/** A pointer that goes further between press and release is dragging, or selecting text. */
const CLICK_PIXELS = 12;
const FOCUSED: TargetStep = { do: 'press', value: '' };

interface Found {
  readonly control: Control;
  readonly survey: Survey;
}

/** A field that a click only gives the focus. One that is read-only, or a combobox, may open a list. */
function onlyFocuses({ element, role }: Control): boolean {
  if (element instanceof HTMLSelectElement || role === 'file' || role === 'slider') return true;
  return role === 'textbox' && !element.hasAttribute('readonly');
}

export class Recorder {
  report: (seen: Sighting) => void = () => undefined;
  #listening: AbortController | undefined;
  /** Its value is read only once it is whole, since half a card number would not be known for one. */
  #typing: { readonly element: Element; readonly naming: Naming } | undefined;
  #pressed: (Point & { readonly seen: Sighting }) | undefined;

  constructor(
    private readonly surveyor: Surveyor,
    private readonly pointer: Pointer,
  ) {}

  start(): void {
    if (this.#listening) return;
    const { signal } = (this.#listening = new AbortController());
    const on = <Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => void): void =>
      addEventListener(type, (event) => event.isTrusted && handle(event), { capture: true, signal });
    on('pointerdown', (event) => this.#press(event));
    on('pointerup', (event) => this.#release(event));
    on('keydown', (event) => this.#key(event));
    // An editor may take the input over, and then no input event follows.
    for (const type of ['beforeinput', 'paste', 'input'] as const) on(type, (event) => this.#input(event));
    on('focusout', () => this.#tell(this.#typed()));
    // A page that comes back from Chrome's cache must not still be listening.
    on('pagehide', () => this.#tell(this.stop()));
    const stopHearing = hear(EVENTS.dialog, (notice) => {
      if (notice)
        this.#tell(
          (notice as DialogNotice).type === 'prompt' ? { leftOut: 'prompt' } : { do: 'dialog', value: 'accept' },
        );
    });
    signal.addEventListener('abort', stopHearing);
  }

  /** Gives what was still being typed. */
  stop(): Sighting | undefined {
    this.#listening?.abort();
    this.#listening = this.#pressed = undefined;
    return this.#typed();
  }

  /** An AI app's step, with a name and a context in place of its ref. */
  name({ do: kind, target, value }: RecordedStep): Sighting {
    const survey = this.surveyor.glance();
    const control = target === undefined ? undefined : findControl(survey, target);
    if (isRefusal(control)) return { leftOut: 'unclear' };
    return sighting(kind, control ? nameControl(survey, control) : {}, value, this.surveyor.secrets);
  }

  #tell(seen: Sighting | undefined): void {
    if (seen) this.report(seen);
  }

  /** With no refs, which only the worker may count. */
  #find(step: TargetStep, element?: EventTarget): Found | undefined {
    const survey = this.surveyor.anonymous();
    const subject = subjectOf(step, survey, this.pointer, new Set());
    const control =
      survey.controls.findLast((control) => element instanceof Element && isWithin(element, control.element)) ??
      (isRefusal(subject) ? undefined : subject.control);
    return control && survey.controls.includes(control) ? { control, survey } : undefined;
  }

  #step(kind: RecordedStep['do'], { control, survey }: Found, value?: string): Sighting {
    const naming = nameControl(survey, control);
    return control.secret && kind !== 'press'
      ? { leftOut: 'secret', target: naming.target }
      : sighting(kind, naming, value, this.surveyor.secrets);
  }

  #activation(found: Found): Sighting | undefined {
    const { control } = found;
    if (onlyFocuses(control) || isDisabled(control.element)) return undefined;
    const checked = isChecked(control.element);
    return checked === undefined
      ? this.#step('click', found)
      : this.#step('check', found, String(control.role === 'radio' || !checked));
  }

  /** Not `click`: menus open and options are chosen on the press, and may be gone by then. */
  #press({ button, clientX: x, clientY: y }: PointerEvent): void {
    this.#tell(this.#typed());
    const found = button === 0 && this.#find({ do: 'click', target: `${Math.floor(x)},${Math.floor(y)}` });
    const seen = found && this.#activation(found);
    this.#pressed = seen ? { x, y, seen } : undefined;
  }

  #release({ clientX, clientY }: PointerEvent): void {
    const pressed = this.#pressed;
    this.#pressed = undefined;
    if (pressed && Math.hypot(clientX - pressed.x, clientY - pressed.y) <= CLICK_PIXELS) this.#tell(pressed.seen);
  }

  #key(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, shiftKey, isComposing } = event;
    const found = /^(?:Enter| |Arrow(?:Up|Down))$/.test(key) && !isComposing && this.#find(FOCUSED);
    if (!found || found.control.element instanceof HTMLSelectElement) return;
    const { element, role } = found.control;
    const takesText = valueOf(element) !== undefined;
    const press = (stroke: string): void => {
      this.#tell(this.#typed());
      this.#tell(this.#step('press', found, stroke));
    };
    if (key.startsWith('Arrow')) {
      if (role === 'combobox') press(key);
    } else if (key === ' ') {
      if (!takesText && role !== 'link') this.#tell(this.#activation(found));
    } else if (ctrlKey || metaKey) press(`${ctrlKey ? 'Control' : 'Meta'}+Enter`);
    else if (role === 'combobox' || (element instanceof HTMLInputElement && role !== 'button')) press(key);
    else if (!takesText) this.#tell(this.#activation(found));
    else if (element instanceof HTMLTextAreaElement && !shiftKey) {
      // Enter is a line break here, unless the page takes it to mean "send".
      this.#tell(this.#typed());
      const seen = this.#step('press', found, key);
      setTimeout(() => event.defaultPrevented && this.#tell(seen));
    }
  }

  #input(event: Event): void {
    const [source] = event.composedPath();
    // An input element always has its input event. Enter in one gives a beforeinput, though it types nothing.
    if (event.type !== 'input' && source instanceof HTMLInputElement) return;
    if (this.#typing && source instanceof Element && isWithin(source, this.#typing.element)) return;
    const found = this.#find(FOCUSED, source);
    if (!found || found.control.element === this.#typing?.element) return;
    this.#tell(this.#typed());
    const { control, survey } = found;
    const { element, role } = control;
    if (role === 'file') this.#tell({ leftOut: 'file', target: nameControl(survey, control).target });
    else if (element instanceof HTMLSelectElement) this.#tell(this.#step('select', found, valueOf(element)));
    else if (valueOf(element) !== undefined) this.#typing = { element, naming: nameControl(survey, control) };
    // Arrow keys move among radio buttons.
    else if (role === 'radio') this.#tell(this.#step('check', found, 'true'));
  }

  #typed(): Sighting | undefined {
    if (!this.#typing) return undefined;
    const { element, naming } = this.#typing;
    this.#typing = undefined;
    const { secrets } = this.surveyor;
    // The survey looks at every field anew, and so learns a password that is repeated in this one.
    const control = this.surveyor.anonymous().controls.find((control) => control.element === element);
    return secrets.holdsSecret(element, control?.name ?? '')
      ? { leftOut: 'secret', target: naming.target }
      : sighting('fill', naming, valueOf(element), secrets);
  }
}
