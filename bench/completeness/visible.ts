// What a person sees of a page, judged by Chromium alone. Nothing here comes from libs/page.
import type { Page } from '@playwright/test';

export interface VisibleControl {
  readonly role: string;
  /** From the accessibility tree. */
  readonly name: string;
  /** The text inside it. */
  readonly text: string;
}

export interface Visible {
  readonly texts: readonly string[];
  readonly controls: readonly VisibleControl[];
}

const CONTROL_ROLES =
  /^(?:link|doc-(?:noteref|backlink)|button|checkbox|radio|switch|textbox|searchbox|combobox|option|slider|spinbutton|tab|menuitem\w*|treeitem|DisclosureTriangle|ColorWell|Date|DateTime|InputTime)$/;

/** Runs in the page. `elements` are the controls of the accessibility tree, and `labels` their roles and names. */
function survey(labels: { role: string; name: string }[], ...elements: Element[]): Visible {
  const FIELDS =
    'textarea, input:not([type=password], [type=checkbox], [type=radio], [type=file], [type=range], [type=color])';
  const parentOf = (node: Node) => node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;

  /** Whether more than a sliver of the box is left, or can be scrolled to, inside every box that clips it. */
  function escapesClipping(box: DOMRect, start: Element) {
    let { left, top, right, bottom } = box;
    let position = 'static';
    for (let at: Element | undefined = start; at && at !== document.documentElement; at = parentOf(at)) {
      const style = getComputedStyle(at);
      if (/^rect\([01]px, [01]px/.test(style.clip) || /^inset\((?:50|100)%/.test(style.clipPath)) return false;
      const holds = position === 'absolute' ? style.position !== 'static' : position !== 'fixed';
      if (!holds && style.transform === 'none') continue;
      position = style.position;
      if (style.display === 'inline' || at === document.body) continue;
      const frame = at.getBoundingClientRect();
      if (/hidden|clip/.test(style.overflowX))
        [left, right] = [Math.max(left, frame.left), Math.min(right, frame.right)];
      if (/hidden|clip/.test(style.overflowY))
        [top, bottom] = [Math.max(top, frame.top), Math.min(bottom, frame.bottom)];
      if (right - left <= 1 || bottom - top <= 1) return false;
      if (/auto|scroll/.test(style.overflowX)) [left, right] = [frame.left, frame.right];
      if (/auto|scroll/.test(style.overflowY)) [top, bottom] = [frame.top, frame.bottom];
    }
    const { scrollWidth, scrollHeight } = document.documentElement;
    const [x, y, width, height] =
      position === 'fixed' ? [0, 0, innerWidth, innerHeight] : [-scrollX, -scrollY, scrollWidth, scrollHeight];
    return Math.min(right, x + width) - Math.max(left, x) > 1 && Math.min(bottom, y + height) - Math.max(top, y) > 1;
  }

  function isVisible(element: Element, boxes = element.getClientRects(), opacityProperty = true): boolean {
    if (getComputedStyle(element).display === 'contents') return isVisible(parentOf(element)!, boxes, opacityProperty);
    if (!element.checkVisibility({ opacityProperty, visibilityProperty: true })) return false;
    return [...boxes].some((box) => escapesClipping(box, element));
  }

  function isVisibleControl(element: Element) {
    // A native option is part of its dropdown, and is checked as text.
    if (element instanceof HTMLOptionElement) return false;
    // A styled one is transparent, and drawn by its label or its parent.
    if (element.matches('[type=checkbox], [type=radio], [type=file]') && isVisible(parentOf(element)!))
      return isVisible(element, undefined, false);
    return isVisible(element) || [...element.children].some((child) => isVisible(child));
  }

  const texts: string[] = [];
  const controls = new Map(elements.map((element, index) => [element, labels[index]!]));
  const range = new Range();
  function walk(node: Node) {
    if (node instanceof Text && node.data.trim()) {
      range.selectNodeContents(node);
      if (isVisible(parentOf(node)!, range.getClientRects())) texts.push(node.data);
    }
    if (node instanceof Element) {
      // The accessibility tree leaves out what is marked as hidden from it, which a person still sees.
      if (node.matches('a[href], button, input, select, textarea, summary') && !controls.has(node))
        controls.set(node, { role: node.localName, name: '' });
      if (node.matches(FIELDS) && isVisible(node))
        texts.push((node as HTMLInputElement).value || (node as HTMLInputElement).placeholder);
      if (node instanceof HTMLSelectElement && isVisible(node))
        texts.push(...[...(node.multiple ? node.options : node.selectedOptions)].map(({ label }) => label));
      if (node.matches('select, textarea')) return;
      if (node.shadowRoot) walk(node.shadowRoot);
    }
    node.childNodes.forEach(walk);
  }
  walk(document.body);

  const shown = [...controls].filter(([element]) => isVisibleControl(element));
  return {
    texts: texts.filter((text) => text.trim()),
    controls: shown.map(([element, label]) => ({ ...label, text: (element as HTMLElement).innerText ?? '' })),
  };
}

export async function visibleIn(tab: Page): Promise<Visible> {
  const cdp = await tab.context().newCDPSession(tab);
  const { nodes } = await cdp.send('Accessibility.getFullAXTree');
  const controls = nodes.filter(({ ignored, role }) => !ignored && CONTROL_ROLES.test(role?.value));
  const handles = await Promise.all(
    controls.map(({ backendDOMNodeId }) => cdp.send('DOM.resolveNode', { backendNodeId: backendDOMNodeId })),
  );
  const labels = controls.map(({ role, name }) => ({ role: role!.value, name: name?.value ?? '' }));
  const { result, exceptionDetails } = await cdp.send('Runtime.callFunctionOn', {
    objectId: (await cdp.send('Runtime.evaluate', { expression: 'document' })).result.objectId,
    functionDeclaration: survey.toString(),
    arguments: [{ value: labels }, ...handles.map(({ object: { objectId } }) => ({ objectId }))],
    returnByValue: true,
  });
  await cdp.detach();
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
  return result.value;
}
