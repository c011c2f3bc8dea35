import { parseNumbers, type Box } from '@sitebridge/page';
import { isRefusal, LIMITS, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { emulationIn, mediaFor } from '../devtools/emulation';
import { documentWith, probeFrames, requirePage } from '../tab/current-page';
import { command, debuggerRefusal, hasLentSize, isAttached } from '../tab/debugger';
import { barInPlace, engage } from '../tab/input';
import { unlessBlocked, unlessGone, type Page } from '../tab/page';
import { looking, type Outcome, type Prepared, type Stage } from './prepared';

/** Models refuse larger pictures. */
const LONGEST_SIDE = 7_900;
const TRIES = 3;
const NEVER_DRAWN = refuse(
  'access_denied',
  'Chrome unloaded this tab, and draws nothing in it until the person looks at it. Open the page anew with tabs, or use read_page.',
);

type Shot = StepOf<'screenshot'>;

/** In the page's coordinates. */
async function areaOf({ target, full_page }: Shot, page: Page, viewport: Box, whole: Box): Promise<Box | Refusal> {
  if (target === undefined) return full_page ? whole : viewport;
  const [x = 0, y = 0, width, height] = parseNumbers(target) ?? [];
  const frame = width === undefined ? await documentWith(page, target) : page;
  const box =
    width === undefined || height === undefined
      ? await frame.call('boxOf', target)
      : { left: x, top: y, right: x + width, bottom: y + height };
  if (isRefusal(box)) return box;
  const corner = await frame.toTab({ x: box.left, y: box.top }, false);
  if (isRefusal(corner)) return corner;
  const [left, top] = [corner.x + viewport.left, corner.y + viewport.top];
  const area = {
    left,
    top,
    right: Math.min(whole.right, left + box.right - box.left),
    bottom: Math.min(whole.bottom, top + box.bottom - box.top),
  };
  return area.right - left >= 1 && area.bottom - top >= 1
    ? area
    : refuse('invalid_input', 'That region is empty, or outside the page.');
}

async function picture(step: Shot, page: Page, area: Box, viewport: Box, pixelRatio: number): Promise<Outcome> {
  const { tabId } = page;
  const format = step.format ?? 'jpeg';
  const [width, height] = [area.right - area.left, area.bottom - area.top].map((side) =>
    Math.min(side, 4 * LONGEST_SIDE),
  ) as [number, number];
  const captureBeyondViewport =
    area.left < viewport.left ||
    area.top < viewport.top ||
    area.right > viewport.right ||
    area.bottom > viewport.bottom;
  // One pixel a CSS pixel, so that coordinates read off the picture can be clicked; smaller only if it must be.
  for (let scale = Math.min(1, LONGEST_SIDE / Math.max(width, height)); ;) {
    const plain = area === viewport && scale === 1 && pixelRatio === 1;
    const clip = plain ? undefined : { x: area.left, y: area.top, width, height, scale: scale / pixelRatio };
    const options = {
      format: format as 'jpeg' | 'png',
      clip,
      captureBeyondViewport,
      optimizeForSpeed: format === 'jpeg',
      quality: format === 'jpeg' ? 70 : undefined,
    };
    const { data } = await unlessBlocked(tabId, command(tabId, 'Page.captureScreenshot', options));
    const excess = (data.length * 0.75) / LIMITS.imageBytes;
    if (excess <= 1) {
      const notes = [
        `${Math.round(width)}x${Math.round(height)}${scale < 1 ? `, shown at ${Math.round(scale * 100)}%` : ''}`,
      ];
      if (height < area.bottom - area.top) notes.push('The page goes on below that.');
      return { notes, file: { name: `page.${format}`, type: `image/${format}`, base64: data } };
    }
    scale /= Math.sqrt(excess) * 1.15;
  }
}

async function pdf({ tabId }: Page): Promise<Outcome> {
  // Print styles could show what the masks took to be hidden.
  await command(tabId, 'Emulation.setEmulatedMedia', mediaFor(emulationIn(tabId), 'screen'));
  try {
    const options = { printBackground: true, generateTaggedPDF: false };
    const { data } = await unlessBlocked(tabId, command(tabId, 'Page.printToPDF', options));
    if (data.length * 0.75 > LIMITS.fileBytes)
      return {
        refusal: refuse('too_large', `The PDF is over ${LIMITS.fileBytes / 2 ** 20} MiB. Take a picture of a part.`),
      };
    return { file: { name: 'page.pdf', type: 'application/pdf', base64: data } };
  } finally {
    await command(tabId, 'Emulation.setEmulatedMedia', mediaFor(emulationIn(tabId)));
  }
}

/** A page may draw a secret anew while the picture is taken, so it counts only if nothing needs masking afterwards. */
async function masked(page: Page, isPdf: boolean, take: () => Promise<Outcome>): Promise<Outcome> {
  const documents = page.frames.length ? (await probeFrames(page)).map((probe) => probe.page) : [page];
  const mask = async (): Promise<number> => {
    const counts = await Promise.all(
      documents.map((frame) =>
        frame.call('mask', {
          pdf: isPdf,
          readableFrames: documents.filter(({ parent }) => parent === frame).map(({ index }) => index),
        }),
      ),
    );
    return counts.reduce((sum, count) => sum + count, 0);
  };
  try {
    await mask();
    for (let tries = 0; tries < TRIES; tries++) {
      const outcome = await take();
      if ((await mask()) === 0) return outcome;
    }
    return {
      refusal: refuse('sensitive_field', 'The page keeps drawing a secret anew, so no picture is safe. Use read_page.'),
    };
  } finally {
    await Promise.all(documents.map((frame) => unlessGone(frame.call('unmask'))));
  }
}

export function prepareScreenshot(step: Shot, stage: Stage): Prepared {
  const page = requirePage(stage.page);
  return looking('Take a picture', async () => {
    await engage(page);
    await barInPlace(page);
    if (!isAttached(page.tabId)) return { refusal: debuggerRefusal(page.tabId) };
    if (hasLentSize(page.tabId)) return { refusal: NEVER_DRAWN };
    if (step.format === 'pdf')
      return step.target
        ? { refusal: refuse('invalid_input', 'A PDF is of the whole page. Leave the target out.') }
        : masked(page, true, () => pdf(page));
    const { viewport, page: whole, pixelRatio } = await page.call('geometry');
    const area = await areaOf(step, page, viewport, whole);
    return isRefusal(area)
      ? { refusal: area }
      : masked(page, false, () => picture(step, page, area, viewport, pixelRatio));
  });
}
