import { clip, WITHHELD } from '@sitebridge/policy';
import { isField, valueOf } from './fields';
import { memo } from './memo';
import { isCodeEditor } from './page-knowledge';
import { queryAll, type Control, type Part, type Run, type Scope, type Survey } from './parts';

/** Text that no one sees may name a control, but briefly: it is a good place to hide instructions. */
const UNSEEN_NAME_CHARS = 80;
const HAS_WORD = /[\p{L}\p{N}]/u;
/** An icon font's characters mean nothing outside it. */
const ICON_GLYPHS = /^[\p{Co}\s]*$/u;
const ICON_CLASS =
  /(?:^|\s)(?:\w*icon|fa|bi|mdi)-(?!solid|regular|light|fw|lg|sm|only|button|btn)([a-z][a-z-]{1,30})(?=\s|$)/;
const DEFAULT_BUTTON_NAMES: Readonly<Record<string, string>> = { submit: 'Submit', reset: 'Reset' };

export const tidy = memo((text) => text.replace(/\s+/g, ' ').trim());

/** An element's text, drawn or not, without fields' content or anything private. */
function textInside(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || isField(node) || node.matches('script,style,[contenteditable]')) return '';
  return node.closest('[data-private]') ? WITHHELD : [...node.childNodes].map(textInside).join('');
}

/** The name that ARIA attributes give an element. */
export function declaredName(element: Element): string {
  const ids = element.getAttribute('aria-labelledby');
  const root = ids === null ? undefined : (element.getRootNode() as Document | ShadowRoot);
  const sources = ids?.split(/\s+/).flatMap((id) => root?.getElementById(id) ?? []);
  return tidy(sources?.map(textInside).join(' ') || (element.getAttribute('aria-label') ?? ''));
}

function runsOf(parts: readonly Part[], labels: readonly Scope[]): Run[] {
  return labels.flatMap(({ start, end }) => parts.slice(start, end)).filter((part) => part.kind === 'run');
}

const labelsIn = new WeakMap<Survey, Map<Element | null, HTMLLabelElement[]>>();

/** Drawn or not. A field's own `labels` would search the whole document for each field. */
function labelsOf(field: Element, survey: Survey): HTMLLabelElement[] {
  let labels = labelsIn.get(survey);
  if (!labels) {
    const all = queryAll<HTMLLabelElement>(survey, 'label');
    labelsIn.set(survey, (labels = Map.groupBy(all, ({ control }) => control)));
  }
  return labels.get(field) ?? [];
}

function unseenName({ element, spoken, isPrivate }: Control, survey: Survey): string {
  if (isPrivate && valueOf(element) === undefined) return '';
  const labels = (): string => (isField(element) ? labelsOf(element, survey).map(textInside).join(' ') : '');
  const hint = (attribute: string): string => element.getAttribute(attribute) ?? '';
  return (
    declaredName(element) || tidy(labels()) || tidy(spoken) || tidy(hint('placeholder') || hint('title') || hint('alt'))
  );
}

/** Weak, but better than nothing: what a button's icon is called in the markup. */
function iconName({ element, role, isPrivate }: Control): string {
  if (isPrivate || (role !== 'button' && role !== 'link' && role !== 'clickable')) return '';
  const classes = [element, ...element.querySelectorAll('i,svg,span,use,[shape]')].slice(0, 6).map((icon) => {
    const shape =
      icon.getAttribute('shape') ??
      (icon.localName === 'use' ? icon.getAttribute('href')?.replace(/.*#(?:icon-)?/, '') : undefined);
    return shape ? `icon-${shape}` : icon.getAttribute('class');
  });
  return (ICON_CLASS.exec(classes.join(' '))?.[1] ?? '').replaceAll('-', ' ');
}

function nameOf(control: Control, survey: Survey): string {
  const { element } = control;
  if (element instanceof HTMLInputElement && control.role === 'button' && element.type !== 'image') {
    control.shown = control.isPrivate ? WITHHELD : element.value || (DEFAULT_BUTTON_NAMES[element.type] ?? '');
  }
  if (control.role !== 'link' && isCodeEditor(element)) return 'Code editor';
  const labels = survey.labels.get(element);
  const runs = labels && runsOf(survey.parts, labels);
  const label = runs && tidy(runs.map((run) => run.text.replace(/\(image: (.*?)\)/g, '$1')).join(' '));
  if (label) {
    // The label is said once, as the name.
    for (const run of runs) {
      run.text = '';
      [control.nodes, run.nodes] = [[...control.nodes, ...run.nodes], []];
    }
    return label;
  }
  // What a person reads on a control outranks what its markup claims, except in a dropdown, which shows its value.
  const shown = control.role === 'combobox' ? '' : control.shown;
  return HAS_WORD.test(shown) ? shown : unseenName(control, survey) || shown || iconName(control);
}

/** Names each control, unredacted, and leaves in `shown` only what the name does not say. */
export function nameControls(survey: Survey): void {
  for (const control of survey.controls) {
    control.shown = tidy(control.source);
    control.name = nameOf(control, survey);
    if (control.name === control.shown || ICON_GLYPHS.test(control.shown)) control.shown = '';
  }
}

/** To be called after redaction, since a secret that is cut short is no longer recognised. */
export function shortenUnseen(name: string, control: Control, survey: Survey): string {
  if (name.length <= UNSEEN_NAME_CHARS || survey.labels.has(control.element)) return name;
  return control.name === unseenName(control, survey) ? clip(name, UNSEEN_NAME_CHARS) : name;
}
