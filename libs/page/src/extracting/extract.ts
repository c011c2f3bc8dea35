import type { LinkFacts } from '@sitebridge/policy';
import { isRefusal, refuse, type ExtractOptions, type Refusal } from '@sitebridge/protocol';
import { linkFacts } from '../acting/inspect';
import { describe } from '../reading/outline';
import { wallOf } from '../reading/summary';
import { isDisabled } from '../survey/fields';
import type { Control, Scope, Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import { findPart } from '../targets';
import { extractLinks, extractList } from './list';
import type { Rows } from './rows';
import { extractTable } from './table';

export const NEXT =
  /^(?:(?:go to )?(?:the )?next(?: page| \d+)?|older(?: \w+)?|more|(?:load|show) more(?: \w+)?|weiter|suivant|siguiente)?\s*[›»>→]?$/i;
const PREVIOUS = /^[‹«<←]?\s*(?:(?:go to )?(?:the )?prev(?:ious)?(?: page| \d+)?|newer(?: \w+)?)?$/i;
const KEEPS_ROWS = /^(?:load|show) more/i;
export const SENDS = '[data-method],[data-turbo-method],[hx-post],[hx-put],[hx-patch],[hx-delete]';

/** One page's worth of rows, with what the page shows of there being more. */
export interface Harvest extends Omit<Rows, 'element'> {
  readonly next?: LinkFacts;
  /** A control that would show more, but is not a link. */
  readonly pager?: string;
  /** The pager's ref, if it is beyond doubt that pressing it only turns the page. */
  readonly turner?: { readonly ref: string; readonly keepsRows: boolean };
  /** There are pages before this one. */
  readonly hasEarlier: boolean;
  readonly language: string;
  /** Only the rows in view are drawn. */
  readonly partial: boolean;
  /** The number of rows that the page claims in all. */
  readonly total?: number;
}

/** Where pages are only numbered, the current one is the number that is not a link. */
export function isNextNumber({ element, name }: Pick<Control, 'element' | 'name'>): boolean {
  const number = /^\d+$/.test(name) ? Number(name) : NaN;
  if (!(number > 1) || !element.closest('[class*=pagin],[class*=pager],nav')) return false;
  const before = element.previousElementSibling ?? element.parentElement?.previousElementSibling;
  return (
    before?.textContent.trim() === String(number - 1) &&
    (!before.matches('a[href],button,:has(a[href],button)') ||
      before.matches('[aria-current],.active,:has([aria-current])'))
  );
}

/** The links and buttons around some rows that can be pressed. */
function pagers({ controls }: Survey, rows: Element): Control[] {
  const outside =
    rows === document.documentElement
      ? controls
      : controls.filter(({ element }) => !rows.contains(element) || element.parentElement === rows);
  return outside.filter(
    ({ element, role }) =>
      (role === 'link' || role === 'button') && !isDisabled(element) && !element.closest('.disabled'),
  );
}

function nextControl(survey: Survey, rows: Element): Control | undefined {
  const usable = pagers(survey, rows);
  const isAfter = ({ element }: Control): boolean =>
    Boolean(rows.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
  const named = usable.filter(
    ({ element, name }) => element.matches('[rel~=next]') || (name !== '' && NEXT.test(name)),
  );
  return named.find(isAfter) ?? usable.find(isNextNumber) ?? named.find(({ name }) => !/^more$/i.test(name));
}

/** "Next" alone may be a wizard's. Inside a pager, or as "load more", and with no form to send, it is not. */
function onlyTurnsPage({ element, name }: Control): boolean {
  const { form, type } = element as Partial<HTMLButtonElement>;
  if (
    (form && type !== 'button') ||
    element.matches(SENDS) ||
    (element instanceof HTMLAnchorElement && !/^(?:#|javascript:|$)/.test(element.getAttribute('href') ?? ''))
  )
    return false;
  for (let at: Element | null = element, depth = 0; at && depth < 5; at = at.parentElement, depth++) {
    if (/pagin|pager/i.test(`${at.localName} ${at.getAttribute('class')} ${at.ariaLabel}`)) return true;
  }
  return KEEPS_ROWS.test(name);
}

/** The part of the page to extract from. A control stands for the table or list that it is in. */
export function regionOf(survey: Survey, target: string | undefined): Scope | Refusal {
  const whole = {
    element: document.documentElement,
    parent: undefined,
    role: undefined,
    start: 0,
    end: survey.parts.length,
  };
  const found = target === undefined ? whole : findPart(survey, target);
  if (isRefusal(found) || !('kind' in found)) return found;
  let scope: Scope | undefined = found.scope;
  while (scope && scope.role !== 'table' && scope.role !== 'list') scope = scope.parent;
  return scope ?? whole;
}

export function harvest(
  survey: Survey,
  { kind, target }: ExtractOptions,
  secrets: Secrets,
): (Harvest & Rows) | Refusal {
  const wall = wallOf(survey);
  if (wall) return wall;
  const within = regionOf(survey, target);
  if (isRefusal(within)) return within;
  const table = kind === undefined || kind === 'table' ? extractTable(survey, within, secrets) : undefined;
  const found =
    kind === 'links'
      ? extractLinks(survey, within, secrets)
      : kind === 'table'
        ? table
        : (table ?? extractList(survey, within, secrets));
  if (!found)
    return refuse(
      'target_not_found',
      `No ${kind ?? 'table or list'} is visible there. Read the page to see what it shows.`,
    );
  const { element } = found;
  const control = nextControl(survey, element);
  const next = control && linkFacts(control);
  const claimed = Number(
    element.querySelector('[aria-setsize]')?.getAttribute('aria-setsize') ??
      Number(element.getAttribute('aria-rowcount')) - 1,
  );
  return {
    ...found,
    next,
    pager: control && `${describe(control)} e${control.ref}`,
    turner:
      control && onlyTurnsPage(control)
        ? { ref: `e${control.ref}`, keepsRows: KEEPS_ROWS.test(control.name) }
        : undefined,
    hasEarlier: pagers(survey, element).some(
      ({ element: pager, name }) => pager.matches('[rel~=prev]') || (name !== '' && PREVIOUS.test(name)),
    ),
    language: document.documentElement.lang,
    partial: survey.partial.some((box) => box.contains(element) || element.contains(box)),
    total: claimed > 0 ? claimed : undefined,
  };
}
