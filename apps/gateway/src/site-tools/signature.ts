// A site tool in as few tokens as will let a model call it.
import { clip, words } from '@sitebridge/policy';
import type { Param, SiteTool } from '@sitebridge/protocol';
import { effectOfTool, requestStepOf } from '@sitebridge/site-tools';

const SHORT = { params: 10, fields: 8, options: 5, optionChars: 50, descriptionChars: 70 } as const;
const FULL_CHARS = 7_000;
const TYPES = { string: '', integer: '', number: '', boolean: 'bool', object: '{}' } as const;
/** Words that say nothing beside a tool's name and parameters. */
const PLAIN =
  /^(?:an?|the|of|by|to|its|one|all|and|with|from|for|in|on|at|id|api|v\d|json|lists?|gets?|reads?|creates?|updates?|changes?|deletes?|sends?|submits?|quer(?:y|ies)|mutation|fields?|rows?|form|page|some|or|either|specific|existing|new|single|given|returns?|post|put|patch)$/;

/** Picks, from a tool's names for its parameters or fields, those that a query asks about. */
type Wanted = (names: readonly string[]) => string[];

/** Those that are shown unasked come first. */
export function fieldsOf(tool: SiteTool): string[] {
  const step = requestStepOf(tool);
  return step?.do === 'fetch' ? [...new Set([...(step.shown ?? []), ...(step.fields ?? [])])] : [];
}

function addsTo(known: string, text = ''): boolean {
  const said = words(known).replaceAll(' ', '');
  return words(text)
    .split(' ')
    .some((word) => !PLAIN.test(word) && !said.includes(word.replace(/(?:ie|e)?s$/, '')));
}

function typeOf({ type, items = 'string', lookup, options = [] }: Param, isFull: boolean): string {
  const choices = options.join('|');
  const fits = isFull || (options.length <= SHORT.options && choices.length <= SHORT.optionChars);
  const one =
    choices && fits
      ? choices
      : lookup && type !== 'boolean'
        ? 'name'
        : choices
          ? 'option'
          : TYPES[type === 'array' ? items : type];
  return type === 'array' ? `${one === 'name' ? 'names' : one}[]` : one;
}

function paramText(param: Param, isFull = false): string {
  const type = typeOf(param, isFull) || (isFull && param.type !== 'string' ? param.type : '');
  return `${param.name}${param.required ? '*' : ''}${type && type !== '[]' ? ':' : ''}${type}`;
}

/** All that `isNeeded`, and the first of the others up to `count`, in their own order. */
function some<Item>(
  items: readonly Item[],
  count: number,
  isNeeded: (item: Item) => boolean,
  show: (item: Item) => string,
): string {
  const needed = items.filter(isNeeded).slice(0, 2 * count);
  const chosen = new Set([...new Set([...needed, ...items])].slice(0, Math.max(count, needed.length)));
  const left = items.length - chosen.size;
  // One more name costs no more than saying that there is one.
  const shown = items.filter((item) => left === 1 || chosen.has(item)).map(show);
  return [...shown, ...(left > 1 ? [`…+${left}`] : [])].join(', ');
}

function effectText(tool: SiteTool): string {
  return effectOfTool(tool) === 'read' ? '' : ' writes';
}

/** One line. Parameters and fields that the query names are never among those left out. */
export function signature(tool: SiteTool, wanted: Wanted = () => []): string {
  const { name, params, description } = tool;
  const fields = fieldsOf(tool);
  const asked = [...wanted(params.map((param) => param.name)), ...wanted(fields)];
  const taken = some(
    params,
    SHORT.params,
    (param) => param.required === true || asked.includes(param.name),
    (param) => paramText(param),
  );
  const given = some(
    fields,
    SHORT.fields,
    (field) => asked.includes(field),
    (field) => clip(field, SHORT.optionChars),
  );
  const line = `${name}(${taken})${effectText(tool) || (given && ` → ${given}`)}`;
  const [sentence = ''] = description.split(/(?<=\.)\s/);
  const isTold = addsTo(line, sentence.replace(/\S*\/\S*/g, ''));
  return isTold ? `${line} · ${clip(sentence, SHORT.descriptionChars)}` : line;
}

export function inFull(tool: SiteTool): string[] {
  const { name, params, description } = tool;
  const fields = fieldsOf(tool);
  const share = Math.max(SHORT.descriptionChars, Math.floor(FULL_CHARS / 2 / (params.length || 1)));
  const taken = params.map((param) => {
    const note = addsTo(param.name, param.description) ? ` ${JSON.stringify(param.description)}` : '';
    return clip(paramText(param, true) + note, share);
  });
  return [
    clip(`${name}(${taken.join(', ')})`, FULL_CHARS) + effectText(tool),
    ...(description ? [description] : []),
    ...(fields.length ? [clip(`→ ${fields.join(', ')}`, FULL_CHARS / 2)] : []),
  ];
}
