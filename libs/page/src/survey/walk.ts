import { isFrame } from '../frames';
import {
  boxKeepsShowing,
  boxStaysUnseen,
  endsOf,
  labelStays,
  presenceStays,
  staysUndrawn,
  textStaysUnseen,
} from './assumptions';
import { blockIn, BlockWriter, findingsOf } from './blocks';
import { generatedText, isPainted, isSeen } from './legibility';
import { lookAt, rootLook, type Look } from './look';
import { isCodeEditor } from './page-knowledge';
import { newControl, type Block, type Control, type Survey } from './parts';
import { drawsOnlyPart, isShown, presenceOf } from './presence';
import type { Revision } from './revision';
import { areaRole, controlRole, fieldOf, headingLevel, isCell, isContainer, isEditor } from './roles';
import { PartWriter } from './writer';

export interface WalkOptions {
  /** Only an extension can open closed shadow roots. */
  readonly shadowRootOf: (element: Element) => ShadowRoot | null;
  /** Keep the tags that give the page its structure. */
  readonly markup?: boolean;
}

const SKIPPED = new Set(['script', 'style', 'noscript', 'template', 'head', 'defs', 'desc', 'title']);
/** Their children are not what is drawn. */
const OPAQUE = new Set('input select textarea img iframe frame canvas video audio object embed'.split(' '));
const KEPT_TAGS =
  /^(?:h[1-6]|p|[uod]l|li|d[td]|table|t[rdh]|caption|form|fieldset|legend|nav|main|section|article|aside|header|footer|dialog|details|pre|blockquote)$/;
/** White space other than single spaces. */
const SPACED = /[^\S ]| {2}/;
const ALT_CHARS = 200;

class Walk {
  readonly #out = new PartWriter();
  readonly #blocks = new BlockWriter(this.#out.parts);
  readonly #options: WalkOptions;
  /** Undefined inside an element that has changed. */
  #revision: Revision | undefined;

  constructor(options: WalkOptions, revision: Revision | undefined) {
    this.#options = options;
    this.#revision = revision;
  }

  run(): Survey {
    const look = rootLook();
    const root = this.#blocks.open(look.element);
    if (this.#revision?.changed.has(look.element)) this.#revision = undefined;
    this.#children(look, 'html', root);
    this.#out.endRun();
    return this.#blocks.finish(root);
  }

  #children(look: Look, tag: string, block: Block): void {
    const { element } = look;
    const assigned = tag === 'slot' ? (element as HTMLSlotElement).assignedNodes() : undefined;
    if (assigned?.length) return assigned.forEach((node) => this.#node(node, look, block, false));
    if (tag === 'details' && !element.hasAttribute('open')) {
      const summary = element.querySelector(':scope > summary');
      return summary ? this.#node(summary, look, block, false) : undefined;
    }
    const shadowRoot = this.#options.shadowRootOf(element);
    if (shadowRoot) findingsOf(block).shadowRoots.push(shadowRoot);
    const sideBySide = look.display.endsWith('flex') && look.style.flexDirection.startsWith('row');
    for (let node = (shadowRoot ?? element).firstChild; node; node = node.nextSibling)
      this.#node(node, look, block, sideBySide);
  }

  #node(node: Node, parent: Look, block: Block, sideBySide: boolean): void {
    const type = node.nodeType;
    if (type === 3) return this.#text(node as Text, parent, block);
    if (type !== 1) return;
    const revision = this.#revision;
    if (revision?.changed.has(node)) this.#revision = undefined;
    else if (revision && this.#takeOver(node, revision, block)) return;
    this.#element(node as Element, parent, block, sideBySide);
    this.#revision = revision;
  }

  #takeOver(node: Node, { earlier, touched }: Revision, outer: Block): boolean {
    const out = this.#out;
    const block = out.capturing || out.inRow || touched.has(node) ? undefined : blockIn(earlier, node);
    if (!block?.standsAlone) return false;
    out.lineBreak();
    this.#blocks.takeOver(block, earlier, outer);
    out.lineBreak();
    return true;
  }

