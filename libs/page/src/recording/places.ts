// Where a control stands: in which row, and in which named parts of the page.
import { scopeText } from '../survey/context';
import { declaredName } from '../survey/names';
import type { Control, Part, Scope, Survey } from '../survey/parts';
import { headingLevel } from '../survey/roles';

/** A box of more parts than this is a part of the page, whatever its markup says. */
const ROW_PARTS = 300;
const UNMARKED_ROW_CHARS = 400;
const TITLES = 'caption,legend,h1,h2,h3,h4,h5,h6';

export interface Row {
  /** Its cells, lines and links, in order. */
  readonly texts: readonly string[];
  /** The page itself calls it a row or an item. */
  readonly marked: boolean;
  /** In a marked row, the control comes before all the text: a link there is the row's subject. */
  readonly leads?: boolean;
}

/** A heading stands for everything up to the next heading of its level. */
export function extent({ areas, parts }: Survey, area: Scope): Scope {
  if (area.role !== 'heading') return area;
  const level = headingLevel(area.element);
  const next = areas.find(
    (other) => other.role === 'heading' && other.start > area.start && headingLevel(other.element) <= level,
  );
  return { ...area, end: next?.start ?? parts.length };
}

export function areaNames({ parts }: Survey, area: Scope): string[] {
  const title = area.element.querySelector(TITLES);
  const titleRun = title && parts.slice(area.start, area.start + 8).find((part) => part.kind === 'run' && part.text);
  const own =
    area.role === 'heading'
      ? scopeText(parts, area).replace(/ [¶#]$/, '')
      : titleRun?.kind === 'run'
        ? titleRun.text
        : '';
  return [own, area.element.closest('[data-private]') ? '' : declaredName(area.element)].filter(Boolean);
}

function isRow({ role }: Scope): boolean {
  return role === 'row' || role === 'listitem';
}

export function holds({ start, end }: Scope, { index }: Control): boolean {
  return index >= start && index < end;
}

/** A box's first heading may be one of many, so it names only what stands under it. A dialog's names the whole. */
export function sectionNames(survey: Survey, area: Scope): string[] {
  if (isRow(area)) return [];
  const names = areaNames(survey, area);
  const byHeading = area.role !== 'dialog' && area.element.querySelector(TITLES)?.matches(':not(caption,legend)');
  return byHeading ? names.filter((name) => name === declaredName(area.element)) : names;
}

/** What stands under a heading ends, at the latest, with the row, form or section that the heading is in. */
export function sectionOf(survey: Survey, area: Scope): Scope {
  const whole = extent(survey, area);
  let box = area.parent;
  while (box && box.role === undefined) box = box.parent;
  return { ...whole, end: Math.min(whole.end, box?.end ?? Infinity) };
}

/** The names of the nearest heading and the boxes that a control is in, the innermost first. */
export function sectionsOf(survey: Survey, control: Control): string[] {
  const heading = survey.areas.findLast(({ role, end }) => role === 'heading' && end <= control.index);
  return survey.areas
    .filter((area) => (area === heading || area.role !== 'heading') && holds(sectionOf(survey, area), control))
    .toReversed()
    .flatMap((area) => sectionNames(survey, area));
}

function wordsOf(part: Part | undefined): string {
  return (part?.kind === 'run' ? part.text : part?.kind === 'control' && part.role === 'link' ? part.name : '').trim();
}

/** For a row with no box of its own: the text before a control, back to the buttons of the row before. */
function textsBefore(parts: readonly Part[], control: Control, start: number): string[] {
  const texts: string[] = [];
  for (let index = control.index - 1; index >= Math.max(start, control.index - ROW_PARTS); index--) {
    const text = wordsOf(parts[index]);
    if (text) texts.unshift(text);
    else if (texts.length && parts[index]?.kind === 'control') break;
  }
  return texts.join(' ').length > UNMARKED_ROW_CHARS ? [] : texts;
}

/**
 * The row of `twins[position]`. Unlike a card's, it is also found for links to different addresses, and comes in pieces.
 * With no twin to bound it, an unmarked box could hold other rows, so only the text just before the control counts.
 */
export function rowOf({ parts }: Survey, twins: readonly Control[], position: number): Row {
  const control = twins[position] as Control;
  const [before, after] = [twins[position - 1]?.index ?? -1, twins[position + 1]?.index ?? Infinity];
  let [box, smallest]: [string[], Scope | undefined] = [[], undefined];
  for (let scope: Scope | undefined = control.scope; scope?.parent; scope = scope.parent) {
    if (scope.start <= before || scope.end > after || scope.end - scope.start > ROW_PARTS) break;
    const texts = parts.slice(scope.start, scope.end).flatMap((part) => (part !== control && wordsOf(part)) || []);
    if (!texts.length) continue;
    if (isRow(scope)) return { texts, marked: true, leads: !parts.slice(scope.start, control.index).some(wordsOf) };
    smallest ??= scope;
    if (twins.length > 1 && texts.join(' ').length <= UNMARKED_ROW_CHARS) box = texts;
  }
  return { texts: box.length ? box : textsBefore(parts, control, smallest?.start ?? before + 1), marked: false };
}
