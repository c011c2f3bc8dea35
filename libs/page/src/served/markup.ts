// A page as its server sent it has no layout and runs no script, so only its markup says what is hidden.
import { WITHHELD, words } from '@sitebridge/policy';
import { CHROME } from '../extracting/list';
import { isField, valueOf } from '../survey/fields';
import { looksSecret, namesSecret } from '../survey/secrets';

export interface ServedPage {
  readonly root: HTMLElement;
  readonly url: URL;
  /** Where an attribute leads. An element's own `href` or `action` would be resolved against the live document. */
  resolve(address: string | null): URL | null;
}

export const MENUS = '.menu,.dropdown-menu,[role=menu],[role=listbox],datalist';
export const DIALOGS = 'dialog,.modal,[role=dialog],[role=alertdialog]';
export const PAGERS = '[class*=pagin],[class*=pager],[aria-label*=pagin i],.tablenav-pages';
/** An article's or a row's own header is content. */
export const SURROUNDINGS = `:is(${CHROME},#header,#footer,.breadcrumb,.breadcrumbs,.navbar):not(:is(article,li,main,[role=main]) :is(header,footer))`;

const UNSHOWN = 'script,style,template,head,svg,[hidden],[aria-hidden=true],input[type=hidden]';
const HIDING_CLASS =
  /(?:^|\s)(?:(?:tw-|is-|u-)?(?:hidden|invisible)|hide|d-none|sr-only|visually-?hidden|screen-reader-text)(?:\s|$)/;
const SHOWN_WHEN_WIDE = /(?:^|\s)(?:d-(?:sm|md|lg|xl)-(?!none)|(?:sm|md|lg|xl):(?:block|flex|grid|inline|table))/;
const HIDING_STYLE =
  /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden|(?:opacity|font-size)\s*:\s*0(?![.\d]))/i;
const INLINE = /^(?:a|abbr|b|bdi|code|em|font|i|mark|s|small|span|strong|sub|sup|u)$/;

export function parsePage(html: string, address: string): ServedPage {
  const root = new DOMParser().parseFromString(html, 'text/html').documentElement;
  // With scripts off, the parser makes elements of what a browser would take for text.
  for (const fallback of root.querySelectorAll('noscript')) fallback.remove();
  const url = new URL(address);
  const base = URL.parse(root.querySelector('base[href]')?.getAttribute('href') ?? '', address) ?? url;
  return { root, url, resolve: (given) => (given === null ? null : URL.parse(given, base.href)) };
}

export function hides(element: Element): boolean {
  const classes = element.getAttribute('class') ?? '';
  return (
    element.matches(UNSHOWN) ||
    (HIDING_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes)) ||
    HIDING_STYLE.test(element.getAttribute('style') ?? '')
  );
}

export function isHidden(element: Element | null): boolean {
  return element !== null && (hides(element) || isHidden(element.parentElement));
}

export function shownIn<Found extends Element = Element>(within: Element, selector: string): Found[] {
  return [...within.querySelectorAll<Found>(selector)].filter((element) => !isHidden(element));
}

export function isPrivate(element: Element): boolean {
  return element.closest('[data-private]') !== null;
}

function fieldText(field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement): string {
  if (looksSecret(field, '')) return WITHHELD;
  return /^(?:checkbox|radio)$/.test(field.type) ? String(field.matches(':checked')) : (valueOf(field) ?? '');
}

function rawText(node: Node, without: string | undefined): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || hides(node) || (without && node.matches(without))) return '';
  const isSecret = node.hasAttribute('data-private') || (node.matches('div,span,code') && namesSecret(node.id));
  if (isSecret) return ` ${WITHHELD} `;
  if (isField(node)) return ` ${fieldText(node)} `;
  if (node.localName === 'img') return ` ${node.getAttribute('alt') ?? ''} `;
  const inner = [...node.childNodes].map((child) => rawText(child, without)).join('');
  return INLINE.test(node.localName) ? inner : ` ${inner} `;
}

/** What a person would read there, on one line. `without` selects parts to pass over. */
export function textIn(node: Node, without?: string): string {
  if (node.parentElement && isPrivate(node.parentElement)) return WITHHELD;
  return rawText(node, without).replace(/\s+/g, ' ').trim();
}

/** Its text or, for an icon, what the markup calls it. */
export function textOrName(element: Element, without?: string): string {
  const text = textIn(element, without);
  if (text) return text;
  const naming = ':is([aria-label],[title]):not(input,button,button *,[data-private] *)';
  const named = [element, ...element.querySelectorAll(naming)].find(
    (icon) => icon.matches(naming) && !isHidden(icon.localName === 'svg' ? icon.parentElement : icon),
  );
  return (named?.getAttribute('aria-label') ?? named?.getAttribute('title') ?? '').trim();
}

export function mainOf({ root }: ServedPage): Element {
  // Where one stands inside the other, the outer also holds a sidebar.
  const named = root.querySelector(':is(#content,#main):not(:has(#content,#main))');
  return shownIn(root, 'main,[role=main]')[0] ?? named ?? root;
}

export function columnName(label: string): string {
  return words(label).split(' ').slice(0, 4).join('_');
}
