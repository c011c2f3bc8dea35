import { isPainted, textBox } from './legibility';
import { lookAt, overlaps, rootLook, viewport, type Look } from './look';
import type { Control, Scope, Survey } from './parts';
import { areaRole, controlRole, headingLevel, isCell, isEditor } from './roles';
import { PartWriter } from './writer';

export interface WalkOptions {
  /** Only an extension can open closed shadow roots. */
  readonly shadowRootOf: (element: Element) => ShadowRoot | null;
  readonly selection?: Range;
  /** Keep the tags that give the page its structure. */
  readonly markup?: boolean;
}

const SKIPPED = new Set(['script', 'style', 'noscript', 'template', 'head', 'defs', 'desc']);
/** Their children are not what is drawn. */
const OPAQUE = new Set([
  'input',
  'select',
  'textarea',
  'img',
  'iframe',
  'frame',
  'canvas',
  'video',
  'audio',
  'object',
  'embed',
]);
const NOT_READ: Readonly<Record<string, string>> = {
  iframe: '(frame, not read)',
  frame: '(frame, not read)',
  canvas: '(canvas, not read)',
};
const KEPT_TAGS =
  /^(?:h[1-6]|p|[uod]l|li|d[td]|table|t[rdh]|caption|form|fieldset|legend|nav|main|section|article|aside|header|footer|dialog|details|pre|blockquote)$/;
/** Styled ones are commonly transparent, with a picture drawn in their place. */
const STYLED_INPUTS = 'input:is([type=checkbox],[type=radio],[type=file]),select';
const NESTED_CONTROLS = 'a[href],button,input,select,textarea';
/** A clickable box with more text than this is a container, and its content keeps its own lines. */
const NAME_CHARS = 200;

class Walk {
  readonly #out = new PartWriter();
  readonly #view = viewport();
  readonly survey: Survey = {
    parts: this.#out.parts,
    controls: [],
    scopes: [],
    areas: [],
    labels: new Map(),
    shadowRoots: [],
    hiddenTexts: 0,
    firstInView: undefined,
  };
  readonly #options: WalkOptions;

  constructor(options: WalkOptions) {
    this.#options = options;
  }

  children(look: Look, scope: Scope): void {
    const { element } = look;
    const tag = element.localName;
    const assigned = tag === 'slot' ? (element as HTMLSlotElement).assignedNodes() : undefined;
    if (assigned?.length) return assigned.forEach((node) => this.#node(node, look, scope, false));
    if (tag === 'details' && !element.hasAttribute('open')) {
      const summary = element.querySelector(':scope > summary');
      return summary ? this.#element(summary, look, scope, false) : undefined;
    }
    const shadowRoot = this.#options.shadowRootOf(element);
    if (shadowRoot) this.survey.shadowRoots.push(shadowRoot);
    const sideBySide = look.display.endsWith('flex') && look.style.flexDirection.startsWith('row');
    for (let node = (shadowRoot ?? element).firstChild; node; node = node.nextSibling)
      this.#node(node, look, scope, sideBySide);
  }

  #node(node: Node, parent: Look, scope: Scope, sideBySide: boolean): void {
    const type = node.nodeType;
    if (type === Node.TEXT_NODE) this.#text(node as Text, parent);
    else if (type === Node.ELEMENT_NODE) this.#element(node as Element, parent, scope, sideBySide);
  }

  #text(node: Text, look: Look): void {
    const { data } = node;
    const out = this.#out;
    const preformatted = /[\n\t]| {2}/.test(data) && look.style.whiteSpaceCollapse !== 'collapse';
    if (!/\S/.test(data)) return preformatted && look.legible !== false ? out.text(data, true, '') : out.space();
    const box = textBox(node, look);
    if (!box) {
      if (out.capturing && !look.isPrivate) out.capturing.spoken += data;
      this.survey.hiddenTexts++;
      return;
    }
    const selected = this.#selected(node);
    if (look.isPrivate) out.withhold(selected !== '');
    else out.text(preformatted ? data : data.replace(/\s+/g, ' '), preformatted, selected);
    if (this.survey.firstInView === undefined && overlaps(box, this.#view) && !isPinned(look)) {
      this.survey.firstInView = out.parts.length - 1;
    }
  }

