// A site tool is data: a name, typed parameters, and steps with holes for them.
import * as z from 'zod';
import { LIMITS } from './limits';
import { Target } from './step-parts';
import type { Effect } from './vocabulary';

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

export const ToolName = z.string().regex(/^[a-z][a-z0-9_]{0,39}$/, 'Use up to 40 of a-z, 0-9 and _, from a letter');
export const ParamName = z.string().regex(/^(?!__proto__$)[A-Za-z_][\w.-]{0,79}$/);
const Text = z.string().max(LIMITS.targetChars);
/** Keys joined by dots, into JSON. Empty for the whole. */
const Path = Text;
/** An absolute http(s) address with no query. `{name}` in its path stands for a parameter. */
const AddressTemplate = z
  .string()
  .max(LIMITS.urlChars)
  .regex(/^https?:\/\/[^/?#{}@\\\s]+\/[^?#\\\s]*$/);

/** Where the page keeps a CSRF or bearer token. The value is read in the tab at each run, and is never stored. */
export const TokenSource = z.strictObject({
  from: z.enum(['cookie', 'localStorage', 'sessionStorage', 'meta', 'field', 'global']),
  /** The cookie's, item's, meta tag's or hidden field's name; for a global, its path from `window`. */
  name: Text,
  /** Into the value, if that is JSON. Empty for a JSON string. */
  path: Path.optional(),
  /** Such as `Bearer `. */
  prefix: z.string().max(20).optional(),
  /** The value is kept percent-encoded, and is sent decoded. */
  decode: z.boolean().optional(),
});
export type TokenSource = z.infer<typeof TokenSource>;

/**
 * JSON in which `{"$param": name}` stands for an argument, and `{"$token": TokenSource}` for a token.
 * A key whose argument was not given is left out, and so is an object that this empties.
 */
export type Template = Json;
const Template: z.ZodType<Template> = z.json();

export const RequestTemplate = z.strictObject({
  method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']),
  url: AddressTemplate,
  /** A list repeats its key. */
  query: z.record(Text, Template).optional(),
  headers: z.record(z.string().regex(/^[\w-]{1,80}$/), Template).optional(),
  /** With `graphql`, the variables. */
  body: Template.optional(),
  /** JSON by default. */
  encoding: z.enum(['json', 'form', 'multipart']).optional(),
  /** One operation. The spread `...Chosen`, if it has one, stands for the fields that the call asks for. */
  graphql: z.string().max(LIMITS.valueChars).optional(),
});
export type RequestTemplate = z.infer<typeof RequestTemplate>;

/** `param` and `sizeParam` name parameters that the runner fills itself. They are not among the tool's own. */
export const Paging = z.strictObject({
  /** `link`: a Link header, the address at `next`, or an HTML page's link to the next. */
  by: z.enum(['page', 'offset', 'cursor', 'link']),
  param: ParamName.optional(),
  /** The first page's number: 1 by default. */
  first: z.int().min(0).max(1).optional(),
  sizeParam: ParamName.optional(),
  /** The size to ask for. The site may give fewer. */
  size: z.int().min(1).max(LIMITS.maxRows).optional(),
  /** In the answer: the next cursor or address, whether there is more, and the number of all rows. */
  next: Path.optional(),
  more: Path.optional(),
  total: Path.optional(),
});
export type Paging = z.infer<typeof Paging>;

/** Finds an HTML page's table or list again. */
export const HtmlRows = z.strictObject({
  /** A CSS selector for the rows. */
  selector: Text,
  /** The address that each row links to. Its `{name}` parts become columns. */
  link: AddressTemplate.optional(),
});
export type HtmlRows = z.infer<typeof HtmlRows>;

/** One request, or one for each page. It reads or writes, as its method, address and operation say. */
export const FetchStep = z.strictObject({
  do: z.literal('fetch'),
  request: RequestTemplate,
  /** Where a JSON answer holds its rows or its record. In a GraphQL answer this begins with `data`. */
  at: Path.optional(),
  /** The answer is a page: these rows of it or, with `true`, its text. */
  html: z.union([HtmlRows, z.literal(true)]).optional(),
  paging: Paging.optional(),
  /** The paths that a row has. With `...Chosen`, only these can be asked for. */
  fields: z.array(Path).max(LIMITS.toolFields).optional(),
  /** Those that are shown when the call names none. */
  shown: z.array(Path).max(LIMITS.columns).optional(),
});
export type FetchStep = z.infer<typeof FetchStep>;

export const Param = z.strictObject({
  name: ParamName,
  type: z.enum(['string', 'integer', 'number', 'boolean', 'array', 'object']),
  /** Of an array's items. */
  items: z.enum(['string', 'integer', 'number', 'boolean', 'object']).optional(),
  required: z.boolean().optional(),
  /** A form field's label, or a few words from a specification. For an object, its keys. */
  description: Text.optional(),
  /** The only values that it takes. */
  options: z.array(Text).max(LIMITS.toolOptions).optional(),
  /** The site's own name for it in a form, or its path in a record, where that is not `name`. */
  field: Text.optional(),
  /** It takes a name in place of an id. `page`: from the choices that the page offers when the tool runs. */
  lookup: z.union([z.literal('page'), z.strictObject({ list: FetchStep, id: Path, name: Path })]).optional(),
});
export type Param = z.infer<typeof Param>;

/**
 * Changes some fields of a record. The record is read before the card, again just before the write, and once more after it.
 * Each parameter that is not one of `keys`, nor in an address, is a field of the record.
 */
export const UpdateStep = z.strictObject({
  do: z.literal('update'),
  /** The parameters that say which record. */
  keys: z.array(ParamName).max(4),
  /** Gives the record at its `at`, or else a list in which `keys` find it. */
  read: FetchStep,
  write: RequestTemplate,
  /**
   * `changes`: the write's own body, in which a field that was not named is left out, unless `keep` lists it.
   * `record`: the fresh record with the changes, less `omit`, in place of `{"$record": true}` in the body.
   * `document`: the same, but the whole answer that the record is a part of.
   */
  sends: z.enum(['changes', 'record', 'document']),
  /** Parameters that the write must carry, with the fresh record's value where the call gives none. */
  keep: z.array(ParamName).max(LIMITS.toolFields).optional(),
  omit: z.array(Path).max(LIMITS.toolFields).optional(),
});
export type UpdateStep = z.infer<typeof UpdateStep>;

/** Finds an HTML page's form again. It must match exactly one. */
export const FormLocator = z.strictObject({
  /** Where the form goes. `{name}` stands for any one part of the path. */
  action: AddressTemplate,
  /** What the form's `_method` makes of its POST. */
  method: z.enum(['put', 'patch', 'delete']).optional(),
  /** The submit button to press, by its name and value. Without them, the form's first. */
  button: z.strictObject({ label: Text, name: Text.optional(), value: Text.optional() }).optional(),
});
export type FormLocator = z.infer<typeof FormLocator>;

/** Gets a page afresh, and sends one of its forms with the named fields changed and all the others as they came. */
export const SubmitStep = z.strictObject({
  do: z.literal('submit'),
  page: AddressTemplate,
  form: FormLocator,
  /** The form shows a record, so the page is read back afterwards. Otherwise the page that it leads to is. */
  edits: z.boolean().optional(),
  /** For a form that the page's script sends. */
  headers: RequestTemplate.shape.headers,
});
export type SubmitStep = z.infer<typeof SubmitStep>;

/** A step of `act`, as it was recorded. `{name}` in `value`, `target` or `within` stands for a parameter, and `{{` for a brace. */
export const RecordedStep = z.strictObject({
  do: z.enum([
    'goto',
    'click',
    'fill',
    'type',
    'select',
    'check',
    'press',
    'hover',
    'wait',
    'wait_gone',
    'dialog',
    'dismiss',
  ]),
  /** A role and a name. */
  target: Target.optional(),
  /** The target's context: the text of its row, or the heading or dialog above it. */
  within: Target.optional(),
  value: z.string().max(LIMITS.typedChars).optional(),
});
export type RecordedStep = z.infer<typeof RecordedStep>;

export const RequestStep = z.discriminatedUnion('do', [FetchStep, UpdateStep, SubmitStep]);
export type RequestStep = z.infer<typeof RequestStep>;

export const SiteTool = z.strictObject({
  name: ToolName,
  description: Text,
  source: z.enum(['openapi', 'graphql', 'traffic', 'page', 'form', 'recording']),
  params: z.array(Param).max(LIMITS.toolFields),
  /** The origin whose page holds its tokens, where that is not the origin of its requests. */
  origin: Text.optional(),
  steps: z.union([z.tuple([RequestStep]), z.array(RecordedStep).min(1).max(LIMITS.stepsPerPlan)]),
});
export type SiteTool = z.infer<typeof SiteTool>;

const Fields = z.array(Target).max(LIMITS.columns);

/** What any call may give beside the tool's own parameters. One whose name a parameter has taken is written with a `_` before it. */
export const RunOptions = z.strictObject({
  fields: Fields.optional(),
  where: Fields.optional(),
  /** A field, with a `-` before it for the largest first. */
  sort: Target.optional(),
  sum: Target.optional(),
  count: z.boolean().optional(),
  limit: z.int().min(0).max(LIMITS.maxRows).optional(),
  /** For a write: the arguments of each row, over those that all share. */
  rows: z.array(z.record(z.string(), z.json())).min(1).max(LIMITS.toolRows).optional(),
  /** For a change: the values that the record must still have. */
  expect: z.record(z.string(), z.json()).optional(),
  dry_run: z.boolean().optional(),
});
export type RunOptions = z.infer<typeof RunOptions>;

/** The gateway sends the tool itself. The extension runs it only if the person has enabled exactly this content. */
export const ToolCallOptions = z.strictObject({ tool: SiteTool, args: z.record(z.string(), z.json()) });

/** With no requests, the extension tries its own list of common addresses. With some, it reports only their statuses. */
export const ProbeOptions = z.strictObject({
  requests: z.array(RequestTemplate).min(1).max(LIMITS.trialRequests).optional(),
});

/** What the panel shows of a tool, and the dashboard likewise. All of it follows from the tool's content. */
export interface ToolSummary {
  readonly name: string;
  readonly description: string;
  readonly source: SiteTool['source'];
  readonly hash: string;
  readonly effect: Effect;
  /** What it does, a line for each request or step, with where its tokens come from. */
  readonly does: readonly string[];
  readonly params: readonly string[];
  readonly pinned: boolean;
}
