/** Longer tokens are known by their shape, and are gone before any cut. */
const TAIL = /[\w+/=.~%:-]{0,500}$/;
const ABBREVIATED = /[^\s"',;]*…[^\s"',;]*/;
const PREVIEW_CHARS = 100;

/** Cuts text that is still to be searched for known values. Half of one would not be found, so no word is left half. */
export function shorten(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max).replace(TAIL, '').toWellFormed()}…`;
}

/** The same for a text that Chrome has cut in the middle. */
export function withoutHalves(preview: string): string {
  return preview.length < PREVIEW_CHARS ? preview : preview.replace(new RegExp(ABBREVIATED, 'g'), '…');
}