  #selected(node: Text): string {
    const range = this.#options.selection;
    if (!range?.intersectsNode(node)) return '';
    const start = range.startContainer === node ? range.startOffset : 0;
    return node.data.slice(start, range.endContainer === node ? range.endOffset : undefined);
  }

  #element(element: Element, parent: Look, outer: Scope, sideBySide: boolean): void {
    const out = this.#out;
    const tag = element.localName;
    if (tag === 'br') return out.lineBreak();
    if (tag === 'title' && out.capturing && !parent.isPrivate) out.capturing.spoken += element.textContent;
    const look = SKIPPED.has(tag) || tag === 'title' ? undefined : lookAt(element, parent);
    if (!look) return;

    const declared = element.getAttribute('role');
    const area = out.capturing ? undefined : areaRole(tag, declared);
    const inline = look.display === 'inline' || look.display === 'contents';
    const ownLine = area !== undefined ? !inline : !inline && !sideBySide && !look.display.startsWith('inline');
    if (ownLine) out.lineBreak();
    else if (!inline) out.space();

    const labelled = tag === 'label' ? (element as HTMLLabelElement).control : null;
    const scoped = ownLine || area !== undefined || labelled !== null || (sideBySide && !inline);
    if (labelled || area) out.endRun();
    const scope: Scope = scoped ? { element, parent: outer, role: area, start: out.parts.length, end: 0 } : outer;
    if (scoped) this.survey.scopes.push(scope);
    if (area) this.survey.areas.push(scope);
    if (labelled) this.survey.labels.set(labelled, [...(this.survey.labels.get(labelled) ?? []), scope]);

    const wasInRow = out.inRow;
    const kept = this.#options.markup && !out.capturing && KEPT_TAGS.test(tag);
    if (kept) out.add({ kind: 'tag', text: `<${tag}>` });
    // A row that holds a table is page layout, not data.
    if (area === 'row') out.inRow ||= element.querySelector('table,[role=row]') === null;
    else if (area === 'heading' && !out.inRow) out.add({ kind: 'mark', text: '#'.repeat(headingLevel(element)) });
    else if (area === 'dialog' && isPainted(look)) out.add({ kind: 'mark', text: '(dialog)' });
    else if (out.inRow && !out.capturing && isCell(tag, declared)) out.add({ kind: 'mark', text: '|' });

    this.#content(look, tag, controlRole(look, tag, declared, out.capturing !== undefined), scope);
    if (labelled) this.#standIn(labelled, look, scope);

    out.inRow = wasInRow;
    if (kept) out.add({ kind: 'tag', text: `</${tag}>` });
    if (labelled || area) out.endRun();
    if (scoped) scope.end = out.parts.length;
    if (ownLine) out.lineBreak();
    else if (!inline) out.space();
  }

  #content(look: Look, tag: string, role: string | undefined, scope: Scope): void {
    const out = this.#out;
    const { element } = look;
    const control = role && isShown(look) ? this.#control(element, role, look.isPrivate, scope) : undefined;
    if (OPAQUE.has(tag)) return this.#replaced(look, tag, control);
    if (control && isEditor(element)) return;
    const isContainer =
      role === 'clickable' &&
      (element.textContent.trim().length > NAME_CHARS || element.querySelector(NESTED_CONTROLS) !== null);
    const outer = out.capturing;
    if (control && !isContainer) out.capturing = control;
    if (outer && !control && !look.isPrivate)
      outer.spoken += element.getAttribute('aria-label') ?? element.getAttribute('title') ?? '';
    this.children(look, scope);
    out.capturing = outer;
  }

  #replaced(look: Look, tag: string, control: Control | undefined): void {
    const out = this.#out;
    const alt = tag === 'img' && !look.isPrivate ? look.element.getAttribute('alt')?.trim() : undefined;
    const note = NOT_READ[tag];
    if (!(alt || note) || !isShown(look)) return;
    const owner = control ?? out.capturing;
    if (note) out.add({ kind: 'mark', text: note });
    else if (owner) owner.spoken += ` ${alt} `;
    else out.text(` (image: ${alt?.replace(/\s+/g, ' ').slice(0, NAME_CHARS)}) `, false, '');
  }

  /** A checkbox that is hidden outright is worked through its label. */
  #standIn(field: HTMLElement, label: Look, scope: Scope): void {
    if (!field.matches('input:is([type=checkbox],[type=radio],[type=file])') || !isShown(label)) return;
    const look = field.checkVisibility() ? lookAt(field, label) : undefined;
    if (look && isShown(look)) return;
    this.#control(field, (field as HTMLInputElement).type, label.isPrivate, scope).surface = label.element;
  }

  #control(element: Element, role: string, isPrivate: boolean, scope: Scope): Control {
    const index = this.#out.parts.length;
    const blank = { shown: '', spoken: '', selected: '', name: '', secret: false, context: '', inRow: false, ref: 0 };
    const control: Control = { kind: 'control', element, surface: element, role, isPrivate, scope, index, ...blank };
    this.#out.add(control);
    this.survey.controls.push(control);
    return control;
  }
}

function isShown(look: Look): boolean {
  const { element } = look;
  const painted =
    isPainted(look) ||
    (element.matches(STYLED_INPUTS) &&
      look.parent !== undefined &&
      isPainted(look.parent) &&
      look.style.visibility === 'visible');
  if (!painted || (look.reach.top === Infinity && look.display !== 'inline')) return false;
  if (overlaps(element.getBoundingClientRect(), look.outerReach)) return true;
  // A link around floated or placed content has no size of its own.
  return [...element.children].some((child) => overlaps(child.getBoundingClientRect(), look.reach));
}

/** Bars that stay in view say nothing about how far the person has scrolled. */
function isPinned(look: Look | undefined): boolean {
  return look !== undefined && (/fixed|sticky/.test(look.style.position) || isPinned(look.parent));
}

/** One pass over what is drawn, through shadow roots and slots. Nothing in the result is redacted or named yet. */
export function walk(options: WalkOptions): Survey {
  const pass = new Walk(options);
  const look = rootLook();
  const scope: Scope = { element: look.element, parent: undefined, role: undefined, start: 0, end: 0 };
  pass.children(look, scope);
  scope.end = pass.survey.parts.length;
  return pass.survey;
}
