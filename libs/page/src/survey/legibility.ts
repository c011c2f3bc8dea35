import { overlaps, type Look } from './look';
import { memo } from './memo';

const FAINT = 0.06;
/** Summed over red, green and blue: closer than this, text melts into its background. */
const SAME_COLOUR = 24;
const TRANSPARENT = 'rgba(0, 0, 0, 0)';

type Colour = Readonly<Record<'red' | 'green' | 'blue' | 'alpha', number>>;

/** Null for the wide-gamut notations, which are then taken to be legible. */
const colourOf = memo((written): Colour | null => {
  if (!written.startsWith('rgb')) return null;
  const [red = 0, green = 0, blue = 0, alpha = 1] = (written.match(/[\d.]+/g) ?? []).map(Number);
  return { red, green, blue, alpha };
});

function differs(fill: Colour, back: Colour | null): boolean {
  if (back?.alpha !== 1) return true;
  return (
    Math.abs(fill.red - back.red) + Math.abs(fill.green - back.green) + Math.abs(fill.blue - back.blue) > SAME_COLOUR
  );
}

function backgroundOf(look: Look): string {
  if (look.background === undefined) {
    const own = look.style.backgroundColor;
    if (own !== TRANSPARENT) look.background = own;
    else if (look.parent) look.background = backgroundOf(look.parent);
    else look.background = look.style.colorScheme.includes('dark') ? '' : 'rgb(255, 255, 255)';
  }
  return look.background;
}

function paints(style: CSSStyleDeclaration): boolean {
  return style.backgroundImage !== 'none' || style.backgroundColor !== TRANSPARENT;
}

/** Whether a picture, or a box that is no ancestor, may lie between the text and its background colour. */
function hasBackdrop(text: Look): boolean {
  const box = text.element.getBoundingClientRect();
  for (let look: Look | undefined = text, inner: Element | undefined; look; inner = look.element, look = look.parent) {
    const { element, style } = look;
    if (style.backgroundImage !== 'none') return true;
    if (style.backgroundColor !== TRANSPARENT && look === text) return false;
    if (['::before', '::after'].some((pseudo) => paints(getComputedStyle(element, pseudo)))) return true;
    // What flows along with the text, such as a button, stands beside it.
    const layers = [...element.children]
      .slice(0, 50)
      .filter((child) => (inner ? child !== inner : getComputedStyle(child).position !== 'static'));
    const isLayer = (child: Element): boolean =>
      overlaps(child.getBoundingClientRect(), box) &&
      ([child, ...child.querySelectorAll('*')].slice(0, 20).some((layer) => paints(getComputedStyle(layer))) ||
        child.matches('img,video,canvas,svg,picture,:has(img,video,canvas,svg)'));
    if (layers.some(isLayer)) return true;
    if (style.backgroundColor !== TRANSPARENT) return false;
  }
  return false;
}

function standsOut(look: Look): boolean {
  const { style } = look;
  const fill = colourOf(style.webkitTextFillColor);
  if (!fill) return true;
  const isFaint = fill.alpha < FAINT;
  if (!isFaint && differs(fill, colourOf(backgroundOf(look)))) return true;
  // Text in a drawing has a fill of its own, over shapes that are no one's background.
  if (look.element instanceof SVGElement) return true;
  if (style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px') return true;
  return isFaint ? [look, look.parent].some((at) => at?.style.backgroundClip === 'text') : hasBackdrop(look);
}

/** Whether the element itself is painted, wherever it lies. */
export function isPainted(look: Look): boolean {
  return (look.painted ??= look.opacity >= FAINT && look.style.visibility === 'visible');
}

/** Words that a style sheet puts into an empty element, such as a status badge's. */
export function generatedText(look: Look): string {
  const contents = ['::before', '::after'].map(
    (pseudo) => /^"(.*\p{L}{2}.*)"$/u.exec(getComputedStyle(look.element, pseudo).content)?.[1] ?? '',
  );
  const text = contents.join(' ').trim();
  return text && isPainted(look) && overlaps(look.element.getBoundingClientRect(), look.outerReach) ? text : '';
}

let range: Range | undefined;

export function rectOf(text: Text): DOMRect {
  range ??= new Range();
  range.selectNodeContents(text);
  return range.getBoundingClientRect();
}

/** False if a text node is transparent, tiny, off screen, clipped or camouflaged. */
export function isSeen(text: Text, look: Look): boolean {
  if (look.seenText === text) return true;
  look.legible ??= isPainted(look) && standsOut(look);
  if (!look.legible || !overlaps(rectOf(text), look.reach)) return false;
  look.seenText = text;
  return true;
}
