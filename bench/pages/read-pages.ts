import { HELD_OUT_PAGES } from './held-out';
import type { BenchPage } from './serve';
import { TUNING_PAGES } from './tuning';

export const READ_PAGES = [...TUNING_PAGES, ...HELD_OUT_PAGES];

/** A test's title, by which `--grep-invert held-out` leaves those pages out. */
export function titleFor(verb: string, page: BenchPage) {
  return `${HELD_OUT_PAGES.includes(page) ? 'held-out: ' : ''}${verb} ${page.name}`;
}
