import { isFrame } from '../frames';
import { generatedText, isPainted, textBox } from './legibility';
import { lookAt, overlaps, rootLook, viewport, type Look } from './look';
import { isCodeEditor, refreshListeners } from './page-knowledge';
import { newControl, type Control, type Scope, type Survey } from './parts';
import { drawsOnlyPart, isPinned, isShown, showsOnHover } from './presence';
import { areaRole, controlRole, fieldOf, headingLevel, isCell, isContainer, isEditor } from './roles';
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
const KEPT_TAGS =
  /^(?:h[1-6]|p|[uod]l|li|d[td]|table|t[rdh]|caption|form|fieldset|legend|nav|main|section|article|aside|header|footer|dialog|details|pre|blockquote)$/;
const ALT_CHARS = 200;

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
    hiddenTexts: [],
    frames: [],
    partial: [],
    firstInView: undefined,
  };
  readonly #options: WalkOptions;
  /** Where each visible text lies, in displayed order. */
  readonly #boxes: DOMRect[] = [];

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
      if (out.capturing && !look.isPrivate && !out.capturing.spoken.includes(data.trim())) out.capturing.spoken += data;
      this.survey.hiddenTexts.push(node);
      return;
    }
    this.#boxes.push(box);
    const selected = this.#selected(node);
    if (look.isPrivate) out.withhold(selected !== '');
    else out.text(preformatted ? data : data.replace(/\s+/g, ' '), preformatted, selected, node);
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

    const labelled = tag === 'label' ? fieldOf(element as HTMLLabelElement) : null;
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
    else if (out.inRow && !out.capturing && isCell(tag, declared)) out.add({ kind: 'mark', text: '|', element });

    const textsBefore = this.#boxes.length;
    this.#content(look, tag, controlRole(look, tag, declared, out.capturing !== undefined), scope);
    if (area === 'heading') out.dropEmptyHeading(scope.start);
    if (labelled && labelled === (element as HTMLLabelElement).control) this.#standIn(labelled, look, scope);

    if (look.reach !== look.outerReach && drawsOnlyPart(element, this.#boxes.slice(textsBefore))) {
      this.survey.partial.push(element);
      out.add({ kind: 'mark', text: '(partial: scroll for the rest)' });
    }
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
    const shown = role !== undefined && isShown(look);
    const onHover = !shown && (role === 'button' || role === 'link') && showsOnHover(look);
    const control = role && (shown || onHover) ? this.#control(element, role, look.isPrivate, scope) : undefined;
    if (control) control.onHover = onHover;
    if (OPAQUE.has(tag)) return this.#replaced(look, tag, control);
    if (control?.role === 'textbox' && (isEditor(element) || isCodeEditor(element))) return;
    const outer = out.capturing;
    if (control && !(role === 'clickable' && isContainer(element))) out.capturing = control;
    if (outer && !control && !look.isPrivate)
      outer.spoken ||= element.getAttribute('aria-label') ?? element.getAttribute('title') ?? '';
    if (!element.firstChild && !look.isPrivate && (tag === 'span' || tag === 'div' || tag === 'td'))
      out.generated(generatedText(look));
    this.children(look, scope);
    out.capturing = outer;
  }

  #replaced(look: Look, tag: string, control: Control | undefined): void {
    const out = this.#out;
    const alt = tag === 'img' && !look.isPrivate ? look.element.getAttribute('alt')?.trim() : undefined;
    const { element } = look;
    if (!(alt || tag === 'canvas' || isFrame(element)) || !isShown(look)) return;
    const owner = control ?? out.capturing;
    if (isFrame(element)) {
      if (!look.isPrivate) this.survey.frames.push(element);
      out.add({ kind: 'mark', text: '(frame withheld)', element: look.isPrivate ? undefined : element });
    } else if (tag === 'canvas') out.add({ kind: 'mark', text: '(partial: a canvas, seen only in a screenshot)' });
    else if (owner) owner.spoken += ` ${alt} `;
    else out.text(` (image: ${alt?.replace(/\s+/g, ' ').slice(0, ALT_CHARS)}) `, false, '');
  }

  /** A checkbox that is hidden outright is worked through its label. */
  #standIn(field: HTMLElement, label: Look, scope: Scope): void {
    if (!field.matches('input:is([type=checkbox],[type=radio],[type=file])') || !isShown(label)) return;
    const look = field.checkVisibility() ? lookAt(field, label) : undefined;
    if (look && isShown(look)) return;
    this.#control(field, (field as HTMLInputElement).type, label.isPrivate, scope).surface = label.element;
  }

  #control(element: Element, role: string, isPrivate: boolean, scope: Scope): Control {
    const control = newControl(element, role, isPrivate, scope, this.#out.parts.length);
    this.#out.add(control);
    this.survey.controls.push(control);
    return control;
  }
}

/** One pass over what is drawn, through shadow roots and slots. Nothing in the result is redacted or named yet. */
export function walk(options: WalkOptions): Survey {
  refreshListeners();
  const pass = new Walk(options);
  const look = rootLook();
  const scope: Scope = { element: look.element, parent: undefined, role: undefined, start: 0, end: 0 };
  pass.children(look, scope);
  scope.end = pass.survey.parts.length;
  return pass.survey;
}
