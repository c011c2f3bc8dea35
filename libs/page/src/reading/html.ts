import type { FrameLines } from '../frames';
import { shownChecked } from '../survey/fields';
import type { Control, Part } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import { framed, safeValue } from './outline';

function escape(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function controlHtml(control: Control, secrets: Secrets): string {
  const { element, role, name, ref, isPrivate } = control;
  const tag = element.matches('a,button,input,select,textarea') ? element.localName : 'span';
  const isAddress = element instanceof HTMLAnchorElement && /^(?:https?|mailto|tel):/.test(element.href) && !isPrivate;
  const isField = tag === 'input' || tag === 'select' || tag === 'textarea';
  const attributes = Object.entries({
    ref: `e${ref}`,
    role: tag === 'span' ? role : undefined,
    type: element instanceof HTMLInputElement ? element.type : undefined,
    href: isAddress ? secrets.url(element.href) : undefined,
    'aria-label': isField ? name : undefined,
    value: safeValue(control, secrets),
    checked: shownChecked(control) ? 'checked' : undefined,
  }).flatMap(([key, value]) => (value ? ` ${key}="${escape(value)}"` : []));
  return `<${tag}${attributes.join('')}>${tag === 'input' ? '' : `${isField ? '' : escape(name)}</${tag}>`}`;
}

/** HTML built anew from a survey, so it holds no script, style, hidden text or attribute that was not chosen here. */
export function htmlLines(parts: readonly Part[], secrets: Secrets, frames: FrameLines, keepBreaks = false): string[] {
  const pieces = parts.map((part, index) => {
    // Boxes without a kept tag, such as divs, would otherwise run together.
    const between = keepBreaks && parts[index - 1]?.kind !== 'tag' && parts[index + 1]?.kind !== 'tag';
    if (part.kind === 'break') return between ? '<br>\n' : '\n';
    if (part.kind === 'control') return ` ${controlHtml(part, secrets)} `;
    const frame = part.kind === 'mark' && framed(part, frames);
    if (frame) return `\n<iframe>\n${frame.slice(1, -1).join('\n')}\n</iframe>\n`;
    if (part.kind === 'mark') return part.text.startsWith('(') ? `<!-- ${part.text} -->` : '';
    return part.kind === 'run' ? escape(part.text) : part.text;
  });
  return pieces
    .join('')
    .split('\n')
    .filter((line) => line.trim());
}
