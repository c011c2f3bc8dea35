import { refuse, type Refusal } from '@sitebridge/protocol';
import { frameIndex } from '../frames';
import type { Survey } from '../survey/parts';
import { standIn } from '../targets';
import { covered } from './cover';
import type { Point, Pointer } from './pointer';

/** Where a point of a frame's viewport lies in this document's. With a `pointer`, it is brought into view and must be uncovered. */
export function frameSpot(survey: Survey, index: number, { x, y }: Point, pointer?: Pointer): Point | Refusal {
  const frame = survey.frames.find(({ contentWindow }) => frameIndex(window, contentWindow) === index);
  if (!frame) return refuse('stale_target', 'The frame is no longer shown. Read the page again.');
  const spot = (): Point => {
    const box = frame.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(frame);
    const scale = box.width / frame.offsetWidth;
    return {
      x: box.left + (frame.clientLeft + parseFloat(paddingLeft) + x) * scale,
      y: box.top + (frame.clientTop + parseFloat(paddingTop) + y) * scale,
    };
  };
  if (!pointer || pointer.hit(spot()) === frame) return spot();
  frame.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  if (!pointer.hit(spot())) scrollBy({ top: spot().y - innerHeight / 2, behavior: 'instant' });
  const hit = pointer.hit(spot());
  return hit === frame
    ? spot()
    : covered(standIn(survey, frame, 'The frame', ''), hit ?? document.documentElement, survey);
}
