// Checks a call's arguments against a tool's parameters, and parts them from the options that every tool takes.
import { clip, holdsSecret, isSecretName, parseJson, WITHHELD } from '@sitebridge/policy';
import { isRefusal, LIMITS, refuse, RunOptions, type Param, type Refusal, type SiteTool } from '@sitebridge/protocol';
import { answersWithRows, requestStepOf } from './effect';
import { isFields, type Fields } from './json';
import { paramsInAddress, textOf, type Args } from './template';

export interface Call {
  readonly options: RunOptions;
  /** The arguments of each row. A read has one. */
  readonly rows: readonly [Args, ...Args[]];
}

const NAMES_LISTED = 40;
const LISTS = ['fields', 'where'];
const FOR_WRITES = ['rows', 'expect'] as const;

function invalid(tool: SiteTool, cause: string): Refusal {
  return refuse('invalid_input', `${cause}. list_site_tools with the query ${tool.name} shows its arguments.`);
}

/** Models write `"7"` for 7, and 7 for `"7"`. Undefined if it is not of the type. */
function asType(value: unknown, { type, items = 'string', lookup, options }: Param): unknown {
  if (type === 'array') {
    const given = typeof value === 'string' && value.startsWith('[') ? (parseJson(value) ?? value) : value;
    const list = (Array.isArray(given) ? given : [given]).map((item) =>
      asType(item, { name: '', type: isFields(item) ? 'object' : items, lookup, options }),
    );
    return list.includes(undefined) ? undefined : list;
  }
  if (type === 'object') return [typeof value === 'string' ? parseJson(value) : value].find(isFields);
  if (typeof value === 'object') return undefined;
  const text = textOf(value);
  if (options?.length && !lookup) {
    const chosen =
      options.find((option) => option === text) ??
      options.find((option) => option.toLowerCase() === text.toLowerCase());
    return chosen === undefined ? undefined : asType(chosen, { name: '', type });
  }
  // A number is an id for certain, and a text may be a name, even one of digits.
  if (typeof lookup === 'object' && typeof value !== 'boolean') return value;
  if (type === 'string') return text;
  if (type === 'boolean') return /^(?:true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined;
  const number = /^-?\d+(?:\.\d+)?(?:e[-+]?\d+)?$/.test(text.trim()) ? Number(text) : NaN;
  if (type === 'number' ? Number.isFinite(number) : Number.isSafeInteger(number)) return number;
  // A name to look up, or an id too long for a number.
  return lookup || /^\d{16,}$/.test(text) ? text : undefined;
}

function checked(tool: SiteTool, given: Args): { readonly args: Args } | Refusal {
  const args: Fields = {};
  for (const [name, value] of Object.entries(given)) {
    const param = paramNamed(tool, name);
    if (!param) {
      const names = tool.params.slice(0, NAMES_LISTED).map((known) => known.name);
      return invalid(
        tool,
        `There is no argument ${JSON.stringify(clip(name, LIMITS.nameChars))}. It takes ${names.join(', ') || 'none of its own'}`,
      );
    }
    const text = textOf(value);
    if (isSecretName(param.name) || holdsSecret(text))
      return refuse(
        'sensitive_field',
        `${param.name} would carry a secret, and secrets are never sent. Ask the person to do it.`,
      );
    if (text.includes(WITHHELD))
      return refuse(
        'sensitive_field',
        `${param.name} holds ${WITHHELD}, which would replace the real text. Ask the person to do it.`,
      );
    if (text.length > LIMITS.valueChars)
      return refuse('too_large', `${param.name} is over ${LIMITS.valueChars} characters.`);
    const typed = value === null && !param.required ? null : asType(value, param);
    if (typed === undefined)
      return invalid(
        tool,
        `${param.name} takes ${param.options?.length ? 'one of its options' : `the type ${param.type}`}`,
      );
    args[param.name] = typed;
  }
  const missing = tool.params.filter(({ name, required }) => required && !(name in args)).map(({ name }) => name);
  return missing.length ? invalid(tool, `It needs ${missing.join(' and ')}`) : { args };
}

/** By its name or, for a form's field, by its label. */
function paramNamed({ params }: SiteTool, name: string): Param | undefined {
  const plain = (text = ''): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const [only, rival] = params.filter((param) => [param.name, param.description].map(plain).includes(plain(name)));
  return params.find((param) => param.name === name) ?? (rival ? undefined : only);
}

/** The parameters that say which record a write is for. */
export function keysOf(tool: SiteTool): string[] {
  const step = requestStepOf(tool);
  if (!step) return [];
  const url = step.do === 'update' ? step.write.url : step.do === 'submit' ? step.page : step.request.url;
  return [...new Set([...paramsInAddress(url), ...(step.do === 'update' ? step.keys : [])])];
}

/** A list in place of a record's id stands for a row each. */
function rowsOf(tool: SiteTool, shared: Fields, rows: RunOptions['rows']): Args[] {
  const key = keysOf(tool).find((name) => Array.isArray(shared[name]) && paramNamed(tool, name)?.type !== 'array');
  if (rows) return rows.map((row) => ({ ...shared, ...row }));
  return key ? (shared[key] as unknown[]).map((value) => ({ ...shared, [key]: value })) : [shared];
}

export function parseCall(tool: SiteTool, given: Args): Call | Refusal {
  const [own, general]: [Fields, Fields] = [{}, {}];
  for (const [name, value] of Object.entries(given)) {
    const option = name.replace(/^_/, '');
    if (tool.params.some((param) => param.name === name) || !Object.hasOwn(RunOptions.shape, option)) own[name] = value;
    else
      general[option] =
        LISTS.includes(option) && typeof value === 'string'
          ? option === 'fields'
            ? value.split(',')
            : [value]
          : value;
  }
  const { data: options, error } = RunOptions.safeParse(general);
  if (!options) {
    const [{ path = [], message = '', code = '' } = {}] = error.issues;
    return refuse(code === 'too_big' ? 'too_large' : 'invalid_input', `${path.join('.')}: ${message}.`);
  }
  const writes = !answersWithRows(tool) && requestStepOf(tool) !== undefined;
  const misplaced = FOR_WRITES.find((name) => options[name] && !writes);
  if (misplaced) return invalid(tool, `${misplaced} is for a tool that writes by request`);
  // A filter that was ignored would change more rows than were meant.
  if (options.where && !answersWithRows(tool))
    return invalid(tool, 'where is for reading. Read the ids first, then give them');
  const wanted = writes ? rowsOf(tool, own, options.rows) : [own];
  if (wanted.length > LIMITS.toolRows) return refuse('too_large', `A call changes ${LIMITS.toolRows} rows at most.`);
  const rows = wanted.map((row) => checked(tool, row));
  const [first, ...rest] = rows.flatMap((row) => (isRefusal(row) ? [] : [row.args]));
  const faulty = rows.findIndex(isRefusal);
  if (faulty < 0) return first ? { options, rows: [first, ...rest] } : invalid(tool, 'The list of rows is empty');
  const { code, message } = rows[faulty] as Refusal;
  return refuse(code, rows.length > 1 ? `Row ${faulty + 1}: ${message}` : message);
}