  #text(node: Text, look: Look, block: Block): void {
    const { data } = node;
    const out = this.#out;
    const isSpaced = SPACED.test(data);
    const preformatted =
      isSpaced && /[\n\t]| {2}/.test(data) && (look.keepsSpace ??= look.style.whiteSpaceCollapse !== 'collapse');
    if (!/\S/.test(data)) return preformatted && look.legible !== false ? out.text(data, true) : out.space();
    if (!isSeen(node, look)) {
      if (out.capturing && !look.isPrivate && !out.capturing.spoken.includes(data.trim())) out.capturing.spoken += data;
      findingsOf(block).hiddenTexts.push(node);
      findingsOf(block).absences.push(textStaysUnseen(node, look));
      return;
    }
    this.#saw(look, block);
    if (look.isPrivate) out.withhold();
    else out.text(preformatted || !isSpaced ? data : data.replace(/\s+/g, ' '), preformatted, node, look);
  }

  #saw(look: Look, block: Block): void {
    if (look.display === 'contents' && look.parent) return this.#saw(look.parent, block);
    if (!look.seen) block.seen.push(look.element);
    look.seen = true;
  }

  #element(element: Element, parent: Look, outer: Block, sideBySide: boolean): void {
    const out = this.#out;
    const tag = element.localName;
    if (tag === 'br') return out.lineBreak();
    if (tag === 'title' && out.capturing && !parent.isPrivate) out.capturing.spoken += element.textContent;
    if (SKIPPED.has(tag)) return;
    const look = lookAt(element, parent);
    if (!look) return void findingsOf(outer).absences.push(staysUndrawn(element, getComputedStyle(element)));

    const declared = element.getAttribute('role');
    const area = out.capturing ? undefined : areaRole(tag, declared);
    const inline = look.display === 'inline' || look.display === 'contents';
    const ownLine = area !== undefined ? !inline : !inline && !sideBySide && !look.display.startsWith('inline');
    if (ownLine) out.lineBreak();
    else if (!inline) out.space();

    const field = tag === 'label' ? fieldOf(element as HTMLLabelElement) : null;
    if (tag === 'label') findingsOf(outer).absences.push(labelStays(element as HTMLLabelElement, field));
    const scoped = ownLine || area !== undefined || field !== null || (sideBySide && !inline);
    if (field || area) out.endRun();
    const wasInRow = out.inRow;
    const start = out.parts.length;
    const standsAlone = ownLine && !out.capturing && !wasInRow;
    const block = scoped ? this.#blocks.open(element, outer, area, standsAlone, field) : outer;

    const kept = this.#options.markup && !out.capturing && KEPT_TAGS.test(tag);
    if (kept) out.add({ kind: 'tag', text: `<${tag}>` });
    // A row that holds a table is page layout, not data.
    if (area === 'row') out.inRow ||= element.querySelector('table,[role=row]') === null;
    else if (area === 'heading' && !out.inRow) out.add({ kind: 'mark', text: '#'.repeat(headingLevel(element)) });
    else if (area === 'dialog' && isPainted(look)) out.add({ kind: 'mark', text: '(dialog)' });
    else if (out.inRow && !out.capturing && isCell(tag, declared)) out.add({ kind: 'mark', text: '|', element });

    this.#content(look, tag, controlRole(look, tag, declared, out.capturing !== undefined), block);
    if (area === 'heading') out.dropEmptyHeading(start);
    if (field && field === (element as HTMLLabelElement).control) this.#standIn(field, look, block);
    if (look.isBox) this.#box(look, start, block);

    out.inRow = wasInRow;
    if (kept) out.add({ kind: 'tag', text: `</${tag}>` });
    if (field || area) out.endRun();
    if (scoped) this.#blocks.close(block);
    if (ownLine) out.lineBreak();
    else if (!inline) out.space();
  }

  #box(look: Look, start: number, block: Block): void {
    const { parts } = this.#out;
    const ends = endsOf(parts, start);
    if (!ends.length) return;
    findingsOf(block).presences.push(boxKeepsShowing(look.element, ends));
    if (look.reach === look.outerReach || !drawsOnlyPart(look.element, parts, start)) return;
    findingsOf(block).partial.push(look.element);
    this.#out.add({ kind: 'mark', text: '(partial: scroll for the rest)' });
  }

  #content(look: Look, tag: string, role: string | undefined, block: Block): void {
    const out = this.#out;
    const { element } = look;
    const control = role === undefined ? undefined : this.#controlIfPresent(look, role, block);
    if (OPAQUE.has(tag)) return this.#replaced(look, tag, control, block);
    if (control?.role === 'textbox' && (isEditor(element) || isCodeEditor(element))) return;
    const outer = out.capturing;
    if (control && !(role === 'clickable' && isContainer(element))) out.capturing = control;
    if (outer && !control && !look.isPrivate)
      outer.spoken ||= element.getAttribute('aria-label') ?? element.getAttribute('title') ?? '';
    if ((tag === 'span' || tag === 'div' || tag === 'td') && !element.firstChild && !look.isPrivate)
      out.generated(generatedText(look));
    this.#children(look, tag, block);
    out.capturing = outer;
  }

  #controlIfPresent(look: Look, role: string, block: Block): Control | undefined {
    const presence = presenceOf(look, role);
    if (presence === 'shown' && isPainted(look)) this.#saw(look, block);
    else findingsOf(block).absences.push(presenceStays(look, role, presence));
    if (presence === 'absent') return undefined;
    const control = this.#control(look.element, role, look.isPrivate, block);
    control.onHover = presence === 'on hover';
    control.look = look;
    return control;
  }

  #replaced(look: Look, tag: string, control: Control | undefined, block: Block): void {
    const out = this.#out;
    const alt = tag === 'img' && !look.isPrivate ? look.element.getAttribute('alt')?.trim() : undefined;
    const { element } = look;
    if (!(alt || tag === 'canvas' || isFrame(element))) return;
    if (!isShown(look)) return void findingsOf(block).absences.push(boxStaysUnseen(look));
    this.#saw(look, block);
    const owner = control ?? out.capturing;
    if (isFrame(element)) {
      if (!look.isPrivate) findingsOf(block).frames.push(element);
      out.add({ kind: 'mark', text: '(frame withheld)', element: look.isPrivate ? undefined : element });
    } else if (tag === 'canvas') out.add({ kind: 'mark', text: '(partial: a canvas, seen only in a screenshot)' });
    else if (owner) owner.spoken += ` ${alt} `;
    else out.text(` (image: ${alt?.replace(/\s+/g, ' ').slice(0, ALT_CHARS)}) `, false);
  }

  /** A checkbox that is hidden outright is worked through its label. */
  #standIn(field: Element, label: Look, block: Block): void {
    if (!field.matches('input:is([type=checkbox],[type=radio],[type=file])')) return;
    const standsIn = (now: Look | undefined): boolean => {
      const look = now && field.checkVisibility() ? lookAt(field, now) : undefined;
      return now !== undefined && !(look && isShown(look)) && isShown(now);
    };
    const did = standsIn(label);
    findingsOf(block).absences.push({ element: label.element, holds: (relook) => standsIn(relook(label)) === did });
    if (did) this.#control(field, (field as HTMLInputElement).type, label.isPrivate, block).surface = label.element;
  }

  #control(element: Element, role: string, isPrivate: boolean, block: Block): Control {
    const control = newControl(element, role, isPrivate, block, this.#out.parts.length);
    this.#out.add(control);
    return control;
  }
}

/** One pass over what is drawn, through shadow roots and slots. Nothing in the result is redacted or named yet. */
export function walk(options: WalkOptions, revision?: Revision): Survey {
  return new Walk(options, revision).run();
}
