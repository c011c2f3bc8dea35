import { overlaps, type Look } from './look';

const FAINT = 0.06;
/** Summed over red, green and blue: closer than this, text melts into its background. */
const SAME_COLOUR = 24;
const TRANSPARENT = 'rgba(0, 0, 0, 0)';

const channelsOf = new Map<string, readonly number[]>();

/** Red, green, blue and alpha. Empty for the wide-gamut notations, which are then taken to be legible. */
function channels(colour: string): readonly number[] {
  let parsed = channelsOf.get(colour);
  if (!parsed) {
    parsed = colour.startsWith('rgb') ? [...(colour.match(/[\d.]+/g) ?? []).map(Number), 1].slice(0, 4) : [];
    channelsOf.set(colour, parsed);
  }
  return parsed;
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
    const layers = [...element.children].slice(0, 50).filter((child) => child !== inner);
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
  const [red = 0, green = 0, blue = 0, alpha] = channels(style.webkitTextFillColor);
  // Text in a drawing has a fill of its own, over shapes that are no one's background.
  if (alpha === undefined || look.element instanceof SVGElement) return true;
  const outlined = (): boolean => style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px';
  if (alpha < FAINT) return outlined() || [look, look.parent].some((at) => at?.style.backgroundClip === 'text');
  const [backRed = 0, backGreen = 0, backBlue = 0, backAlpha] = channels(backgroundOf(look));
  const distance = Math.abs(red - backRed) + Math.abs(green - backGreen) + Math.abs(blue - backBlue);
  return backAlpha !== 1 || distance > SAME_COLOUR || outlined() || hasBackdrop(look);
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

/** Where a person sees a text node. Undefined if it is transparent, tiny, off screen, clipped or camouflaged. */
export function textBox(text: Text, look: Look): DOMRect | undefined {
  look.legible ??= isPainted(look) && standsOut(look);
  if (!look.legible) return undefined;
  const box = rectOf(text);
  return overlaps(box, look.reach) ? box : undefined;
}
