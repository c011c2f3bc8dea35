import { WITHHELD } from '@sitebridge/policy';
import { frameIndex } from '../frames';
import { valueOf } from '../survey/fields';
import { queryAll, type Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';

/** Turns every pixel of an element the same grey. It is part of the page's own drawing, so it cannot slip as the page moves. */
const GREY = {
  filter: 'contrast(0)',
  'box-shadow': 'inset 0 0 0 9999px gray',
  // Whatever spills out of the grey box would still show its shape.
  'clip-path': 'inset(0)',
  '-webkit-text-fill-color': 'transparent',
  'text-shadow': 'none',
  'caret-color': 'transparent',
};
/** An inline element's box need not cover its children, and with `display: contents` it has none. */
const CLEAR = { opacity: '0' };
/** A PDF keeps text that is painted over, so there it is not drawn at all. */
const ABSENT = { visibility: 'hidden', opacity: '0', 'content-visibility': 'hidden' };

export interface MaskOptions {
  readonly pdf: boolean;
  /** The frames that mask themselves. Every other one is masked whole. */
  readonly readableFrames: readonly number[];
}

/** Takes secrets out of what the page draws, for as long as a picture takes. */
export class Masks {
  readonly #undo: (() => void)[] = [];
  readonly #masked = new Set<Node>();

  /** Gives the number of things that it had to mask. After the picture, that must be none. */
  apply(survey: Survey, secrets: Secrets, { pdf, readableFrames }: MaskOptions): number {
    const before = this.#undo.length;
    const all = (selector: string): Element[] => queryAll(survey, selector);
    const isReadable = (frame: Element): boolean =>
      survey.frames.some(
        (shown) => shown === frame && readableFrames.includes(frameIndex(window, shown.contentWindow)),
      );
    const differs = (text: string | undefined): boolean => text !== undefined && secrets.text(text) !== text;
    const hidden = [
      ...all('[data-private],input[type=password]'),
      ...all('iframe,frame,object,embed,fencedframe').filter((frame) => !isReadable(frame)),
      ...all('input,textarea,select').filter((field) => differs(valueOf(field)) || secrets.holdsSecret(field, '')),
      ...survey.controls
        .filter(({ secret, element }) => secret || differs(valueOf(element)))
        .map(({ element }) => element),
    ];
    for (const element of hidden) this.#restyle(element as HTMLElement, pdf ? ABSENT : GREY);
    for (const inner of all('[data-private] *')) this.#restyle(inner as HTMLElement, pdf ? ABSENT : CLEAR);
    for (const marked of all('[data-private]')) for (const text of textsIn(marked)) this.#rewrite(text, '');

    for (const part of survey.parts) {
      if (!('nodes' in part) || !part.redacted) continue;
      part.nodes.forEach((node, index) => this.#rewrite(node, index ? '' : part.kind === 'run' ? part.text : WITHHELD));
    }
    // The survey may be wrong about what is unseen, and a PDF keeps unseen text anyway.
    for (const text of survey.hiddenTexts) if (pdf || differs(text.data)) this.#rewrite(text, '');
    // Paper has another width, at which the page's styles may show what the survey never saw.
    const undrawn = pdf ? all('body *').filter((element) => getComputedStyle(element).display === 'none') : [];
    for (const element of undrawn) this.#restyle(element as HTMLElement, { display: 'none' });
    if (pdf) this.#stripAddresses(all('a[href]') as HTMLAnchorElement[], secrets);
    return this.#undo.length - before;
  }

  lift(): void {
    for (const undo of this.#undo.splice(0).reverse()) undo();
    this.#masked.clear();
  }

  /** A PDF also holds its links' addresses and the page's title. */
  #stripAddresses(links: readonly HTMLAnchorElement[], secrets: Secrets): void {
    for (const link of links.filter(({ href }) => secrets.url(href) !== href)) {
      const href = link.getAttribute('href') ?? '';
      link.removeAttribute('href');
      this.#undo.push(() => link.setAttribute('href', href));
    }
    const { title } = document;
    // With no title, Chrome puts the address there.
    const safe = secrets.text(title) || location.hostname;
    if (safe === title || window !== top) return;
    document.title = safe;
    this.#undo.push(() => (document.title = title));
  }

  #restyle(element: HTMLElement, style: Readonly<Record<string, string>>): void {
    const { style: own } = element;
    if (this.#masked.has(element) && Object.keys(style).every((name) => own.getPropertyPriority(name))) return;
    this.#masked.add(element);
    const [attribute, before] = [element.getAttribute('style'), own.cssText];
    for (const [name, value] of Object.entries({ transition: 'none', ...style }))
      own.setProperty(name, value, 'important');
    this.#undo.push(() => {
      // Chrome writes the attribute lazily, and one that is removed before it is written comes back empty.
      element.setAttribute('style', attribute ?? '');
      if (attribute === null) element.removeAttribute('style');
      // A page's content security policy can make the attribute count for nothing.
      if (own.cssText !== before) own.cssText = before;
    });
  }

  #rewrite(node: Text, text: string): void {
    const { data, parentElement } = node;
    // An editor would take this for typing. It is masked whole instead.
    if (
      data === text ||
      !data.trim() ||
      parentElement?.isContentEditable ||
      parentElement?.matches('textarea,style,script')
    )
      return;
    node.data = text;
    this.#undo.push(() => node.data === text && (node.data = data));
  }
}

function textsIn(element: Element): Text[] {
  return [...element.childNodes].flatMap((node) =>
    node instanceof Text ? node : node instanceof Element ? textsIn(node) : [],
  );
}
